// How often the luck-free interval of a match holds the exact share. Each run draws its deals from a pool of real ones.
import seedrandom from "seedrandom";
import { emptyLeakTally } from "../build/analysis/leaks/tally.js";
import { resultOf } from "../build/analysis/result.js";
import { addChunk, emptyTally } from "../build/analysis/tally.js";
import { sum } from "../build/common/numbers.js";
import { makeJob } from "../build/runner/options.js";
import { exact } from "../dist/index.js";
import { row } from "./measure.js";
import { play, sideOf } from "./pools.js";

const RUNS = 2000;
const DEALS = 20_000;
const TASK = 1000;
const SIZES = [100, 200, 1000];
const PAIRS = {
  weak: ["greedy", "heuristic"],
  strong: ["heuristic", "optimal"],
  "nearly equal": ["heuristic", "heuristic:chance=23"],
};
const random = seedrandom.tychei("shares");

/** These agents ignore each other and each seat has its own dice, so the two scores are independent. */
async function exactShare(agents) {
  const [a, b] = (await exact({ agents })).agents.map(({ distribution }) => distribution);
  const halves = (x, y) => (Math.sign(x.score - y.score) + 1) / 2;
  return sum(a.map((x) => x.probability * sum(b.map((y) => y.probability * halves(x, y)))));
}

function drawnSide(tasks, place, deals) {
  const pick = (of) =>
    [0, 1].flatMap((seat) =>
      deals.map((deal) => of(tasks[Math.floor(deal / TASK)][place])[seat * TASK + (deal % TASK)]),
    );
  const review = { luck: pick((side) => side.review.luck), leaks: emptyLeakTally() };
  return {
    ...sideOf(
      tasks[0][place],
      pick((side) => side.scores),
    ),
    review,
  };
}

function holds(job, tasks, games, truth) {
  const deals = Array.from({ length: games / 2 }, () => Math.floor(random() * DEALS));
  const tally = emptyTally(job);
  const sides = [0, 1].map((place) => drawnSide(tasks, place, deals));
  addChunk(job, tally, { first: 1, count: deals.length, results: [{ sides }] });
  const [low, high] = resultOf(job, tally, 1).pairs[0].review.ci95;
  return Number(low <= truth && truth <= high);
}

row("% of intervals that hold the truth, by games", SIZES.map((games) => String(games).padStart(7)).join(""));
for (const [level, agents] of Object.entries(PAIRS)) {
  const job = await makeJob("match", { agents, seed: "pool", review: true });
  const truth = await exactShare(agents);
  const tasks = await play(job, [0, 1], DEALS, TASK);
  const held = SIZES.map((games) => sum(Array.from({ length: RUNS }, () => holds(job, tasks, games, truth))));
  row(
    `luck-free share, ${level}: ${(100 * truth).toFixed(2)}%`,
    held.map((runs) => ((100 * runs) / RUNS).toFixed(1).padStart(7)).join(""),
  );
}
