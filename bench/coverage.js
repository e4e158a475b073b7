// How often each 95% interval holds the truth. A large pool of real games stands for all games, so its means are the
// truth. Runs are drawn from it, and go through the same tally and analysis as any run.
import seedrandom from "seedrandom";
import { emptyLeakTally, NOTABLE_LOSS, UNITS_PER_POINT } from "../build/analysis/leaks/tally.js";
import { resultOf } from "../build/analysis/result.js";
import { addChunk, emptyTally } from "../build/analysis/tally.js";
import { sum } from "../build/common/numbers.js";
import { getRules } from "../build/engine/get-rules.js";
import { tablesFor } from "../build/engine/rule-tables.js";
import { makeJob } from "../build/runner/options.js";
import { LocalExecutor } from "../build/runner/threads/local-executor.js";
import { perfectPlay } from "../build/solver/perfect-play.js";
import { Solver } from "../build/solver/solver.js";
import { here, row } from "./measure.js";

const [POOL, TASK, RUNS] = [200_000, 20_000, 2000];
const SIZES = [10, 30, 100, 200, 1000, 5000];
const AGENTS = { weak: "greedy", strong: "heuristic", "almost perfect": here("bots/rare.mjs") };
const best = await perfectPlay(new Solver(tablesFor(getRules())), async () => {});
const random = seedrandom.tychei("coverage");
const mean = (values) => sum(values) / values.length;

/** The sides of each task that an entry plays over the pool's deals. */
async function play(job, agents) {
  const executor = new LocalExecutor(job, 2);
  const tasks = Array.from({ length: POOL / TASK }, (_, at) => ({
    agents,
    first: 1 + at * TASK,
    count: TASK,
    secondsLeft: null,
  }));
  const results = await Promise.all(tasks.map((task) => executor.run(task))).finally(() => executor.close());
  return results.map(({ sides }) => sides);
}

async function soloPool(agent) {
  const sides = (await play(await makeJob("bench", { agents: [agent], seed: "pool", review: true }), [0])).flat();
  const [scores, luck] = [sides.flatMap((side) => [...side.scores]), sides.flatMap(({ review }) => [...review.luck])];
  const losses = scores.map((score, game) => best.mean + luck[game] / UNITS_PER_POINT - score);
  // In the pool as in all games, luck must average zero.
  const drift = Math.round(mean(luck));
  return { side: sides[0], scores, losses, luck: luck.map((each) => each - drift), truth: mean(scores) };
}

const sideOf = (like, scores) => ({
  ...like,
  review: undefined,
  scores,
  cards: { ...like.cards, games: scores.length, boxPoints: [sum(scores)] },
});

function reviewedSide({ side, scores, luck, losses }, deals) {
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

/** Prints a row for each interval that `intervals` picks from a result, as [interval, truth] by name. */
function report(job, resultsFor, intervals) {
  const rows = {};
  for (const [column, games] of SIZES.entries()) {
    for (let run = 0; run < RUNS; run++) {
      const deals = Array.from({ length: job.kind === "match" ? games / 2 : games }, () => Math.floor(random() * POOL));
      const tally = emptyTally(job);
      addChunk(job, tally, { first: 1, count: deals.length, results: resultsFor(deals).map((sides) => ({ sides })) });
      for (const [name, [ci95, truth]] of Object.entries(
        intervals(resultOf(job, tally, 1, job.review ? best : undefined)),
      )) {
        rows[name] ??= SIZES.map(() => ({ held: 0, given: 0 }));
        rows[name][column].given += Number(ci95 !== null);
        rows[name][column].held += Number(ci95 !== null && ci95[0] <= truth && truth <= ci95[1]);
      }
    }
  }
  for (const [name, cells] of Object.entries(rows))
    row(name, cells.map(({ held, given }) => ((100 * held) / given).toFixed(1).padStart(7)).join(""));
}

async function reportMatch(level, agents) {
  const job = await makeJob("match", { agents, seed: "pool" });
  const tasks = await play(job, [0, 1]);
  const seat = (place, at) => tasks.flatMap((sides) => [...sides[place].scores.slice(at * TASK, (at + 1) * TASK)]);
  const scores = [0, 1].map((place) => [seat(place, 0), seat(place, 1)]);
  const margins = [0, 1].flatMap((at) => scores[0][at].map((score, deal) => score - scores[1][1 - at][deal]));
  const [share, margin] = [mean(margins.map((each) => (Math.sign(each) + 1) / 2)), mean(margins)];
  const drawn = (deals) => [
    scores.map((seats, place) =>
      sideOf(
        tasks[0][place],
        seats.flatMap((all) => deals.map((deal) => all[deal])),
      ),
    ),
  ];
  report(job, drawn, ({ pairs: [pair] }) => ({
    [`match share, ${level}`]: [pair.ci95, share],
    [`match margin, ${level}`]: [pair.marginCi95, margin],
  }));
}

row("% of intervals that hold the truth, by games", SIZES.map((games) => String(games).padStart(7)).join(""));
const perfect = await soloPool("optimal");
for (const [level, agent] of Object.entries(AGENTS)) {
  const pool = await soloPool(agent);
  const drawn = (deals) => [pool, perfect].map((each) => [reviewedSide(each, deals)]);
  const [agents, gap] = [[agent, "optimal"], pool.truth - perfect.truth];
  report(await makeJob("bench", { agents }), drawn, ({ agents: [own], comparisons: [pair] }) => ({
    [`mean, ${level}`]: [own.ci95, pool.truth],
    [`paired difference, ${level}`]: [pair.ci95, gap],
  }));
  const luckFree = ({ agents: [own], comparisons: [pair] }) => ({
    [`luck-free mean, ${level}`]: [own.review.ci95, pool.truth],
    [`luck-free difference, ${level}`]: [pair.ci95, gap],
  });
  report(await makeJob("bench", { agents, review: true }), drawn, luckFree);
  await reportMatch(level, agents);
}
