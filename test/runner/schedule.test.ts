import { setImmediate } from "node:timers/promises";
import { expect, test } from "vitest";
import { emptyTally } from "../../build/analysis/tally.js";
import { emptyCardTally } from "../../build/engine/card-tally.js";
import { tablesFor } from "../../build/engine/rule-tables.js";
import { makeJob } from "../../build/runner/options.js";
import { playJob } from "../../build/runner/schedule.js";

const NOTHING = { decisions: 0, seconds: 0, usedSolver: false };

/** Runs a job on an executor whose tasks end only when the test says so. A game's score is its number, up to 100. */
async function fakeRun({ capacity = 3, secondsPerGame = () => 0.001, failsAt = {}, signal, ...options }) {
  const job = await makeJob("bench", { agents: ["greedy", "random"], ...options });
  const [open, given, joined] = [[], [], []];
  const resultOf = ({ seats: [{ agent }], first, count }) => {
    const game = failsAt[agent]?.find((each) => each >= first && each < first + count);
    if (game) return { agent, fault: { kind: "throws", message: "", game } };
    const scores = Array.from({ length: count }, (_, at) => (first + at) % 100);
    const cards = { ...emptyCardTally(tablesFor(job.rules)), games: count };
    return { sides: [{ scores, cards, ...NOTHING }], seconds: count * secondsPerGame(agent) };
  };
  const run = (task) =>
    new Promise((resolve, reject) => {
      given.push(task);
      open.push({ task, reject, finish: () => resolve(resultOf(task)) });
    });
  const onChunk = ({ first, count }) => void joined.push([first, count]);
  const done = playJob(job, emptyTally(job), { capacity, taskSeconds: 0.1, run }, { signal, onChunk });
  /** Ends tasks, in the order that `pick` chooses, until it chooses none. */
  const work = async (pick) => {
    for (await setImmediate(); open.length > 0 && pick(open) >= 0; await setImmediate()) {
      expect(open.length).toBeLessThanOrEqual(capacity);
      open.splice(pick(open), 1)[0].finish();
    }
  };
  return { done, open, given, joined, work };
}

const oldest = () => 0;
const newest = (open) => open.length - 1;

test("every game is played once and joins in order, whichever task ends first", async () => {
  const tallies = [];
  for (const pick of [oldest, newest]) {
    const { done, joined, work } = await fakeRun({ games: 1000 });
    await work(pick);
    tallies.push(await done);
    expect(joined.map(([first]) => first)).toEqual([1, ...joined.slice(0, -1).map(([first, count]) => first + count)]);
  }
  expect(tallies[0].sides[1][0].scores).toEqual(Array(100).fill(10));
  expect(tallies[1]).toEqual(tallies[0]);
});

test("tasks start at one game, and grow to the time that the executor asks for", async () => {
  const { given, work } = await fakeRun({ games: 5000, agents: ["greedy"], secondsPerGame: () => 1 / 1024 });
  await work(oldest);
  expect([given[0].count, Math.max(...given.map(({ count }) => count))]).toEqual([1, 102]);
});

test("a task that does not end holds up a bounded number of others", async () => {
  const { given, joined, work } = await fakeRun({ games: 1e9 });
  await work((open) => (open.length > 1 ? 1 : -1));
  expect([joined, given.length <= 2 * 4 * 3]).toEqual([[], true]);
});

test("the lowest failing game is reported, and the other agent plays on", async () => {
  const { done, given, work } = await fakeRun({ games: 3000, failsAt: { 0: [3, 5, 9] } });
  await work(newest);
  expect(await done).toMatchObject({ deals: 3000, faults: [{ game: 3 }, null] });
  expect(given.filter(({ seats, first }) => seats[0].agent === 0 && first > 1000)).toEqual([]);
});

test("an abort keeps the finished games without waiting for the rest", async () => {
  const stop = new AbortController();
  const { done, joined, work } = await fakeRun({ games: 1e9, signal: stop.signal });
  await work(() => (joined.length < 5 ? 0 : -1));
  stop.abort();
  expect((await done).deals).toBe(joined[4][0] + joined[4][1] - 1);
});

test("an executor's own error ends the run", async () => {
  const { done, open, work } = await fakeRun({ games: 100 });
  await work(() => -1);
  open[1].reject(new Error("lost"));
  await expect(done).rejects.toThrow("lost");
});
