import { InputError } from "../common/errors.js";
import { sum } from "../common/numbers.js";
import { unknownName } from "../common/suggest.js";
import { quote, squeeze } from "../common/text.js";
import type { Rules } from "../engine/rules.js";
import type { States } from "../solver/states.js";
import type { Strategy } from "../solver/strategy.js";
import { type ValueFunction, valuesOnDemand } from "../solver/value-function.js";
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

/** What the chance of the upper bonus is worth, for each upper total of a sheet. */
function bonusWorths(states: States, weights: Weights, sheet: number): Float64Array {
  const { tables } = states;
  const { upperThreshold, upperBonus } = tables.rules;
  const faces = tables.listed(tables.unfilled(sheet) & tables.upperBoxes).map((box) => tables.faces[box]);
  const toCome = weights.pace * sum(faces);
  const doubt = weights.spread * Math.hypot(...faces);
  return new Float64Array(states.upperTotals(sheet)).map((upperTotal) => {
    // Once the bonus is earned or out of reach, the state's upper total reads as the threshold.
    const chance =
      upperTotal >= upperThreshold ? 0 : 1 / (1 + Math.exp((upperThreshold - upperTotal - toCome) / doubt));
    return chance * upperBonus * weights["upper-bonus"];
  });
}

/** A card is worth the pars of its open boxes, and its chances of bonuses. */
function cardValues(states: States, weights: Weights, spare?: Float32Array): ValueFunction {
  const { tables } = states;
  const pars = tables.names.map((name) => weights[name]);
  const extraYahtzee = weights["extra-yahtzee"];
  const byUpperPart = new Map<number, Float64Array>();
  const fill = (sheet: number, values: Float32Array, first: number): void => {
    const open = tables.listed(tables.unfilled(sheet));
    const bonuses = byUpperPart.get(sheet & tables.upperBoxes) ?? bonusWorths(states, weights, sheet);
    byUpperPart.set(sheet & tables.upperBoxes, bonuses);
    let worth = 0;
    for (let at = 0; at < open.length; at++) worth += pars[open[at]];
    if (tables.hasScored(sheet)) worth += open.length * extraYahtzee * tables.rules.yahtzeeBonus;
    for (let slot = 0; slot < bonuses.length; slot++) values[first + slot] = worth + bonuses[slot];
  };
  return valuesOnDemand(states, fill, spare);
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
    valueFunction: (states, _, spare) => cardValues(states, weights, spare),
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
