// How often the intervals of `compare` hold the truth. A study is some runs of "trained" agents, each drawn from a
// family whose exact means are known, and each scored on real games.
import seedrandom from "seedrandom";
import { resultOf } from "../build/analysis/result.js";
import { addChunk, emptyTally } from "../build/analysis/tally.js";
import { compareRuns } from "../build/compare/compare.js";
import { poolRuns } from "../build/compare/pool/pool.js";
import { makeJob } from "../build/runner/options.js";
import { row } from "./measure.js";
import { best, mean, POOL, reviewedSide, soloPool } from "./pools.js";

const STUDIES = 600;
const GAMES = 500;
const RUNS = [2, 3, 5, 10];
const random = seedrandom.tychei("pooled");
const draw = (count) => Math.floor(random() * count);

const families = {};
for (const [name, key] of [
  ["ppo", "chance"],
  ["dqn", "sixes"],
]) {
  families[name] = [];
  for (const value of [10, 13, 16, 19, 22, 25, 28]) families[name].push(await soloPool(`heuristic:${key}=${value}`));
}
const truthOf = (name) => mean(families[name].map(({ truth }) => truth));
const dice = () => ({ seed: String(random()), deals: Array.from({ length: GAMES }, () => draw(POOL)) });

function savedRun(job, pools, { seed, deals }) {
  const tally = emptyTally(job);
  const results = pools.map((pool) => ({ sides: [reviewedSide(pool, deals)] }));
  addChunk(job, tally, { first: 1, count: GAMES, results });
  return { path: String(random()), result: { ...resultOf(job, tally, 1, job.review ? best : undefined), seed } };
}

const holds = ({ ci95 }, truth) => ci95[0] <= truth && truth <= ci95[1];
const percent = (trials) => (100 * mean(trials.map(Number))).toFixed(1).padStart(7);

row("runs", RUNS.map((runs) => String(runs).padStart(7)).join(""));
for (const review of [false, true]) {
  const job = await makeJob("bench", { agents: ["ppo=heuristic", "dqn=heuristic"], games: GAMES, review });
  const kind = review ? "luck-free" : "plain";
  for (const shared of [false, true]) {
    const studies = RUNS.map((runs) =>
      Array.from({ length: STUDIES }, () => {
        const common = dice();
        const trained = () => Object.values(families).map((family) => family[draw(family.length)]);
        const { pooled, comparisons } = poolRuns(
          Array.from({ length: runs }, () => savedRun(job, trained(), shared ? common : dice())),
        );
        const [{ a, b }] = comparisons;
        return [
          holds(
            pooled.find(({ name }) => name === "ppo"),
            truthOf("ppo"),
          ),
          holds(comparisons[0], truthOf(a) - truthOf(b)),
        ];
      }),
    );
    for (const [at, figure] of ["mean", "difference"].entries())
      row(
        `${kind} ${figure}, ${shared ? "one seed" : "own seeds"}`,
        studies.map((all) => percent(all.map((each) => each[at]))).join(""),
      );
  }
  const [before, after] = [families.ppo[3], families.ppo[4]];
  const weeks = Array.from({ length: 4 * STUDIES }, () => {
    const common = dice();
    const runs = [before, after].map((pool) => savedRun(job, [pool, pool], common));
    return holds(compareRuns(runs, false).comparisons[0], before.truth - after.truth);
  });
  row(`${kind} change between two runs, by blocks`, percent(weeks));
}
