/** The sums of a bench, by deal. */

import { type Job, pairsOf } from "../job/job.js";
import { emptyMoments, type Moments, momentsByBlock, observe } from "../stats/moments.js";
import { MANY } from "../stats/rare-events.js";
import type { Side } from "./played.js";

export interface ScoreTally {
  /** Every agent's score, then with a review every agent's luck. */
  moments: Moments;
  /** With a target: for each agent, 1 in a game that reached it. */
  reached?: Moments;
  /** For each of `pairsOf` the agents: the games in which their scores differed, up to `MANY`. */
  differing: number[];
}

export const emptyScoreTally = ({ review, target }: Job, agents: number): ScoreTally => ({
  moments: momentsByBlock(agents * (review ? 2 : 1)),
  ...(target !== undefined && { reached: emptyMoments(agents) }),
  differing: pairsOf(agents).map(() => 0),
});

function countDiffering(differing: number[], scores: (ArrayLike<number> | undefined)[]): void {
  if (differing.every((games) => games === MANY)) return;
  for (const [pair, [a, b]] of pairsOf(scores.length).entries()) {
    const first = scores[a] ?? [];
    const second = scores[b] ?? [];
    const games = Math.min(first.length, second.length);
    for (let game = 0; game < games && differing[pair] < MANY; game++)
      if (first[game] !== second[game]) differing[pair]++;
  }
}

function atLeast(scores: ArrayLike<number>, target: number): Uint8Array {
  const reached = new Uint8Array(scores.length);
  for (let game = 0; game < scores.length; game++) reached[game] = Number(scores[game] >= target);
  return reached;
}

/** `played` is by agent, and has nothing for one that has failed. */
export function addScores(job: Job, tally: ScoreTally, count: number, played: (Side | undefined)[]): void {
  const scores = played.map((side) => side?.scores);
  countDiffering(tally.differing, scores);
  observe(tally.moments, count, [...scores, ...(job.review ? played.map((side) => side?.review?.luck) : [])]);
  if (!tally.reached) return;
  const reached = scores.map((each) => each && atLeast(each, job.target as number));
  observe(tally.reached, count, reached);
}
