import { appendFileSync, existsSync, mkdirSync, rmdirSync, rmSync } from "node:fs";
import { expect, test } from "vitest";
import { bench } from "../../dist/index.js";
import { moduleBot, slowBot } from "../support/bots";
import { expectRefusal, sandbox, UNIX, until } from "../support/cli";

/**
 * While a file named "slow" exists, this bot waits in game 20 for as long as a checkpoint takes to fall due, and never
 * ends game 2,000. So on any number of cores the run passes a checkpoint, and cannot finish.
 */
const BRAKED = moduleBot(
  `if (view.round === 1 && view.rollsLeft === 2) {
    if (view.game === 20 && existsSync("slow")) sleep(2100);
    while (view.game === 2000 && existsSync("slow")) sleep(50);
  }`,
  `import { existsSync } from "node:fs";
  const sleep = (ms) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);`,
);
const COMMAND = "bench --agent bot.mjs random --games 2500 --seed 7 --per-game --move-timeout 600";
const BRAKED_RUN = `${COMMAND} --out o --threads 2`;
const dealsIn = (box) =>
  existsSync(box.path("o/checkpoint.json")) && JSON.parse(box.read("o/checkpoint.json")).run.tally.deals;

async function expectSameAsUnbroken(box) {
  rmSync(box.path("slow"));
  const [resumed] = await Promise.all([
    box.run(`${COMMAND} --out o --resume`),
    box.run(`${COMMAND} --out whole --threads 1`),
  ]);
  expect(resumed.code).toBe(0);
  expect(box.csvs("o")).toEqual(box.csvs("whole"));
}

test.runIf(UNIX)(
  "Ctrl-C saves the finished games as incomplete, and --resume ends as an unbroken run",
  { tags: ["slow"] },
  async () => {
    const box = sandbox({ "bot.mjs": BRAKED, slow: "" });
    const running = box.start(BRAKED_RUN);
    await until(() => dealsIn(box));
    expectRefusal(await box.run(`${COMMAND} --out o --force`), /Another run is writing/);
    running.child.kill("SIGINT");
    expect(await running.done).toMatchObject({ code: 130, stderr: expect.stringContaining("--resume") });
    const { games, complete } = JSON.parse(box.read("o/result.json"));
    expect([complete, box.csv("o/summary.csv")[0].status, box.csv("o/games.csv").length]).toEqual([
      false,
      "incomplete",
      2 * games,
    ]);
    await expectSameAsUnbroken(box);
  },
);

test("after kill -9, --resume neither loses nor doubles a row", { tags: ["slow"] }, async () => {
  const box = sandbox({ "bot.mjs": BRAKED, slow: "" });
  const running = box.start(BRAKED_RUN);
  await until(() => dealsIn(box));
  running.child.kill("SIGKILL");
  await running.done;
  appendFileSync(box.path("o/games.csv.partial"), "bot,2499,1,2\nrandom,24");
  await expectSameAsUnbroken(box);
});

test("a checkpoint that cannot be written stops the run with a message, and it can be resumed", {
  tags: ["slow"],
}, async () => {
  const box = sandbox({ "bot.mjs": BRAKED, slow: "" });
  const running = box.start(BRAKED_RUN);
  await until(() => dealsIn(box) === 0);
  mkdirSync(box.path("o/checkpoint.json.yahtzee-sim-new"));
  expect(await running.done).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/Cannot write o.checkpoint.json.*--resume/s),
  });
  rmdirSync(box.path("o/checkpoint.json.yahtzee-sim-new"));
  await expectSameAsUnbroken(box);
});

test.each(["bench --agent greedy random --rules basic --review --per-game", "match --agent greedy random"])(
  "%s extends from 40 games to 100",
  { tags: ["slow"] },
  async (command) => {
    const box = sandbox();
    const { seed } = await box.json(`${command} --games 40 --out o`);
    await Promise.all([
      box.run(`${command} --games 100 --out o --resume`),
      box.run(`${command} --games 100 --out whole --seed ${seed}`),
    ]);
    expect(box.csvs("o")).toEqual(box.csvs("whole"));
    expect(box.csv("o/summary.csv")[0].games).toBe("100");
  },
);

test("the library saves a run, gives up its folder, and resumes it", { tags: ["slow"] }, async () => {
  const box = sandbox();
  const options = { agents: ["greedy", "random"], rules: "basic", perGame: true, out: box.path("o") };
  const stop = new AbortController();
  const stopped = await bench({ ...options, games: 900, signal: stop.signal, onProgress: () => stop.abort() });
  expect([stopped.complete, JSON.parse(box.read("o/result.json"))]).toEqual([false, stopped]);
  await expect(bench(options)).rejects.toThrow(/holds an earlier result/);
  await expect(bench({ ...options, resume: true, seed: "other" })).rejects.toThrow(/its seed is/);
  expect(await bench({ ...options, resume: true })).toMatchObject({ games: 900, complete: true, seed: stopped.seed });
  await bench({ ...options, games: 900, seed: stopped.seed, out: box.path("whole") });
  expect(box.csvs("o")).toEqual(box.csvs("whole"));
});

test("a different run is refused, with the difference named", { tags: ["slow"] }, async () => {
  const box = sandbox({ "bot.mjs": slowBot(0) });
  await box.run("bench --agent bot.mjs --games 10 --seed 7 --out o");
  const before = box.csvs("o");
  for (const [args, cause] of [
    ["bench --agent bot.mjs --seed 8", /seed is "7", not "8"/],
    ["bench --agent bot.mjs --rules basic", /rules are official.*not basic/],
    ["bench --agent greedy", /agents are bot, not greedy/],
    ["bench --agent bot.mjs --per-game", /without --per-game/],
    ["bench --agent bot.mjs --games 5", /already has 10 games/],
    ["match --agent bot.mjs greedy", /is a bench/],
  ]) {
    expectRefusal(await box.run(`${args} --out o --resume`), cause);
  }
  box.write("bot.mjs", slowBot(1));
  expectRefusal(await box.run("bench --agent bot.mjs --out o --resume"), /bot.mjs has changed/);
  box.write("o/checkpoint.json", box.read("o/checkpoint.json").replace('"deals":10', '"deals":9'));
  expectRefusal(await box.run("bench --agent bot.mjs --out o --resume"), /damaged/);
  expect(box.csvs("o")).toEqual(before);
});

test("an extension that fails keeps the result that it would wipe", { tags: ["slow"] }, async () => {
  const box = sandbox({ "bot.mjs": moduleBot('if (view.game === 15) throw new Error("late");') });
  await box.run("bench --agent bot.mjs random --games 10 --per-game --out o");
  const before = box.csvs("o");
  const { code, stderr } = await box.run("bench --agent bot.mjs random --games 20 --per-game --out o --resume");
  expect([code, stderr, box.csvs("o/before-failure")]).toEqual([1, expect.stringContaining("before-failure"), before]);
});
