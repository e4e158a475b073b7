import type { Decision } from "../../solver/judge.js";
import { SAMPLED } from "./samples.js";

/** Luck and losses are tallied in whole units of this part of a point, so that sums are exact in any order. */
export const UNITS_PER_POINT = 4096;
/** Single precision leaves the solver's values less than this many points from the true ones. */
export const SOLVER_ERROR = 0.0005;
/** A game counts as one with a loss from this many points. */
export const NOTABLE_LOSS = 1;
const WORST_KEPT = 10;
export const HOLDS = 0;
export const BOX_CHOICES = 1;

export interface Mistake extends Pick<Decision, "round" | "sheet" | "roll" | "rollsLeft" | "move" | "best" | "loss"> {
  game: number;
  /** In a match: its seat, and the two totals as the turn started. */
  race?: { seat: number; total: number; opponentTotal: number; rotation: number; opponentSeat: number };
}

/** Plain data that merges. Each cost is a number of mistakes and their loss in units. */
export interface LeakTally {
  /** By `HOLDS` and `BOX_CHOICES`. */
  byDecision: Record<number, Cost>;
  byRound: Record<number, Cost>;
  worst: Mistake[];
  losingGames: number;
  /** By `mixUpOf`: the kind of move that was made, and the kind that was best. */
  byMixUp: Record<number, Cost>;
  /** The first mistakes of each mix-up, packed. Games are alike, so the first are a fair sample. */
  samples: Record<number, number[]>;
  /** Every decision of the first games, packed, right or wrong. */
  early: number[];
}

export type Cost = [mistakes: number, units: number];

export const emptyLeakTally = (): LeakTally => ({
  byDecision: {},
  byRound: {},
  worst: [],
  losingGames: 0,
  byMixUp: {},
  samples: {},
  early: [],
});

export function charge(costs: Record<number, Cost>, key: number, mistakes: number, units: number): void {
  costs[key] ??= [0, 0];
  costs[key][0] += mistakes;
  costs[key][1] += units;
}

/** Among equal losses the earliest stays. */
const worstOf = (mistakes: Mistake[]): Mistake[] =>
  mistakes
    .sort((a, b) => b.loss - a.loss || a.game - b.game || (a.race?.seat ?? 0) - (b.race?.seat ?? 0))
    .slice(0, WORST_KEPT);

export function keepIfWorst(tally: LeakTally, mistake: Mistake): void {
  if (tally.worst.length < WORST_KEPT || mistake.loss > tally.worst[WORST_KEPT - 1].loss) {
    tally.worst = worstOf([...tally.worst, mistake]);
  }
}

export function addLeakTally(total: LeakTally, more: LeakTally): void {
  for (const by of ["byDecision", "byRound", "byMixUp"] as const) {
    for (const [key, cost] of Object.entries(more[by])) charge(total[by], Number(key), ...cost);
  }
  for (const [key, packed] of Object.entries(more.samples)) {
    const known = total.samples[Number(key)] ?? [];
    if (known.length < SAMPLED) total.samples[Number(key)] = known.concat(packed).slice(0, SAMPLED);
  }
  if (more.early.length > 0) total.early = total.early.concat(more.early);
  total.losingGames += more.losingGames;
  total.worst = worstOf([...total.worst, ...more.worst]);
}
