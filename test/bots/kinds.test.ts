import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { bench, match } from "../../dist/index.js";
import { moduleBot, processBot } from "../support/bots";
import { example, has, sandbox, until } from "../support/cli";

const play = async (agents, more = {}) => (await bench({ agents, games: 200, seed: 7, threads: 2, ...more })).agents;

describe("a module", () => {
  test("runs as TypeScript, with its own files and the library, and is marked if it used the solver", {
    tags: ["slow"],
  }, async () => {
    const { path } = sandbox({
      "pick.ts":
        'import { greedy, optimal } from "yahtzee-sim"; enum Kind { Best = 1 }\nexport const pick = (kind: number) => (kind === Kind.Best ? optimal : greedy);',
      "bot.ts": 'import { pick } from "./pick.js"; export default (setup: any) => pick(setup.params.kind)(setup);',
    });
    // The solve takes longer than this time-out, and must not be charged to the move.
    const [best, plain, ...builtIn] = await play(
      [`${path("bot.ts")}:kind=1`, `${path("bot.ts")}:kind=0`, "optimal", "greedy"],
      { rules: "sixteen-box", moveTimeout: 0.4 },
    );
    expect([best, plain].map(({ name, usedSolver, failure }) => [name, usedSolver, failure])).toEqual([
      ["bot:kind=1", true, undefined],
      ["bot:kind=0", false, undefined],
    ]);
    expect([best.distribution, plain.distribution]).toEqual(builtIn.map(({ distribution }) => distribution));
  });

  test("cannot change the game through its view or its random, and may be asynchronous or a process", {
    tags: ["slow"],
  }, async () => {
    const vandal = `export default ({ random, params }) => ({ async decide(view) {
      const action = view.rollsLeft > 0 ? { keep: view.dice.filter((face) => face === 6) } : { score: view.choices[0].category };
      random(); view.dice.fill(6); view.choices[0].points = 999; view.open.length = 0; view.card.chance = 99; view.total = 5; params.x = 1;
      return action;
    } });`;
    const { path } = sandbox({ "a/bot.mjs": moduleBot(), "b/bot.js": vandal, "c.cjs": processBot() });
    const [clean, ...others] = await play([path("a/bot.mjs"), path("b/bot.js"), `exec:node "${path("c.cjs")}"`]);
    expect(clean.mean).toBeGreaterThan(20);
    for (const { distribution } of others) expect(distribution).toEqual(clean.distribution);
  });

  test("gets a short name of its own", { tags: ["slow"] }, async () => {
    const { path } = sandbox({ "ann/bot.mjs": moduleBot(), "bo/bot.mjs": moduleBot(), "cy.mjs": moduleBot() });
    const agents = await play(
      [path("ann/bot.mjs"), path("bo/bot.mjs"), path("cy.mjs"), path("cy.mjs"), `mine=${path("cy.mjs")}`],
      { games: 1 },
    );
    expect(agents.map(({ name }) => name)).toEqual(["ann/bot", "bo/bot", "cy", "cy#2", "mine"]);
  });

  test("prints to stderr, within a limit, and never into --json", async () => {
    const { runApart } = sandbox({
      "bot.mjs": moduleBot(
        'console.log("thinking \\u001b[2J"); process.stdout.write("x".repeat(500));',
        'import { writeSync } from "node:fs"; writeSync(1, "raw");',
      ),
    });
    const { stdout, stderr } = await runApart("bench --agent bot.mjs --games 200 --threads 1 --json");
    expect(JSON.parse(stdout).complete).toBe(true);
    expect(stderr).toContain("thinking \ufffd[2J");
    expect(stderr.length).toBeLessThan(70_000);
  });
});

describe("a process", () => {
  test("starts once a thread, gets batches that grow to the limit, and is told to stop", async () => {
    const top =
      'const sizes = new Set(), ids = new Map(); process.stdin.on("end", () => fs.appendFileSync(__dirname + "/log", JSON.stringify({ sizes: [...sizes], ids: [...ids] }) + "\\n"));';
    const { path, read } = sandbox({
      "bot.cjs": processBot("sizes.add(views.length); ids.set(view.id, view.agentSeed);", top),
    });
    await play([`exec:node "${path("bot.cjs")}"`], { threads: 1, batchSize: 16, games: 300 });
    const [{ sizes, ids }, ...others] = read("log")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    expect([others, sizes[0], Math.max(...sizes)]).toEqual([[], 1, 16]);
    expect(new Set(ids.map(([, seed]) => seed)).size).toBe(300);
  });

  test("gets the very views that a module gets", { tags: ["slow"] }, async () => {
    const record = 'fs.appendFileSync(log, JSON.stringify(view) + "\\n");';
    const { path, read } = sandbox({
      "bot.mjs": moduleBot(record, 'import fs from "node:fs"; const log = new URL("module.log", import.meta.url);'),
      "bot.cjs": processBot(record, 'const log = __dirname + "/process.log";'),
    });
    for (const agent of [path("bot.mjs"), `exec:node "${path("bot.cjs")}"`]) {
      await match({ agents: [agent, "random"], games: 40, seed: 7, threads: 1 });
    }
    const order = ({ game, seat, round, rollsLeft }) => ((game * 2 + seat) * 16 + round) * 3 - rollsLeft;
    const views = (log) =>
      read(log)
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line))
        .sort((a, b) => order(a) - order(b));
    expect(views("process.log").map(({ id, agentSeed, ...view }) => view)).toEqual(views("module.log"));
    expect(views("module.log")).toHaveLength(40 * 39);
  });

  test("is not held up by a flood on stderr", async () => {
    const { runApart } = sandbox({ "bot.cjs": processBot('console.error("y".repeat(5000));') });
    const { code, stderr } = await runApart([
      "bench",
      "--agent",
      "exec:node bot.cjs",
      "--games",
      "50",
      "--threads",
      "1",
    ]);
    expect([code, stderr.length < 70_000]).toEqual([0, true]);
  });

  test.runIf(process.platform === "linux").each([
    ["SIGINT", 130],
    ["SIGQUIT", 131],
  ])("is killed, with its children, when the run gets %s", async (signal, code) => {
    const box = sandbox({ pid: "" });
    const running = box.start(["bench", "--agent", "exec:sleep 100 & echo $! > pid; wait", "--threads", "1"]);
    const pid = (await until(() => box.read("pid"))).trim();
    const state = () => {
      try {
        return readFileSync(`/proc/${pid}/stat`, "utf8").split(" ")[2];
      } catch {
        return "Z";
      }
    };
    expect(state()).not.toBe("Z");
    running.child.kill(signal);
    expect((await running.done).code).toBe(code);
    await until(() => state() === "Z");
  });
});

describe("the examples", () => {
  test("play as well as they claim", { tags: ["slow"] }, async () => {
    const [starter, par] = await play([example("starter.ts"), example("par-bot.ts")], { games: 1000 });
    const [rollout] = await play([`${example("rollout.ts")}:samples=10`], { games: 20 });
    expect([starter.mean > 185, par.mean > 240, rollout.mean > 170]).toEqual([true, true, true]);
  });

  test.runIf(has("python3"))("give the same starter in Python", { tags: ["slow"] }, async () => {
    const [typescript, python] = await play([example("starter.ts"), example("starter.py")]);
    expect(python.distribution).toEqual(typescript.distribution);
    expect(python.mean).toBeGreaterThan(180);
  });
});
