/** The record of a run: what `--json` prints, `result.json` holds and every exporter reads. */

import type { Action, View } from "../engine/agent.js";
import type { Category } from "../engine/boxes.js";
import type { Failure, FailureCounts } from "../job/fault.js";
import type { BotFile } from "../job/job.js";
import type { CardOption } from "../notation/cards.js";
import type { Tokens } from "./answers.js";
import type { Excerpts } from "./excerpts.js";
import type { Origin } from "./origin.js";

/** A 95% interval; null where there are too few games, or no sampling. */
type Ci95 = [low: number, high: number] | null;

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

/** A cause of lost points, and when it applies. */
export interface CausedLeak<Box extends string = Category> extends Leak {
  /** One sentence, with the cost and the main conditions. */
  text: string;
  /** What loses the points, in words that stay the same from run to run. */
  habit: string;
  /** A typical position. `card` is as `advise` takes it, and `advise` is that command. */
  example: JudgedMove<Box> & {
    card: Exclude<CardOption<Box>, string>;
    open: Box[];
    upperTotal: number;
    advise: string;
  };
}

export type CardFigures<Box extends string = Category> = Pick<
  Figures<Box>,
  "upperBonusRate" | "yahtzeeRate" | "yahtzeeBonusRate" | "yahtzeeBonusMean" | "categories"
>;

export interface Review<Box extends string = Category> {
  /** The mean with the luck of the dice taken out. */
  mean: number;
  ci95: Ci95;
  optimalMean: number;
  luck: number;
  holds: Leak;
  boxes: Leak;
  /** With `forgive`: the part of those two that was lost by moves made at random for it. */
  madeForIt?: Leak;
  turns: (Leak & { turn: number })[];
  /** Perfect play's figures, to within a few tenths of a point. */
  optimal: CardFigures<Box>;
  /** This and the next two are largest first. */
  leaks: CausedLeak<Box>[];
  /** These tell `compare` whether a leak has really moved. A mistake counts twice here, as made and as missed. */
  habits: (Leak & { habit: string })[];
  worst: (JudgedMove<Box> & { game: number; replay: string })[];
  /** The command that finds tips for this agent. A Python function has none. */
  tips: string | null;
}

/** What a reviewed match says of an agent. Each `winLoss` is a chance of winning, from 0 to 1, that it gives up. */
export interface WinReview<Box extends string = Category> {
  /** The agent whose moves it is measured against. */
  yardstick: "tactical";
  /** These two are for each game played. */
  winLoss: number;
  winLossByTurn: { turn: number; winLoss: number }[];
  /** Single moves, largest first, with its own total and that of its leading opponent as the turn started. */
  costliest: (Omit<JudgedMove<Box>, "loss"> & {
    game: number;
    seat: number;
    opponent: string;
    total: number;
    opponentTotal: number;
    open: Box[];
    winLoss: number;
    replay: string;
  })[];
}

/** A share of games won, a tie counting half. */
export interface Share {
  share: number;
  ci95: Ci95;
}

/** The luck-free share where there is one. Verdicts and ranks go by this. */
export const bestShare = (of: Share & { review?: Share }): Share => of.review ?? of;

/** The sums of a score or a share by block of deals, from which `compare` pairs two runs of one seed. */
export interface ByBlock {
  plain: number[];
  luckFree?: number[];
}

/** The share of games that ended on the run's `target` or more. */
export interface TargetFigures {
  rate: number;
  ci95: Ci95;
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
  /** A module that calls the built-in `heuristic` counts too. Null for a program that we cannot see into. */
  usedSolver: boolean | null;
  review?: Review<Box>;
  target?: TargetFigures;
}

/** Of its `moves`, some came after a bad answer, and some were made at random after two. */
export interface Forgiven {
  moves: number;
  badAnswers: number;
  randomMoves: number;
  /** The bad answers of a language model that ran out of tokens. */
  cutOff: number;
}

/** An agent that failed has `failure` and no figures. In a run stopped before its first game, they are null. */
export type AgentResult<Box extends string = Category> = {
  name: string;
  source: string;
  files: BotFile[];
  /** For a user's bot: its own files that it imports, and the files of data that it names. */
  imports?: BotFile[];
  data?: BotFile[];
  failure?: Failure;
  /** With `forgive`, for a user's bot. */
  forgiven?: Forgiven;
  /** For `llm`: its tokens in all games, or null if its server counts none, and the version of our prompt and reader. */
  tokens?: Tokens | null;
  promptVersion?: number;
  answers?: Excerpts;
  /** The failures after which the run was resumed, by kind. */
  earlierFailures?: FailureCounts;
  /** Why a resume could not check that it was still the same bot. */
  unchecked?: string;
  /** Those of the run's warnings that are about it. */
  warnings?: string[];
  /** From 1, by share in a match, by rate with a target, and else by mean, luck-free if there is a review. Equals share a rank. */
  rank?: number;
  /** Whether the leader is not surely better. */
  levelWithLeader?: boolean;
  /** Whether the agent just above it is not surely better. */
  levelWithAbove?: boolean;
  /** Of its scores in a bench, or of its share at a table. */
  byBlock?: ByBlock;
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
  /** The mean of `a` minus that of `b`. In a run with a `target`, the same of their rates. */
  difference: number;
  method: "paired" | "luck-free" | "exact";
  /** From `exact`: how often `a` outscores `b` on dice of its own, a tie counting half. */
  outscores?: number;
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
  seats: (WinRecord & Share & { seat: number })[];
  /** With a review: the share with the luck of the dice taken out. */
  review?: Share;
  byBlock?: ByBlock;
}

