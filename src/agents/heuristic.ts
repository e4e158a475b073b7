import { InputError } from "../common/errors.js";
import { sum } from "../common/numbers.js";
import { unknownName } from "../common/suggest.js";
import { quote, squeeze } from "../common/text.js";
import type { RuleTables } from "../engine/rule-tables.js";
import type { Rules } from "../engine/rules.js";
import type { Strategy } from "../solver/strategy.js";
import { valuesOnDemand } from "../solver/value-function.js";
import type { BuiltIn, Params } from "./declaration.js";
import { following } from "./declaration.js";
import { parsFor } from "./pars.js";

type Weights = Record<string, number>;

/** The default `pace` with five dice, by the number of rerolls. */
const PACES = [1.7, 2.4, 2.9, 3.3];

export const HEURISTIC_KNOBS = {
  "upper-bonus": { value: 1, range: [0, 3], meaning: "the worth of the upper bonus, as a multiple of its points" },
  pace: { value: PACES[2], range: [0, 5], meaning: "how many dice it expects to score in each open upper box" },
  spread: { value: 0.5, range: [0.05, 2], meaning: "how unsure it is of that pace" },
  "extra-yahtzee": { value: 0.03, range: [0, 0.2], meaning: "its chance of a Yahtzee bonus in each later turn" },
};

const LARGEST_WEIGHT = 10_000;

/** Where a tuner looks for a parameter unless it is told. A par may be anything. */
const heuristicRange = (key: string): number[] =>
  Object.entries(HEURISTIC_KNOBS).find(([knob]) => knob === key)?.[1].range ?? [-LARGEST_WEIGHT, LARGEST_WEIGHT];

/** Every parameter, with its default under these rules. */
export function heuristicDefaults(rules: Rules): Weights {
  const knobs = Object.entries(HEURISTIC_KNOBS).map(([key, { value }]) => [key, value]);
  const weights = Object.fromEntries([...parsFor(rules).map((par, box) => [rules.boxes[box], par]), ...knobs]);
  weights.pace = Math.round(2 * rules.dice * PACES[rules.rolls - 1]) / 10;
  return weights;
}

/** The worth of a card, by its upper total. */
function worthOf(tables: RuleTables, weights: Weights, sheet: number): (upperTotal: number) => number {
  const { upperThreshold, upperBonus, yahtzeeBonus } = tables.rules;
  const open = tables.listed(tables.unfilled(sheet));
  const faces: number[] = [];
  let pars = 0;
  for (const box of open) {
    pars += weights[tables.names[box]];
    if (tables.isUpper(box)) faces.push(tables.faces[box]);
  }
  const extraYahtzees = tables.hasScored(sheet) ? open.length * weights["extra-yahtzee"] * yahtzeeBonus : 0;
  const toCome = weights.pace * sum(faces);
  const doubt = weights.spread * Math.hypot(...faces);
  return (upperTotal) => {
    // Once the bonus is earned or out of reach, the state's upper total reads as the threshold.
    const chance =
      upperTotal >= upperThreshold ? 0 : 1 / (1 + Math.exp((upperThreshold - upperTotal - toCome) / doubt));
    return pars + extraYahtzees + chance * upperBonus * weights["upper-bonus"];
  };
}

function keyAmong(weights: Weights, typed: string): string {
  const key = Object.hasOwn(weights, typed)
    ? typed
    : Object.keys(weights).find((each) => squeeze(each) === squeeze(typed));
  if (key === undefined) throw unknownName("heuristic parameter", typed, Object.keys(weights));
  return key;
}

function checkedWeights(rules: Rules, params: Params): Weights {
  const weights = heuristicDefaults(rules);
  for (const [typed, value] of Object.entries(params)) {
    const key = keyAmong(weights, typed);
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

function heuristicStrategy(rules: Rules, params: Params): Strategy {
  const weights = checkedWeights(rules, params);
  return {
    key: `heuristic ${Object.values(weights)}`,
    tracksUpper: true,
    valueFunction: (states) => valuesOnDemand(states, (sheet) => worthOf(states.tables, weights, sheet)),
  };
}

export const HEURISTIC: BuiltIn = {
  summary: "Plans against a par for each box; made to be tuned",
  ...following(heuristicStrategy),
  check: (params, rules) => rules && checkedWeights(rules, params),
  tunable: {
    defaults: heuristicDefaults,
    key: (rules, typed) => keyAmong(heuristicDefaults(rules), typed),
    range: heuristicRange,
  },
};
