/** The record of a run: what `--json` prints, `result.json` holds and every exporter reads. */
import type { Action } from "../engine/agent.js";
import type { Category } from "../engine/boxes.js";
import type { Rules } from "../engine/rules.js";
import type { Fault } from "./fault.js";

/** A 95% interval; null where there are too few games, or no sampling. */
type Ci95 = [low: number, high: number] | null;

export interface Failure extends Fault {
  /** A command that fails in the same way. */
  reproduce: string;
}

/** What a kind of mistake costs, for each game played. */
export interface Leak {
  pointsPerGame: number;
  mistakesPerGame: number;
}

/** A move beside the best one. The points are those written in a box, and null for a keep. */
export interface JudgedMove<Box extends string = Category> {
  round: number;
  dice: number[];
  rollsLeft: number;
  action: Action<Box>;
  points: number | null;
  best: Action<Box>;
  bestPoints: number | null;
  loss: number;
}

export interface Review<Box extends string = Category> {
  /** The mean with the luck of the dice taken out. */
  mean: number;
  ci95: Ci95;
  optimalMean: number;
  luck: number;
  holds: Leak;
  boxes: Leak;
  turns: (Leak & { turn: number })[];
  /** Largest first. */
  patterns: (Leak & { pattern: string })[];
  worst: (JudgedMove<Box> & { game: number; replay: string })[];
}

export interface Figures<Box extends string = Category> {
  mean: number;
  sd: number | null;
  ci95: Ci95;
  min: number;
  p5: number;
  p25: number;
  median: number;
  p75: number;
  p95: number;
  max: number;
  /** Shares of games: with the upper bonus, with points in the box for five alike, and with any Yahtzee bonus. */
  upperBonusRate: number;
  yahtzeeRate: number | null;
  yahtzeeBonusRate: number;
  yahtzeeBonusMean: number;
  categories: { category: Box; mean: number; zeroRate: number }[];
  distribution: { score: number; games: number | null; probability: number; cumulative: number }[];
  /** On one thread, without loading, solving and reviewing. */
  gamesPerSecond: number | null;
  secondsPerDecision: number | null;
  usedSolver: boolean;
  review?: Review<Box>;
}

/** An agent that failed has `failure` and no figures. In a run stopped before its first game, they are null. */
export type AgentResult<Box extends string = Category> = {
  name: string;
  source: string;
  files: { path: string; sha256: string }[];
  failure?: Failure;
} & { [Key in keyof Figures]?: Figures<Box>[Key] | null };

export type ScoredAgent = AgentResult & Figures;

export interface Verdict {
  ci95: Ci95;
  /** Adjusted for the number of pairs, by Holm's method. */
  p: number | null;
  /** The name of the better agent; null if it is too close to call. */
  better: string | null;
  verdict: string;
}

export interface Comparison extends Verdict {
  a: string;
  b: string;
  /** The mean of `a` minus that of `b`. */
  difference: number;
  method: "paired" | "luck-free" | "exact";
}

interface WinRecord {
  wins: number;
  ties: number;
  losses: number;
  /** A tie counts half. */
  share: number;
}

/** The record of `a` against `b`. */
export interface Pair extends WinRecord, Verdict {
  a: string;
  b: string;
  margin: number;
  marginCi95: Ci95;
  seats: (WinRecord & { seat: number })[];
}

export interface RunRecord<Box extends string = Category> {
  version: 1;
  /** The release that made it. */
  release: string;
  command: string;
  rules: Rules<Box>;
  seed: string | null;
  /** Finished, for each agent or pair. */
  games: number | null;
  complete: boolean;
  seconds: number;
  agents: AgentResult<Box>[];
  /** What may have bent the figures. */
  warnings?: string[];
}

export interface BenchResult<Box extends string = Category> extends RunRecord<Box> {
  kind: "bench" | "exact";
  comparisons: Comparison[];
}

export interface MatchResult<Box extends string = Category> extends RunRecord<Box> {
  kind: "match";
  pairs: Pair[];
  /** By the share of all its games, best first. */
  ranking: { name: string; share: number }[];
}

export type Result = BenchResult | MatchResult;

export const isScored = (agent: AgentResult): agent is ScoredAgent => typeof agent.mean === "number";

/** The agents with figures, best first. */
export function ranked(result: Result): ScoredAgent[] {
  const merit = ({ name, review, mean }: ScoredAgent): number =>
    result.kind === "match" ? -result.ranking.findIndex((row) => row.name === name) : (review?.mean ?? mean);
  return result.agents.filter(isScored).sort((a, b) => merit(b) - merit(a));
}

/** The verdict on two agents, in whichever order it was made. */
export const verdictOn = <T extends { a: string; b: string }>(
  all: readonly T[],
  one: string,
  other: string,
): T | undefined => all.find(({ a, b }) => (a === one && b === other) || (a === other && b === one));

/** The share of its games that `one` took from `other`. */
export function shareAgainst({ pairs }: Pick<MatchResult, "pairs">, one: string, other: string): number | undefined {
  const pair = verdictOn(pairs, one, other);
  return pair && (pair.a === one ? pair.share : 1 - pair.share);
}
/** What `check` found out about one agent. */
export interface Checked {
  name: string;
  source: string;
  ok: boolean;
  positions: number;
  games: number;
  secondsPerDecision: number | null;
  /** Whether it makes the same moves when it meets the same game again. */
  repeats: boolean | null;
  /** It can follow a game only from its start, so it was not tried on made-up positions. */
  keepsOwnCard: boolean;
  usedSolver: boolean;
  failure?: Failure;
}
