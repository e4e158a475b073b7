// How often each 95% interval holds the truth. The runs go through the same tally and analysis as any run.
// With FEW_GAMES set, they are as short as a slow agent's.
import seedrandom from "seedrandom";
import { resultOf } from "../build/analysis/result.js";
import { addChunk, emptyTally } from "../build/analysis/tally.js";
import { makeJob } from "../build/runner/options.js";
import { here, row } from "./measure.js";

import { best, mean, POOL, play, reviewedSide, sideOf, soloPool, TASK } from "./pools.js";

const RUNS = 2000;
const SIZES = process.env.FEW_GAMES ? [3, 5, 8, 20] : [10, 30, 100, 200, 1000, 5000];
const AGENTS = {
  weak: "greedy",
  strong: "heuristic",
  erratic: here("bots/erratic.mjs"),
  "almost perfect": here("bots/rare.mjs"),
};
const random = seedrandom.tychei("coverage");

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
  const share = mean(margins.map((each) => (Math.sign(each) + 1) / 2));
  const margin = mean(margins);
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
  const agents = [agent, "optimal"];
  const gap = pool.truth - perfect.truth;
  report(await makeJob("bench", { agents }), drawn, ({ agents: [own], comparisons: [pair] }) => ({
    [`mean, ${level}`]: [own.ci95, pool.truth],
    [`paired difference, ${level}`]: [pair.ci95, gap],
  }));
  const luckFree = ({ agents: [own], comparisons: [pair] }) => ({
    [`luck-free mean, ${level}`]: [own.review.ci95, pool.truth],
    [`luck-free difference, ${level}`]: [pair.ci95, gap],
  });
  report(await makeJob("bench", { agents, review: true }), drawn, luckFree);
  if (!process.env.FEW_GAMES) await reportMatch(level, agents);
}
