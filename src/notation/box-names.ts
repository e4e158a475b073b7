/** The names, nicknames and keys by which people know the boxes. */
import { capitalized, squeeze } from "../common/text.js";
import { hasBox, type RuleTables } from "../engine/rule-tables.js";
import { oncePerRules } from "../engine/rules.js";

const FIVE_ALIKE = "yahtzee yatzy yacht yahtzy yatzee 5k 5kind 5ofakind fiveofakind fiveofkind";
const ANY_DICE = "chance choice ch";
const straight = (sizes: string): string => sizes.replace(/\w+/g, "$&straight $&str");

/** Each known box's key in `play`, then its nicknames. */
const KNOWN = new Map(
  Object.entries({
    ones: "1 1s one ace aces",
    twos: "2 2s two deuce deuces",
    threes: "3 3s three trey treys",
    fours: "4 4s four",
    fives: "5 5s five",
    sixes: "6 6s six",
    "one-pair": "p pair 1pair 1p",
    "two-pairs": "d twopair 2pair 2pairs 2p",
    "three-of-a-kind": "t 3k 3x 3kind 3oak 3ofakind 3ofkind threekind threeofkind trips",
    "four-of-a-kind": "f 4k 4x 4kind 4oak 4ofakind 4ofkind fourkind fourofkind quads",
    "three-pairs": "e threepair 3pair 3pairs 3p",
    "five-of-a-kind": "v 5k 5x 5kind 5oak 5ofakind 5ofkind fivekind fiveofkind",
    "full-house": "h fh house",
    "small-straight": `s ss small ${straight("s sm sml small little low short")}`,
    "large-straight": `l ls large ${straight("l lg lrg large big high long")}`,
    yahtzee: `y ${FIVE_ALIKE}`,
    yatzy: `y ${FIVE_ALIKE}`,
    yacht: `y ${FIVE_ALIKE}`,
    "maxi-yatzy": "y maxi yatzy yahtzee 6k 6kind 6ofakind sixofakind",
    chance: `c ${ANY_DICE}`,
    choice: `c ${ANY_DICE}`,
    "bonus-yahtzee-1": "b b1 bonus1",
    "bonus-yahtzee-2": "b b2 bonus2",
    "bonus-yahtzee-3": "b b3 bonus3",
  }).map(([name, words]) => [name, words.split(" ")]),
);

/** `r` rolls and `q` quits. */
const FREE_KEYS = [..."abcdefghijklmnopstuvwxyz"];

/** The key of each box. One that we do not know gets a free letter: an initial if it can, else one of its own, else any. */
export const keysFor = oncePerRules(({ boxes }): string[] => {
  const own = boxes.map(squeeze).filter((name) => name.length === 1);
  const keys: (string | undefined)[] = [];
  for (const name of boxes) {
    const known = KNOWN.get(name)?.[0];
    const taken = known !== undefined && (own.includes(known) || (keys.includes(known) && known !== "b"));
    keys.push(own.includes(squeeze(name)) ? squeeze(name) : taken ? undefined : known);
  }
  for (const [box, name] of boxes.entries()) {
    const wanted = [
      ...name
        .toLowerCase()
        .split(/[ _-]/)
        .map(([initial]) => initial),
      ...name.toLowerCase(),
      ...FREE_KEYS,
    ];
    keys[box] ??= wanted.find((key) => FREE_KEYS.includes(key) && !keys.includes(key));
  }
  return keys.map((key) => String(key).toUpperCase());
});

/** The box with this name, key or nickname, in any case and spacing; or -1. Of boxes that share a key, the next open. */
export function findBox({ names, rules, boxNamed }: RuleTables, typed: string, sheet = 0): number {
  const exact = boxNamed.get(typed);
  if (exact !== undefined) return exact;
  const word = squeeze(typed);
  const named = names.findIndex((name) => squeeze(name) === word);
  if (named >= 0) return named;
  const keyed = [...names.keys()].filter((box) => keysFor(rules)[box].toLowerCase() === word);
  const nicknamed = names.findIndex((name) => KNOWN.get(name)?.includes(word, 1));
  return keyed.find((box) => !hasBox(sheet, box)) ?? keyed.at(-1) ?? nicknamed;
}

export const titleOf = (category: string): string =>
  capitalized(category).replaceAll("-", " ").replace(" yahtzee", " Yahtzee");
