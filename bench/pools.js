import { emptyLeakTally, NOTABLE_LOSS, UNITS_PER_POINT } from "../build/analysis/leaks/tally.js";
import { sum } from "../build/common/numbers.js";
import { finished } from "../build/common/steps.js";
import { getRules } from "../build/engine/get-rules.js";
import { tablesFor } from "../build/engine/rule-tables.js";
import { makeJob } from "../build/runner/options.js";
import { LocalExecutor } from "../build/runner/threads/local-executor.js";
import { perfectPlay } from "../build/solver/perfect-play.js";
import { Solver } from "../build/solver/solver.js";

export const [POOL, TASK] = [200_000, 20_000];
export const best = finished(perfectPlay(new Solver(tablesFor(getRules()))));
export const mean = (values) => sum(values) / values.length;

/** The sides of each task that an entry plays over the pool's deals. */
export async function play(job, agents, deals = POOL, count = TASK) {
  const executor = new LocalExecutor(job, 2);
  const tasks = Array.from({ length: deals / count }, (_, at) => ({
    seats: agents.map((agent) => ({ agent })),
    first: 1 + at * count,
    count,
  }));
  const results = await Promise.all(tasks.map((task) => executor.run(task))).finally(() => executor.close());
  return results.map(({ sides }) => sides);
}

export async function soloPool(agent) {
  const sides = (await play(await makeJob("bench", { agents: [agent], seed: "pool", review: true }), [0])).flat();
  const scores = sides.flatMap((side) => [...side.scores]);
  const luck = sides.flatMap(({ review }) => [...review.luck]);
  const losses = scores.map((score, game) => best.mean + luck[game] / UNITS_PER_POINT - score);
  // In the pool as in all games, luck must average zero.
  const drift = Math.round(mean(luck));
  return { side: sides[0], scores, losses, luck: luck.map((each) => each - drift), truth: mean(scores) };
}

export const sideOf = (like, scores) => ({
  ...like,
  review: undefined,
  scores,
  cards: { ...like.cards, games: scores.length, boxPoints: [sum(scores)] },
});

export function reviewedSide({ side, scores, luck, losses }, deals) {
  const losingGames = deals.filter((deal) => losses[deal] >= NOTABLE_LOSS).length;
  const review = { luck: deals.map((deal) => luck[deal]), leaks: { ...emptyLeakTally(), losingGames } };
  return {
    ...sideOf(
      side,
      deals.map((deal) => scores[deal]),
    ),
    review,
  };
}
