/** The parameters that a tuner searches, and their ranges. */
import type { BuiltIn, Params, Tunable } from "../agents/declaration.js";
import { badInput, InputError } from "../common/errors.js";
import { option } from "../common/phrase.js";
import { quote } from "../common/text.js";
import type { Rules } from "../engine/rules.js";
import { builtInOf } from "../job/declared.js";
import type { AgentSpec } from "../job/job.js";
import type { Dimension } from "./evolution.js";

const MOST_PARAMETERS = 100;
/** Where a parameter with no range is kept. */
export const LARGEST_PARAMETER = 1e9;
const PARAM = option("params");
export const RANGE_EXAMPLE = "such as risk=0..5, or depth=1..4:int for whole numbers";

export interface Parameter extends Dimension {
  key: string;
  whole: boolean;
}

export interface Space {
  parameters: Parameter[];
  /** The agent's parameters at the start, with those that are not searched. */
  start: Params;
  /** Its parameters as it was named. A bot that was given no value for one then uses its own, which we do not know. */
  named: Params;
}

/** A parameter that the user wants searched. */
export interface Asked {
  key: string;
  ends?: number[];
  whole: boolean;
}

/** With no range, the first steps are a quarter of the start, or `leastGuess`. */
function parameterOf({ key, ends, whole }: Asked, start: number, [low, high]: number[], leastGuess: number): Parameter {
  const guess = Math.max(leastGuess, Math.abs(start) / 4) || 1;
  const step = ends ? (high - low) / 4 : Math.min(guess, (high - low) / 8);
  return { key, whole, start, low, high, step: Math.max(step, whole ? 1 : 0), leastStep: whole ? 0.4 : step / 1000 };
}

function declaredParameter(rules: Rules, { params }: AgentSpec, { tunable, check }: BuiltIn, asked: Asked): Parameter {
  const { key: keyOf, defaults, range: rangeOf } = tunable as Tunable;
  const key = keyOf(rules, asked.key);
  for (const end of asked.ends ?? []) check?.({ [key]: end }, rules);
  return parameterOf({ ...asked, key }, (params[key] as number) ?? defaults(rules)[key], asked.ends ?? rangeOf(key), 4);
}

function botParameter({ params, name }: AgentSpec, asked: Asked): Parameter {
  const { key, ends, whole } = asked;
  const middle = ends && (whole ? Math.round((ends[0] + ends[1]) / 2) : (ends[0] + ends[1]) / 2);
  const start = Object.hasOwn(params, key) ? params[key] : middle;
  if (typeof start === "number") return parameterOf(asked, start, ends ?? [-LARGEST_PARAMETER, LARGEST_PARAMETER], 0);
  throw start === undefined
    ? badInput`${name} was given no ${quote(key)} to start from. Give a range, such as ${option("params", [`${key}=0..5`])}.`
    : badInput`${quote(key)} is ${quote(start)}, and only numbers can be tuned. Leave it out of ${PARAM}.`;
}

/** With nothing `named`, every number that the agent has is searched. */
export function spaceOf(rules: Rules, typed: AgentSpec, named: readonly Asked[]): Space {
  const builtIn = builtInOf(typed);
  const tunable = builtIn?.tunable;
  if (builtIn && !tunable)
    throw new InputError(`${typed.program} has nothing to tune. Tune heuristic, or a bot of your own.`);
  const given = Object.entries(typed.params).map(([key, value]) => [tunable?.key(rules, key) ?? key, value]);
  const spec: AgentSpec = { ...typed, params: Object.fromEntries(given) };
  const own = tunable?.defaults(rules) ?? spec.params;
  const numbers = Object.keys(own).filter((key) => typeof own[key] === "number");
  const asked = named.length > 0 ? named : numbers.map((key) => ({ key, whole: false }));
  if (asked.length === 0) throw badInput`Say what to tune with ${PARAM}, ${RANGE_EXAMPLE}.`;
  if (asked.length > MOST_PARAMETERS)
    throw badInput`tune takes up to ${MOST_PARAMETERS} parameters. Name fewer with ${PARAM}.`;
  const parameters = asked.map((each) =>
    builtIn ? declaredParameter(rules, spec, builtIn, each) : botParameter(spec, each),
  );
  const twice = parameters.find(({ key }, at) => parameters.findIndex((other) => other.key === key) !== at);
  if (twice) throw badInput`${PARAM} has ${quote(twice.key)} twice. Give it once.`;
  const start = Object.fromEntries([...given, ...parameters.map((each) => [each.key, each.start])]);
  return { parameters, start, named: builtIn ? start : spec.params };
}

/** The agent's parameters at a point. They are rounded, so that what is printed is what was played. */
export function paramsAt({ parameters, start }: Space, point: readonly number[]): Params {
  const values = parameters.map(({ key, whole, step, low, high }, at) => {
    const digits = whole ? 0 : Math.max(0, Math.min(20, 2 - Math.floor(Math.log10(step))));
    return [key, Math.max(low, Math.min(Number(point[at].toFixed(digits)) + 0, high))];
  });
  return { ...start, ...Object.fromEntries(values) };
}

/** The end of its range at which a value lies, or as good as. */
export function boundReached({ low, high, step, whole }: Parameter, value: number): number | undefined {
  return [low, high].find((end) => Math.abs(value - end) <= (whole ? 0 : step / 10));
}
