// How often --until-decided names a winner between equal bots. A margin of 0 keeps every run looking to its last game.
import seedrandom from "seedrandom";
import { UNITS_PER_POINT } from "../build/analysis/leaks/tally.js";
import { nextLook } from "../build/analysis/looks.js";
import { isDecided } from "../build/analysis/result.js";
import { addChunk, emptyTally } from "../build/analysis/tally.js";
import { makeJob } from "../build/runner/options.js";
import { command, here, row, words } from "./measure.js";
import { best, mean, POOL, reviewedSide, sideOf, soloPool } from "./pools.js";

const RUNS = 1000;
const GAMES = 50_000;
const random = seedrandom.tychei("stopping");

/** The same player with points added here and there, so that its mean is the truth of `other`, and its skew stays. */
function raised(pool, other) {
  const gap = other.truth - pool.truth;
  const scores = pool.scores.map((score, game) => score + Math.round(gap * (game + 1)) - Math.round(gap * game));
  const losses = scores.map((score, game) => Math.abs(best.mean + pool.luck[game] / UNITS_PER_POINT - score));
  return { ...pool, scores, losses, truth: mean(scores) };
}

async function report(label, kind, review, resultsFor) {
  const options = { agents: ["greedy", "heuristic"], games: GAMES, review, untilDecided: true, margin: 0 };
  const job = await makeJob(kind, options);
  const most = kind === "match" ? GAMES / 2 : GAMES;
  let wrong = 0;
  for (let run = 0; run < RUNS; run++) {
    const tally = emptyTally(job);
    let decided = false;
    while (!decided && tally.deals < most) {
      const count = Math.min(most, nextLook(job, false, tally.deals)) - tally.deals;
      const results = resultsFor(() => Array.from({ length: count }, () => Math.floor(random() * POOL)));
      addChunk(job, tally, { first: tally.deals + 1, count, results: results.map((sides) => ({ sides })) });
      decided = isDecided(job, tally, review ? best : undefined);
    }
    wrong += Number(decided);
  }
  row(label, `${((100 * wrong) / RUNS).toFixed(1)}% of ${RUNS} runs name a winner`);
}

const perfect = await soloPool("optimal");
const levels = { weak: "greedy", strong: "heuristic", "almost perfect": here("bots/rare.mjs") };
for (const [level, agent] of Object.entries(levels)) {
  const pools = [raised(await soloPool(agent), perfect), perfect];
  const drawn = (draw, deals = draw()) => pools.map((pool) => [reviewedSide(pool, deals)]);
  await report(`paired, ${level}`, "bench", false, drawn);
  await report(`luck-free, ${level}`, "bench", true, drawn);
}
const bothSeats = (draw) =>
  sideOf(
    perfect.side,
    [...draw(), ...draw()].map((deal) => perfect.scores[deal]),
  );
await report("match", "match", false, (draw) => [[bothSeats(draw), bothSeats(draw)]]);

const games = [];
for (let seed = 1; seed <= 20; seed++)
  games.push((await command(1, words(`bench --agent greedy heuristic --until-decided --seed ${seed}`))).result.games);
row("greedy against heuristic, over 20 seeds", `${Math.min(...games)} to ${Math.max(...games)} games`);