export interface RunRecord<Box extends string = Category> extends Origin<Box> {
  version: 1;
  seed: string | null;
  /** Finished, for each agent or pair. */
  games: number | null;
  complete: boolean;
  seconds: number;
  agents: AgentResult<Box>[];
  /** Under `--until-decided`: what was asked for, and whether every pair has a verdict. */
  untilDecided?: { margin: number; mostGames: number; decided: boolean };
  /** When every agent has failed: the games that are saved from before that, and the command that gives their figures. */
  saved?: { games: number; command: string };
  /** If it was interrupted: the games asked for, the agents or pairs with further games saved, and how to go on. */
  stopped?: { of: number; ahead: number; command: string };
  /** What may have bent the figures. */
  warnings?: string[];
}

export interface BenchResult<Box extends string = Category> extends RunRecord<Box> {
  kind: "bench" | "exact";
  /** The score by which the agents are ranked and compared, if one was given. */
  target?: number;
  comparisons: Comparison[];
}

export interface MatchResult<Box extends string = Category> extends RunRecord<Box> {
  kind: "match";
  /** An agent's `review` has only the fields of a `WinReview`. */
  agents: (AgentResult<Box> & { review?: WinReview<Box> | null })[];
  /** The size of the table, if they all sat at one. A share is then for one seat, and `pairs` is empty. */
  seats?: number;
  pairs: Pair[];
  /** By the share of all its games, best first. At a table, each has its share in every seat. */
  ranking: (Share & {
    name: string;
    review?: Share;
    forgiven?: Forgiven;
    seats?: (Share & { seat: number; review?: Share })[];
  })[];
  /** At a table: the difference in share of every two agents, or where one agent has every seat, of every two seats. */
  comparisons?: Comparison[];
  seatComparisons?: Comparison[];
}

export type Result = BenchResult | MatchResult;

/** The verdicts of a run, whatever they are on. */
export const verdictsIn = (result: Result): (Comparison | Pair)[] =>
  result.kind === "match" ? (result.seatComparisons ?? result.comparisons ?? result.pairs) : result.comparisons;

export const isScored = (agent: AgentResult): agent is ScoredAgent => typeof agent.mean === "number";

/** The agents with figures, best first. A match's reviews are not in points, and are left out. */
export const ranked = ({ agents, kind }: Result): ScoredAgent[] =>
  (agents as AgentResult[])
    .filter(isScored)
    .map((agent) => (kind === "match" ? { ...agent, review: undefined } : agent))
    .sort((a, b) => (a.rank ?? 0) - (b.rank ?? 0));

export const isBot = ({ files, source }: AgentResult): boolean =>
  files.length > 0 || /^(exec[:[]|python:|llm\s*:)/i.test(source);

/** The verdict on two agents, in whichever order it was made. */
export const verdictOn = <T extends { a: string; b: string }>(
  all: readonly T[],
  one: string,
  other: string,
): T | undefined => all.find(({ a, b }) => (a === one && b === other) || (a === other && b === one));

/** A share of a pair, from the side of one of its agents. */
export const sideShare = ({ a }: Pair, name: string, { share, ci95 }: Share): Share =>
  a === name ? { share, ci95 } : { share: 1 - share, ci95: ci95 && [1 - ci95[1], 1 - ci95[0]] };

/** What `check` found out about one agent. */
export interface Checked {
  name: string;
  source: string;
  ok: boolean;
  positions: number;
  games: number;
  /** How many moves it was asked for in all. */
  moves: number;
  forgiven?: Forgiven;
  /** The first of its bad answers. */
  refused?: View["refused"];
  secondsPerDecision: number | null;
  /** Whether it makes the same moves when it meets the same game again. A slow bot is not asked twice. */
  repeats: boolean | null;
  /** It can follow a game only from its start, so it was not tried on made-up positions. */
  keepsOwnCard: boolean;
  usedSolver: boolean | null;
  warnings?: string[];
  failure?: Failure;
}

/** The agents with figures: users' bots and then the built-in ones, each best first. */
export const botsFirst = (result: Result): ScoredAgent[] =>
  ranked(result).sort((a, b) => Number(isBot(b)) - Number(isBot(a)));
