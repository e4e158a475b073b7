import { range } from "../common/numbers.js";
import { tablesFor } from "../engine/rule-tables.js";
import { replayCommand, tipsCommand } from "../job/commands.js";
import { strategyOf } from "../job/declared.js";
import type { Job } from "../job/job.js";
import { FEW_GAMES, hasBot } from "../job/job.js";
import type { PerfectPlay } from "../solver/perfect-play.js";
import { OPTIMAL } from "../solver/strategy.js";
import { controlled, estimate, FEWEST_TO_FIT, interval95, type WeightedSum, withError } from "../stats/estimate.js";
import { meanOf } from "../stats/moments.js";
import { unseenError } from "../stats/rare-events.js";
import { cardFigures } from "./figures.js";
import { causedLeaks, habitsOf, leakOf } from "./leaks/causes.js";
import { RANDOM_MIX_UP } from "./leaks/move-kinds.js";
import { BOX_CHOICES, type Cost, HOLDS, SOLVER_ERROR, UNITS_PER_POINT } from "./leaks/tally.js";
import { judgedMove } from "./moves.js";
import type { Leak, Review } from "./record.js";
import type { Tally } from "./tally.js";

function leakFigures(
  job: Job,
  { deals, sides }: Tally,
  agent: number,
): Pick<Review, "leaks" | "holds" | "boxes" | "madeForIt" | "turns" | "habits" | "worst"> {
  const tables = tablesFor(job.rules);
  const { byDecision, byRound, byMixUp, worst } = sides[agent][0].leaks;
  const leak = (cost: Cost): Leak => leakOf(cost, deals);
  return {
    leaks: causedLeaks(job, sides[agent][0].leaks, deals),
    holds: leak(byDecision[HOLDS]),
    boxes: leak(byDecision[BOX_CHOICES]),
    ...(job.forgive && hasBot(job, [agent]) && { madeForIt: leak(byMixUp[RANDOM_MIX_UP]) }),
    turns: range(tables.names.length).map((at) => ({ turn: at + 1, ...leak(byRound[at + 1]) })),
    habits: habitsOf(job, sides[agent][0].leaks, deals),
    worst: worst.map(({ game, ...move }) => ({
      game,
      ...judgedMove(tables, move),
      replay: replayCommand(job, agent, game),
    })),
  };
}

/** A large loss or difference, as a share of the mean score. Throwing a Yahtzee away costs a little less. */
export const LARGE = 0.35;

/** What a move made at random costs, as a share of the mean score. */
const BLUNDER = 0.04;

/** The error to add for losses that the run has not yet seen. The built-in perfect player has none. */
export function unseenLosses(job: Job, { deals, sides }: Tally, agent: number, optimalMean: number): number {
  if (strategyOf(job.rules, job.agents[agent], true) === OPTIMAL) return 0;
  // Small losses in every game say nothing of blunders, which a short run may well have missed.
  const blunders =
    deals < FEW_GAMES ? unseenError(0, deals, BLUNDER * optimalMean) * (1 - (deals / FEW_GAMES) ** 2) : 0;
  return Math.max(blunders, unseenError(sides[agent][0].leaks.losingGames, deals, LARGE * optimalMean));
}

/** An agent's luck-free mean, the weighted sum of its score and luck that has that mean, and how many weights were fitted. */
export function luckFree(
  job: Job,
  tally: Tally,
  agent: number,
  optimalMean: number,
): ReturnType<typeof controlled> & { fitted: number } {
  const { moments } = tally.scores;
  const luck = job.agents.length + agent;
  const bias = Math.hypot(SOLVER_ERROR, unseenLosses(job, tally, agent, optimalMean));
  if (moments.count >= FEWEST_TO_FIT) {
    const regressed = controlled(moments, agent, luck, bias);
    return { ...regressed, fitted: regressed.terms.length - 1 };
  }
  // The score without its luck is the optimal mean without the losses, which needs no slope.
  const terms: WeightedSum = [
    [agent, 1],
    [luck, -1 / UNITS_PER_POINT],
  ];
  return { terms, estimate: withError(estimate(moments, terms), bias), fitted: 0 };
}

/** No agent's true mean is above the optimal one, so neither is an estimate of it, nor the end of its interval. */
export function capAtOptimal(review: Review): void {
  const capped = (mean: number): number => Math.min(mean, review.optimalMean);
  const over = review.mean - capped(review.mean);
  review.ci95 &&= [review.ci95[0] - over, capped(review.ci95[1])];
  review.mean = capped(review.mean);
}

export function reviewOf(job: Job, tally: Tally, agent: number, { mean: optimalMean, cards }: PerfectPlay): Review {
  const { estimate: found } = luckFree(job, tally, agent, optimalMean);
  return {
    mean: found.mean,
    ci95: interval95(found),
    optimalMean,
    optimal: cardFigures(job, cards),
    luck: meanOf(tally.scores.moments, job.agents.length + agent) / UNITS_PER_POINT,
    ...leakFigures(job, tally, agent),
    tips: tipsCommand(job, agent),
  };
}
