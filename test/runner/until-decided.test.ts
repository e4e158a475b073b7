import seedrandom from "seedrandom";
import { expect, test } from "vitest";
import { isDecided } from "../../build/analysis/result.js";
import { addChunk, emptySide, emptyTally } from "../../build/analysis/tally.js";
import { makeJob } from "../../build/runner/options.js";
import { sequentialP, sequentialZ } from "../../build/stats/sequential.js";
import { bench, match } from "../../dist/index.js";
import { expectRefusal, sandbox } from "../support/cli";

const rules = { extends: "basic", boxes: ["sixes", "large-straight", "chance"] };
const options = { untilDecided: true, seed: 7, rules };

test("looking after every observation errs in under 5% of runs, where a plain test errs in a third", () => {
  const random = seedrandom.tychei("1");
  const wrong = { sequential: 0, plain: 0 };
  const limits = Array.from({ length: 10_001 }, (_, count) => sequentialZ(count, 0.05));
  for (let run = 0; run < 1000; run++) {
    let [total, sequential, plain] = [0, false, false];
    for (let count = 1; count <= 10_000; count++) {
      total += random() < 0.5 ? 1 : -1;
      const z = count < 100 ? 0 : Math.abs(total) / Math.sqrt(count);
      sequential ||= z > limits[count];
      plain ||= z > 1.96;
    }
    wrong.sequential += sequential;
    wrong.plain += plain;
  }
  expect([wrong.sequential > 10, wrong.sequential <= 50, wrong.plain > 333]).toEqual([true, true, true]);
  expect(sequentialP(700, sequentialZ(700, 0.01))).toBeCloseTo(0.01, 12);
});

test("greedy against heuristic is settled within 1,000 games, with wider intervals than a fixed run's", async () => {
  const agents = ["greedy", "heuristic"];
  const result = await bench({ agents, untilDecided: true, seed: 7 });
  expect(result).toMatchObject({
    complete: true,
    untilDecided: { decided: true },
    comparisons: [{ better: "heuristic" }],
  });
  expect(result.games).toBeLessThanOrEqual(1000);
  const fixed = await bench({ agents, games: result.games, seed: 7 });
  expect(result.comparisons[0].difference).toBe(fixed.comparisons[0].difference);
  expect(result.comparisons[0].ci95[0]).toBeLessThan(fixed.comparisons[0].ci95[0] - 1);
  expect(result.agents[0].ci95[0]).toBeLessThan(fixed.agents[0].ci95[0] - 1);
});

test.each([
  [bench, { margin: 0.3 }, "level within 0.3"],
  [bench, { margin: 0.3, review: true }, "heuristic is better"],
  [match, { margin: 2 }, "level within 2"],
])("a run stops at the same game on any number of threads: %#", { tags: ["slow"] }, async (run, more, close) => {
  const agents = ["heuristic", "heuristic:chance=23.5", "greedy"];
  const [one, three] = await Promise.all([1, 3].map((threads) => run({ ...options, ...more, agents, threads })));
  const pairs = one.comparisons ?? one.pairs;
  expect([three.games, three.comparisons ?? three.pairs]).toEqual([one.games, pairs]);
  expect(pairs.map(({ verdict }) => verdict)).toEqual([
    close,
    "heuristic is better",
    "heuristic:chance=23.5 is better",
  ]);
  expect(one.games).toBeGreaterThan(200);
  expect(one.games).toBeLessThan(200_000);
});

test("--games is the most to play, and a resume goes on to where an unbroken run stops", {
  tags: ["slow"],
}, async () => {
  const box = sandbox({ "r.json": JSON.stringify(rules) });
  const command = "bench --agent heuristic heuristic:chance=23.5 --rules r.json --seed 7 --until-decided --margin 0.1";
  expect((await box.run(`${command} --games 150 --out o`)).stdout).toMatch(/Games {2}150 .*still too close to call/s);
  expectRefusal(await box.run(`${command.split(" --until")[0]} --out o --resume`), /with --until-decided/);
  await box.run(`${command} --out whole`);
  for (const _ of ["goes on", "has nothing to add"]) {
    await box.run(`${command} --games 1e6 --out o --resume`);
    expect(box.csvs("o")).toEqual(box.csvs("whole"));
  }
  expectRefusal(await box.run("bench --agent greedy --until-decided"), /at least two/);
  expectRefusal(await box.run("bench --agent greedy random --margin 1"), /needs --until-decided/);
});

test("a string of one-point gains names no winner while a rare large loss could still undo it", async () => {
  const job = await makeJob("bench", { agents: ["greedy", "heuristic"], untilDecided: true, margin: 0 });
  const decidedAfter = (count) => {
    const tally = emptyTally(job);
    const scores = (gain) => Array.from({ length: count }, (_, game) => 250 + (game % 10 === 0 ? gain : 0));
    const results = [1, 0].map((gain, agent) => ({ sides: [{ ...emptySide(job, agent), scores: scores(gain) }] }));
    addChunk(job, tally, { first: 1, count, results });
    return isDecided(job, tally);
  };
  expect([decidedAfter(1000), decidedAfter(20_000)]).toEqual([false, true]);
});
