/** The record of a tuning: what `tune --json` prints. */

import type { Params } from "../agents/declaration.js";
import type { Origin } from "../analysis/origin.js";
import type { Confirmation } from "../analysis/tries.js";
import type { Failure } from "../job/fault.js";

export interface TunedAgent {
  /** As `--agent` takes it. */
  agent: string;
  params: Params;
}

export interface TuningRound {
  round: number;
  /** Played so far. */
  games: number;
  /** The luck-free mean of the round's tries. They scatter about the centre, which tends to be better. */
  mean: number | null;
  failures: number;
  /** The centre after this round. */
  params: Params;
}

export interface Tuning extends Origin {
  kind: "tune";
  version: 1;
  seed: string;
  games: number;
  complete: boolean;
  seconds: number;
  /** The opponent, if there is one. Every mean and difference here is then a share of games won, from 0 to 1. */
  against?: string;
  /** The size of the table that it filled, if that was given. */
  seats?: number;
  parameters: { key: string; low: number; high: number }[];
  /** `agent` is what the winner is tested against, and has the parameters that are `given`. The search starts from `params`. */
  start: TunedAgent & { given: string[] };
  best: TunedAgent;
  /** Best minus start, on dice that played no part in the search. */
  confirmation: Confirmation | null;
  history: TuningRound[];
  warnings: string[];
  /** Of the start, or of the winner in its test. */
  failure?: Failure & { agent: string };
  /** The first of the tries that made the bot fail. */
  failedTry?: Failure & { agent: string };
}
