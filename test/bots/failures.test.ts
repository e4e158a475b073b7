import { existsSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { BotProcess } from "../../build/bots/process.js";
import { bench, match } from "../../dist/index.js";
import { moduleBot, processBot, slowBot } from "../support/bots";
import { MAIN, sandbox, UNIX } from "../support/cli";

// Every game from 37 on would fail, and only the lowest may be reported.
const late = (fault) =>
  `if (view.game >= 37 && view.round === (view.game === 37 ? 9 : 1)) { console.error("last words"); ${fault} }`;

async function expectFailure(agent, kind, message, moveTimeout = 20) {
  const { agents, complete } = await bench({ agents: [agent, "greedy"], games: 150, seed: 7, threads: 2, moveTimeout });
  expect(agents[0].failure).toMatchObject({ kind, message: expect.stringMatching(message) });
  expect(agents[0]).not.toHaveProperty("mean");
  expect([complete, agents[1].distribution.reduce((all, { games }) => all + games, 0)]).toEqual([true, 150]);
  return agents[0].failure;
}

function expectPlace({ game, position, log, reproduce }) {
  expect({
    game,
    round: position.round,
    boxes: position.card.split(",").filter((box) => !box.includes("bonus")).length,
  }).toEqual({ game: 37, round: 9, boxes: 8 });
  expect(log).toContain("last words");
  expect(reproduce).toMatch(/^yahtzee-sim replay .* --seed 7 --game 37/);
}

describe("a module", () => {
  async function expectLateFailure(kind, fault, message) {
    const { path } = sandbox({ "bot.mjs": moduleBot(late(fault)) });
    expectPlace(await expectFailure(path("bot.mjs"), kind, message, kind === "timeout" ? 1 : 20));
  }

  test.each([
    ["throws", 'throw new RangeError("no idea");', /RangeError: no idea \(.*bot.mjs:\d+\)/],
    ["throws", 'return Promise.reject("nope");', /"nope"/],
    ["exits", "process.exit(0);", /exit code 0/],
    ["timeout", "return new Promise(() => {});", /within 1 s/],
    ["malformed-reply", "return;", /either/],
    ["illegal-move", 'return { score: "ones" };', /already filled/],
  ])("fails as %s on: %s", expectLateFailure);

  test.each([
    ["timeout", "for (;;);", /within 1 s/],
    ["out-of-memory", "for (const hoard = []; ; ) hoard.push(new Array(1e5).fill(0.5));", /512 MB/],
  ])("is stopped, and fails as %s, on: %s", { tags: ["slow"] }, expectLateFailure);

  test.each([
    ["export default (", /bot.ts:1/],
    ['import "./missing.js"; export default () => ({});', /missing/],
    ["export const bot = 1;", /default export must be a function/],
    ["export default () => 7;", /must return \{ decide/],
  ])("cannot load: %s", async (source, message) => {
    await expectFailure(sandbox({ "bot.ts": source }).path("bot.ts"), "cannot-load", message);
  });

  test("fails on a promise that it left rejected", async () => {
    const { path } = sandbox({ "bot.mjs": moduleBot('if (view.game === 3) Promise.reject(new Error("floating"));') });
    await expectFailure(path("bot.mjs"), "throws", /floating/);
  });

  test("is stopped at its time limit", { tags: ["slow"] }, async () => {
    const { path } = sandbox({ "slow.mjs": slowBot(200) });
    const { agents } = await bench({ agents: [path("slow.mjs"), "greedy"], games: 5000, timeLimit: 2, threads: 2 });
    expect([agents[0].failure.kind, agents[1].failure]).toEqual(["time-limit", undefined]);
  });

  test("does not get another bot blamed for its stray timer", async () => {
    const { path } = sandbox({
      "stray.mjs": moduleBot(
        'if (view.game === 3 && view.round === 1) setTimeout(() => { writeFileSync(fired, ""); throw new Error("stray"); }, 20);',
        'import { writeFileSync } from "node:fs"; const fired = new URL("fired", import.meta.url);',
      ),
      "patient.mjs": moduleBot(
        "if (view.round === 1 && view.rollsLeft === 2) return new Promise((done) => setTimeout(done, 10, { keep: [] }));",
      ),
    });
    const { agents } = await bench({ agents: [path("stray.mjs"), path("patient.mjs")], games: 30, threads: 1 });
    expect(agents[0].failure).toMatchObject({ kind: "throws", game: 3, position: { round: 1 } });
    expect([existsSync(path("fired")), agents[1].failure, agents[1].mean > 0]).toEqual([true, undefined, true]);
  });
});

describe("a process", () => {
  test.each([
    ["exits", "process.exit(3);", /code 3/],
    ["timeout", "for (;;);", /no answer/],
    ["out-of-memory", 'process.kill(process.pid, "SIGKILL");', /SIGKILL|137/],
    ["malformed-reply", 'console.log("debugging"); for (;;);', /not one line of JSON/],
    ["malformed-reply", "console.log('{\"actions\":[]}'); for (;;);", /gave 0 for 1/],
    ["oversized-reply", 'for (;;) try { fs.writeSync(1, "\\n".repeat(4096)); } catch {}', /without finishing/],
    ["illegal-move", "return { keep: [7] };", /faces from 1 to 6/],
  ])("fails as %s, and the view is found in its batch, on: %s", { tags: ["slow"] }, async (kind, fault, message) => {
    // Once the bot has had time to log, so that its last words cannot trail its answer.
    const pause = "Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 50);";
    const { path } = sandbox({ "bot.cjs": processBot(late(pause + fault)) });
    expectPlace(await expectFailure(`exec:node "${path("bot.cjs")}"`, kind, message, kind === "timeout" ? 1 : 20));
  });

  test("that hangs in its first batches does not get a time-out for each view", async () => {
    const path = sandbox({ "bot.cjs": 'process.stdin.once("data", () => console.log("first")).resume();' }).path(
      "bot.cjs",
    );
    const bot = new BotProcess(
      { name: "bot", kind: "exec", program: `node "${path}"`, files: [] },
      { moveTimeout: 0.2 },
    );
    const ask = () => bot.ask({ bytes: Buffer.from("views\n"), views: 10_000 });
    expect([await ask(), await ask()]).toMatchObject([{ line: "first" }, { fault: { kind: "timeout" } }]);
  });

  test("cannot load if there is no such program", async () => {
    await expectFailure("exec:no-such-program-here", "cannot-load", UNIX ? /code 127/ : /code (1|9009) /);
  });

  test("that fails only in batches is told so", { tags: ["slow"] }, async () => {
    const { path } = sandbox({ "bot.cjs": processBot("if (views.length > 1) process.exit(1);") });
    await expectFailure(`exec:node "${path("bot.cjs")}"`, "exits", /smaller "batchSize"/);
  });
});

test("the command reports a failure in full, saves the others, exits with 1, and its command fails the same way", {
  tags: ["slow"],
}, async () => {
  const box = sandbox({ "my bot.mjs": moduleBot(late('return { score: "ones" };')) });
  const { code, stdout, stderr } = await box.run([
    "bench",
    "--agent",
    "my bot.mjs",
    "greedy",
    ..."--games 100 --seed 7 --out o --per-game".split(" "),
  ]);
  expect([code, stdout]).toEqual([1, expect.stringMatching(/my bot +failed: illegal-move/)]);
  expect(stderr).toMatch(/failed in game 37.*already filled.*turn 9.*\{"score":"ones"\}.*last words/s);
  expect(box.csv("o/summary.csv")).toMatchObject([
    { status: "failed", mean: "" },
    { status: "complete", games: "100" },
  ]);
  expect(box.csv("o/games.csv").map(({ agent }) => agent)).toEqual(Array(100).fill("greedy"));
  const again = await box.launch("sh", ["-c", /Reproduce (.*)/.exec(stderr)[1].replace("yahtzee-sim", `node ${MAIN}`)])
    .done;
  expect([again.code, again.stderr]).toEqual([1, expect.stringMatching(/failed in game 37: illegal-move.*turn 9/s)]);
});

test("in a match, a failed agent's games count for nobody", { tags: ["slow"] }, async () => {
  const { path } = sandbox({ "bot.mjs": moduleBot('if (view.game === 20 && view.seat === 2) throw new Error("x");') });
  const options = { games: 200, seed: 7, threads: 2 };
  const [broken, clean] = [
    await match({ ...options, agents: ["greedy", path("bot.mjs"), "random"] }),
    await match({ ...options, agents: ["greedy", "random"] }),
  ];
  expect([broken.pairs, broken.agents[0].mean]).toEqual([clean.pairs, clean.agents[0].mean]);
  expect(broken.agents[1].failure.reproduce).toMatch(/--game 20 --against greedy --seat 2/);
});

test("a bot that seizes its thread between moves neither hangs the run nor gets another blamed", {
  tags: ["slow"],
}, async () => {
  const { path } = sandbox({
    "seize.mjs": moduleBot(
      "if (view.game === 1 && view.round === 13 && view.rollsLeft === 0) setTimeout(() => { for (;;); }, 5);",
    ),
    "bot.cjs": processBot(),
  });
  const { agents } = await bench({
    agents: [path("seize.mjs"), `exec:node "${path("bot.cjs")}"`],
    games: 5,
    threads: 1,
    moveTimeout: 1,
  });
  expect([agents[0].failure?.kind, agents[1].failure, agents[1].mean > 0]).toEqual(["timeout", undefined, true]);
});

test("in a match, a stray rejection is put down to the bot whose file it names", async () => {
  const { path } = sandbox({
    "patient.mjs": moduleBot(
      "if (view.rollsLeft === 2) return new Promise((done) => setTimeout(done, 5, { keep: [] }));",
    ),
    "stray.mjs": moduleBot('Promise.reject(new Error("stray"));'),
  });
  const { agents } = await match({ agents: [path("patient.mjs"), path("stray.mjs")], games: 2, threads: 1 });
  expect(agents.map(({ failure }) => failure?.kind)).toEqual([undefined, "throws"]);
});

test("a time limit counts the last games, and stops built-in agents without harm to the run", {
  tags: ["slow"],
}, async () => {
  const { path } = sandbox({ "slow.mjs": slowBot(700) });
  const slow = await bench({ agents: [path("slow.mjs")], games: 2, threads: 2, timeLimit: 1 });
  const many = await bench({ agents: Array(6).fill("greedy"), games: 1e9, threads: 1, timeLimit: 0.1 });
  expect([...slow.agents, ...many.agents].map(({ failure }) => failure.kind)).toEqual(Array(7).fill("time-limit"));
});

test("a process is charged neither for starting nor for a suspension of the whole run", {
  tags: ["slow"],
}, async () => {
  const sleep = (milliseconds) => `Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ${milliseconds});`;
  // The bot itself stops the run for longer than the time-out, and answers just after it goes on.
  const suspend = `if (view.round === 2 && view.rollsLeft === 2) { const run = Number(fs.readFileSync("pid", "utf8"));
    process.kill(run, "SIGSTOP"); ${sleep(1500)} process.kill(run, "SIGCONT"); ${sleep(100)} fs.writeFileSync("suspended", ""); }`;
  const [starter, stopper] = [
    sandbox({ "bot.cjs": processBot("", sleep(1500)) }),
    sandbox({ "bot.cjs": processBot(suspend) }),
  ];
  const start = (box, limit) => box.start(["bench", "--agent", "exec:node bot.cjs", "--games", "1", limit, "1"]);
  const runs = [start(starter, "--time-limit"), start(stopper, "--move-timeout")];
  stopper.write("pid", String(runs[1].child.pid));
  expect(await Promise.all(runs.map(({ done }) => done))).toMatchObject([{ code: 0 }, { code: 0 }]);
  expect(existsSync(stopper.path("suspended"))).toBe(true);
});
