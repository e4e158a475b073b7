// Whatever stops a run, its resume gives the CSVs of an unbroken run, and buys again only what was in flight.
import { existsSync, rmSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { moduleBot } from "../support/bots";
import { KILLED, sandbox } from "../support/cli";
import { COSTLY_BOTS, gamesGoneBack } from "../support/costly-bots";

const KINDS = {
  "a module": (params) => [`./at-once.mjs:${params}`],
  "a module that waits": (params) => [`./waiting.mjs:${params}`],
  "a program": (params) => [`exec[${params}]:node program.cjs`],
  "two modules that must play apart": (params) => [`./at-once.mjs:${params}`, `./meddling.mjs:who=other`],
};
const FLAGS = ["--forgive", "--review", "--per-game", "--per-move", "--batch-size=3", "--threads=1"];

const RUNS = fc.record({
  kind: fc.constantFrom(...Object.keys(KINDS)),
  seats: fc.integer({ min: 1, max: 4 }),
  company: fc.constantFrom("greedy", "random", undefined),
  flags: fc.subarray(FLAGS),
  force: fc.boolean(),
  stops: fc.array(fc.tuple(fc.constantFrom("outage", "SIGKILL", "SIGINT"), fc.integer({ min: 0, max: 30 })), {
    minLength: 1,
    maxLength: 3,
  }),
});

async function endsAsUnbroken({ kind, seats, company, flags, force, stops }) {
  const box = sandbox(COSTLY_BOTS);
  const bots = KINDS[kind](`who=one,slips=${Number(flags.includes("--forgive"))}`);
  const agents = [...bots, ...(company || seats > 1 ? [company ?? "optimal"] : [])];
  const table = seats > 1 ? ["match", `--seats=${Math.max(seats, agents.length)}`] : ["bench"];
  const command = [...table, "--agent", ...agents, ...flags, ..."--games 12 --seed 7 --rules small.json".split(" ")];
  if (force) await box.run("bench --agent random --games 2 --rules small.json --out o");
  const whole = box.runApart([...command, "--out", "whole"], { env: { QUICK: "1" } });
  for (const [at, [how, more]] of stops.entries()) {
    const running = box.start([...command, "--out", "o", ...(at > 0 ? ["--resume"] : force ? ["--force"] : [])]);
    box.write(
      "stop",
      JSON.stringify({ how, pid: running.child.pid, after: box.read("asked").split("\n").length + more }),
    );
    expect((await running.done).code).toBe({ outage: 1, SIGKILL: KILLED, SIGINT: 130 }[how]);
  }
  rmSync(box.path("stop"));
  const [resumed] = await Promise.all([box.runApart([...command, "--out", "o", "--resume"]), whole]);
  expect(resumed).toMatchObject({ code: 0 });
  expect(box.csvs("o")).toEqual(box.csvs("whole"));
  expect([gamesGoneBack(box), existsSync(box.path("o/checkpoint.pending"))]).toEqual([[], false]);
}

test("a run that fails and is then killed ends as an unbroken one, and asks nothing twice", () => {
  const stops = [
    ["outage", 4],
    ["SIGKILL", 4],
  ];
  return endsAsUnbroken({ kind: "a module that waits", seats: 1, flags: ["--per-move", "--batch-size=3"], stops });
});

const property = (seed, numRuns) => () =>
  fc.assert(fc.asyncProperty(RUNS, endsAsUnbroken), { seed, numRuns, endOnFailure: true });

test("so does any run, whatever stops it", { tags: ["slow"] }, property(1, 2));
test("and so do many more", { tags: ["slow"] }, property(2, 30));

describe("a failed agent", () => {
  const ILL = moduleBot(
    'if (view.game === 40 && fs.existsSync("ill")) throw new Error(fs.readFileSync("ill", "utf8"));',
    'import fs from "node:fs";',
  );
  const command =
    "bench --agent bot.mjs greedy --rules small.json --seed 7 --games 90 --per-game --per-move --threads 1";

  test("is tried again by each resume, from before its failure", async () => {
    const box = sandbox({ ...COSTLY_BOTS, "bot.mjs": ILL, ill: "Monday" });
    await box.run(`${command} --out o`);
    expect(JSON.parse(box.read("o/checkpoint.json")).run.tally.beforeFailure.deals).toBeGreaterThan(0);
    box.write("ill", "Tuesday");
    expect(await box.run(`${command} --out o --resume`)).toMatchObject({
      stdout: expect.stringMatching(/^Games {2}90$/m),
      stderr: expect.stringContaining("Tuesday"),
    });
    rmSync(box.path("ill"));
    expect((await box.json(`${command} --out o --resume`)).agents[0].earlierFailures).toEqual({ throws: 1 });
    await box.run(`${command} --out whole`);
    expect(box.csvs("o")).toEqual(box.csvs("whole"));
  });

  test("is asked again although it had finished no game, and no parameter seems unread", async () => {
    const box = sandbox({ ...COSTLY_BOTS, stop: '{"how":"outage","after":3}' });
    const line = "bench --agent waiting.mjs:who=a greedy --rules small.json --games 2 --out o";
    expect((await box.run(line)).code).toBe(1);
    rmSync(box.path("stop"));
    const { complete, warnings } = await box.json(`${line} --resume`);
    expect([complete, String(warnings).includes("never read")]).toEqual([true, false]);
  });
});

describe("a slow bot that holds something from move to move", () => {
  const stopping = `await new Promise((resolve) => setTimeout(resolve, 12));
    if (view.game === 2 && view.round === 3 && fs.existsSync("outage")) throw new Error("no quota");`;

  test.each([
    [
      "a count",
      "() => { let moves = 0; return",
      "view.rollsLeft ? { keep: view.dice.slice(moves++ % 5) } : view.open[0]",
    ],
    [
      "its random stream",
      "({ random }) => { return",
      "view.rollsLeft ? { keep: view.dice.slice(5 * random()) } : view.open[0]",
    ],
    ["its own card, in a global", "() => { return", "(left = view.round === 1 ? [...BOXES] : left).pop()"],
  ])("resumes with %s", async (_, factory, answer) => {
    const bot = `import fs from "node:fs"; const BOXES = ["sixes", "full-house", "chance"]; let left = [...BOXES];
      export default ${factory} { async decide(view) { ${stopping} return ${answer}; } }; };`;
    const box = sandbox({ ...COSTLY_BOTS, "bot.mjs": bot, outage: "" });
    const command = "bench --agent bot.mjs --rules small.json --seed 7 --games 3 --per-move --threads 1";
    expect((await box.run(`${command} --out o`)).code).toBe(1);
    rmSync(box.path("outage"));
    await Promise.all([box.run(`${command} --out o --resume`), box.run(`${command} --out whole`)]);
    expect(box.csvs("o")).toEqual(box.csvs("whole"));
  });
});
