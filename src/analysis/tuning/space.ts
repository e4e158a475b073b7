/** The parameters that a tuner searches, and their ranges. */
import { checkedWeights, heuristicDefaults, heuristicKey, heuristicRange } from "../../agents/heuristic.js";
import type { Params } from "../../agents/setup.js";
import { InputError } from "../../common/errors.js";
import { decimalOf } from "../../common/numbers.js";
import { quote } from "../../common/text.js";
import type { Rules } from "../../engine/rules.js";
import type { AgentSpec } from "../../job/job.js";
import type { Dimension } from "../../stats/evolution.js";

const MOST_PARAMETERS = 100;
/** Where a parameter with no range is kept. */
const LARGEST = 1e9;
const EXAMPLE = "such as risk=0..5, or depth=1..4:int for whole numbers";

export interface Parameter extends Dimension {
  key: string;
  whole: boolean;
}

export interface Space {
  parameters: Parameter[];
  /** The agent's parameters at the start, with those that are not searched. */
  start: Params;
}

interface Asked {
  key: string;
  ends?: number[];
  whole: boolean;
}

function parseAsked(text: string): Asked {
  const [, key, low, high, whole] =
    /^\s*([^=,\]]+?)\s*(?:=\s*(\S+?)\s*\.{2,3}\s*(\S+?))?\s*(:\s*int)?\s*$/i.exec(text) ?? [];
  const ends = low === undefined ? undefined : [low, high].map((end) => decimalOf(end) ?? Number.NaN);
  if (key === undefined || ends?.some((end) => !(Math.abs(end) <= LARGEST) || (whole && !Number.isInteger(end))))
    throw new InputError(`Write --param as KEY=LOW..HIGH, ${EXAMPLE}; not ${quote(text)}.`);
  if (ends && ends[0] >= ends[1])
    throw new InputError(`In --param ${quote(text)}, the low end must come first and be the lower.`);
  return { key, ends, whole: whole !== undefined };
}

/** With no range, the first steps are a quarter of the start, or `leastGuess`. */
function parameterOf({ key, ends, whole }: Asked, start: number, [low, high]: number[], leastGuess: number): Parameter {
  const guess = Math.max(leastGuess, Math.abs(start) / 4) || 1;
  const step = ends ? (high - low) / 4 : Math.min(guess, (high - low) / 8);
  return { key, whole, start, low, high, step: Math.max(step, whole ? 1 : 0), leastStep: whole ? 0.4 : step / 1000 };
}

function heuristicParameter(rules: Rules, { params }: AgentSpec, asked: Asked): Parameter {
  const key = heuristicKey(rules, asked.key);
  for (const end of asked.ends ?? []) checkedWeights(rules, { [key]: end });
  return parameterOf({ ...asked, key }, checkedWeights(rules, params)[key], asked.ends ?? heuristicRange(key), 4);
}

function botParameter({ params, name }: AgentSpec, asked: Asked): Parameter {
  const { key, ends, whole } = asked;
  const middle = ends && (whole ? Math.round((ends[0] + ends[1]) / 2) : (ends[0] + ends[1]) / 2);
  const start = Object.hasOwn(params, key) ? params[key] : middle;
  if (typeof start === "number") return parameterOf(asked, start, ends ?? [-LARGEST, LARGEST], 0);
  throw new InputError(
    start === undefined
      ? `${name} was given no ${quote(key)} to start from. Give a range, such as --param ${key}=0..5.`
      : `${quote(key)} is ${quote(start)}, and only numbers can be tuned. Leave it out of --param.`,
  );
}

/** `typed` has each `--param`. With none, every number that the agent has is searched. */
export function spaceOf(rules: Rules, spec: AgentSpec, typed: readonly string[]): Space {
  const heuristic = spec.kind === "built-in";
  if (heuristic && spec.program !== "heuristic")
    throw new InputError(`${spec.program} has nothing to tune. Tune heuristic, or a bot of your own.`);
  const own = heuristic ? heuristicDefaults(rules) : spec.params;
  const numbers = Object.keys(own).filter((key) => typeof own[key] === "number");
  const asked = typed.length > 0 ? typed.map(parseAsked) : numbers.map((key) => ({ key, whole: false }));
  if (asked.length === 0) throw new InputError(`Say what to tune with --param, ${EXAMPLE}.`);
  if (asked.length > MOST_PARAMETERS)
    throw new InputError(`tune takes up to ${MOST_PARAMETERS} parameters. Name fewer with --param.`);
  const parameters = asked.map((each) =>
    heuristic ? heuristicParameter(rules, spec, each) : botParameter(spec, each),
  );
  const twice = parameters.find(({ key }, at) => parameters.findIndex((other) => other.key === key) !== at);
  if (twice) throw new InputError(`--param has ${quote(twice.key)} twice. Give it once.`);
  const given = Object.entries(spec.params).map(([key, value]) => [heuristic ? heuristicKey(rules, key) : key, value]);
  return { parameters, start: Object.fromEntries([...given, ...parameters.map(({ key, start }) => [key, start])]) };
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
