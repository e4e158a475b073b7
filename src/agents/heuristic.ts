import { InputError } from "../common/errors.js";
import { sum } from "../common/numbers.js";
import { unknownName } from "../common/suggest.js";
import { quote } from "../common/text.js";
import { boxesIn, isUpper, type RuleTables, YAHTZEE_SCORED } from "../engine/rule-tables.js";
import type { Rules } from "../engine/rules.js";
import type { Strategy } from "../solver/strategy.js";
import { valuesOnDemand } from "../solver/strategy.js";
import type { Params } from "./setup.js";

type Weights = Record<string, number>;

/** What each box is worth while it is still open. */
const PARS: Weights = {
  ones: 4,
  twos: 6,
  threes: 8,
  fours: 10,
  fives: 12,
  sixes: 14,
  "three-of-a-kind": 19,
  "four-of-a-kind": 11,
  "full-house": 18,
  "small-straight": 26,
  "large-straight": 26,
  yahtzee: 15,
  chance: 24,
  "bonus-yahtzee-1": 15,
  "bonus-yahtzee-2": 15,
  "bonus-yahtzee-3": 15,
};

/** Yatzy's lower boxes pay less, also where the names are the same. */
const YATZY_PARS: Weights = {
  "one-pair": 11,
  "two-pairs": 17,
  "three-of-a-kind": 13,
  "four-of-a-kind": 10,
  "small-straight": 6,
  "large-straight": 9,
  "full-house": 15,
  yatzy: 12,
};

export const HEURISTIC_KNOBS = {
  "upper-bonus": { value: 1, meaning: "the worth of the upper bonus, as a multiple of its points" },
  pace: { value: 2.9, meaning: "how many dice it expects to score in each open upper box" },
  spread: { value: 0.5, meaning: "how unsure it is of that pace" },
  "extra-yahtzee": { value: 0.03, meaning: "its chance of a Yahtzee bonus in each later turn" },
};

const LARGEST_WEIGHT = 10_000;

/** Every parameter, with its default under these rules. */
export function heuristicDefaults(rules: Rules): Weights {
  const pars = rules.extends === "yatzy" ? { ...PARS, ...YATZY_PARS } : PARS;
  const knobs = Object.entries(HEURISTIC_KNOBS).map(([key, { value }]) => [key, value]);
  return Object.fromEntries([...rules.boxes.map((box) => [box, pars[box]]), ...knobs]);
}

/** The worth of a card, by its upper total. */
function worthOf(tables: RuleTables, weights: Weights, sheet: number): (upperTotal: number) => number {
  const { upperThreshold, upperBonus, yahtzeeBonus } = tables.rules;
  const open = boxesIn(tables.unfilled(sheet));
  const pars = sum(open.map((box) => weights[tables.names[box]]));
  const extraYahtzees = sheet & YAHTZEE_SCORED ? open.length * weights["extra-yahtzee"] * yahtzeeBonus : 0;
  const faces = open.filter(isUpper).map((box) => box + 1);
  const toCome = weights.pace * sum(faces);
  const doubt = weights.spread * Math.hypot(...faces);
  return (upperTotal) => {
    // Once the bonus is earned or out of reach, the state's upper total reads as the threshold.
    const chance =
      upperTotal >= upperThreshold ? 0 : 1 / (1 + Math.exp((upperThreshold - upperTotal - toCome) / doubt));
    return pars + extraYahtzees + chance * upperBonus * weights["upper-bonus"];
  };
}

function checkedWeights(rules: Rules, params: Params): Weights {
  const weights = heuristicDefaults(rules);
  for (const [typed, value] of Object.entries(params)) {
    const key = typed.toLowerCase();
    if (!Object.hasOwn(weights, key)) throw unknownName("heuristic parameter", typed, Object.keys(weights));
    const least = key === "spread" ? 0.001 : -LARGEST_WEIGHT;
    if (typeof value !== "number" || !(value >= least && value <= LARGEST_WEIGHT)) {
      throw new InputError(
        `heuristic's ${key} must be a number from ${least} to ${LARGEST_WEIGHT}, not ${quote(value)}.`,
      );
    }
    weights[key] = value;
  }
  return weights;
}

export function heuristicStrategy(rules: Rules, params: Params): Strategy {
  const weights = checkedWeights(rules, params);
  return {
    key: `heuristic ${Object.values(weights)}`,
    tracksUpper: true,
    valueFunction: (states) => valuesOnDemand(states, (sheet) => worthOf(states.tables, weights, sheet)),
  };
}
