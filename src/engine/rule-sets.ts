/** The built-in rule sets, each written as a rule file. */
import { unknownName } from "../common/suggest.js";
import { type BoxDefinition, UPPER_NAMES } from "./boxes.js";
import { extendRules } from "./rule-file.js";
import type { HouseRules, RuleSetName, Rules } from "./rules.js";

/** What the first rule set extends. */
const UPPER_SECTION: Rules = {
  name: "upper section",
  extends: "official",
  upperThreshold: 63,
  upperBonus: 35,
  yahtzeeBonus: 0,
  joker: "none",
  boxes: UPPER_NAMES,
  define: {},
  dice: 5,
  rolls: 3,
  order: "any",
};

const alike = (pays: BoxDefinition["pays"], ...groups: number[]): BoxDefinition => ({ needs: { groups }, pays });
const run = (pays: number, ...runs: string[]): BoxDefinition => ({ needs: { runs }, pays });
const ANY_DICE: BoxDefinition = { pays: "all-dice" };

type RuleSet = { name: string; readonly rules: Rules };

/** Its file is read when it is first needed, since a command needs one rule set and every thread would read them all. */
function ruleSet(name: RuleSetName, base: Pick<RuleSet, "rules">, file: Omit<HouseRules, "extends">): RuleSet {
  let rules: Rules | undefined;
  return {
    name,
    get rules() {
      rules ??= extendRules({ ...base.rules, extends: name }, name, file);
      return rules;
    },
  };
}

export const OFFICIAL = ruleSet(
  "official",
  { rules: UPPER_SECTION },
  {
    yahtzeeBonus: 100,
    joker: "forced",
    define: {
      "three-of-a-kind": alike("all-dice", 3),
      "four-of-a-kind": alike("all-dice", 4),
      "full-house": alike(25, 3, 2),
      "small-straight": run(30, "1234", "2345", "3456"),
      "large-straight": run(40, "12345", "23456"),
      yahtzee: alike(50, 5),
      chance: ANY_DICE,
    },
  },
);

const SIXTEEN_BOX = ruleSet("sixteen-box", OFFICIAL, {
  define: { "bonus-yahtzee-1": alike(100, 5), "bonus-yahtzee-2": alike(100, 5), "bonus-yahtzee-3": alike(100, 5) },
});

export const YATZY = ruleSet(
  "yatzy",
  { rules: UPPER_SECTION },
  {
    upperBonus: 50,
    define: {
      "one-pair": alike("matching-dice", 2),
      "two-pairs": alike("matching-dice", 2, 2),
      "three-of-a-kind": alike("matching-dice", 3),
      "four-of-a-kind": alike("matching-dice", 4),
      "small-straight": run(15, "12345"),
      "large-straight": run(20, "23456"),
      "full-house": alike("all-dice", 3, 2),
      chance: ANY_DICE,
      yatzy: alike(50, 5),
    },
  },
);

const YACHT = ruleSet(
  "yacht",
  { rules: UPPER_SECTION },
  {
    upperBonus: 0,
    define: {
      choice: ANY_DICE,
      "four-of-a-kind": alike("matching-dice", 4),
      "full-house": alike("all-dice", 3, 2),
      "small-straight": run(30, "12345"),
      "large-straight": run(30, "23456"),
      yacht: alike(50, 5),
    },
  },
);

const YACHT_DICE = ruleSet("yacht-dice", YACHT, {
  upperBonus: 35,
  define: {
    "four-of-a-kind": alike("all-dice", 4),
    "full-house": { needs: { groups: [3, 2], sameFace: true }, pays: "all-dice" },
    "small-straight": run(15, "1234", "2345", "3456"),
    "large-straight": run(30, "12345", "23456"),
  },
});

const served = (box: BoxDefinition): BoxDefinition => ({ ...box, firstRoll: 5 });

const GENERALA = ruleSet(
  "generala",
  { rules: UPPER_SECTION },
  {
    upperBonus: 0,
    define: {
      straight: served(run(20, "12345", "23456", "34561")),
      "full-house": served(alike(30, 3, 2)),
      poker: served(alike(40, 4)),
      generala: alike(50, 5),
    },
  },
);

const MAXI_YATZY = ruleSet(
  "maxi-yatzy",
  { rules: UPPER_SECTION },
  {
    dice: 6,
    upperThreshold: 84,
    upperBonus: 100,
    define: {
      "one-pair": alike("matching-dice", 2),
      "two-pairs": alike("matching-dice", 2, 2),
      "three-pairs": alike("matching-dice", 2, 2, 2),
      "three-of-a-kind": alike("matching-dice", 3),
      "four-of-a-kind": alike("matching-dice", 4),
      "five-of-a-kind": alike("matching-dice", 5),
      "small-straight": run(15, "12345"),
      "large-straight": run(20, "23456"),
      "full-straight": run(21, "123456"),
      "full-house": alike("matching-dice", 3, 2),
      castle: alike("matching-dice", 3, 3),
      tower: alike("matching-dice", 4, 2),
      chance: ANY_DICE,
      "maxi-yatzy": alike(100, 6),
    },
  },
);

const described = (set: RuleSet, summary: string): RuleSet & { summary: string } => Object.assign(set, { summary });

export const RULE_SETS = [
  described(OFFICIAL, "Upper bonus 35, 100 per extra Yahtzee, forced Joker"),
  described(ruleSet("free-joker", OFFICIAL, { joker: "free" }), "As official, but a Joker may go in any open box"),
  described(
    ruleSet("basic", OFFICIAL, { upperBonus: 0, yahtzeeBonus: 0, joker: "none" }),
    "The 13 boxes alone: no bonuses and no Joker",
  ),
  described(SIXTEEN_BOX, "A Yahtzee opens three more boxes worth 100; no Joker"),
  described(YATZY, "Scandinavian: 15 boxes with pairs, upper bonus 50"),
  described(YACHT, "The classic: 12 boxes, no bonuses"),
  described(YACHT_DICE, "As in Nintendo's collection: 12 boxes, upper bonus 35"),
  described(
    ruleSet("kniffel", OFFICIAL, { joker: "none", yahtzeeBonus: 50 }),
    "German: 50 per extra five alike, read as having no Joker",
  ),
  described(GENERALA, "Latin American: 10 boxes, and 5 more on a first roll"),
  described(MAXI_YATZY, "Six dice and 20 boxes, upper bonus 100; no saved rolls"),
];

export const builtInRules = (name: string): Rules | undefined => RULE_SETS.find((set) => set.name === name)?.rules;

export function ruleSetNamed(typed: string, more = ""): Rules {
  const name = typed
    .trim()
    .toLowerCase()
    .replace(/[\s_]+/g, "-");
  const found = builtInRules(name === "yahtzee" ? "official" : name);
  if (found) return found;
  throw unknownName(
    "rule set",
    typed,
    RULE_SETS.map((set) => set.name),
    more,
  );
}
