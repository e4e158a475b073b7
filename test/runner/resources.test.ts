import { readdirSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { describe, expect, test } from "vitest";
import { moduleBot, processBot, slowBot } from "../support/bots";
import { expectRefusal, MAIN, ROOT, sandbox, until } from "../support/cli";

const RUN = "bench --agent greedy --games 9 --seed 1";
const limited = (box, limit, args, env) =>
  box.launch("sh", ["-c", `ulimit ${limit}; exec "${process.execPath}" "${MAIN}" ${args}`], env).done;

test("--force leaves a user's own files alone, and refuses to replace one", async () => {
  const box = sandbox({ "o/games.csv": "my,own\n" });
  expect((await box.run(`${RUN} --out o --force`)).code).toBe(0);
  expectRefusal(await box.run(`${RUN} --out o --force --per-game`), /games.csv is no file of an earlier run/);
  expect(box.read("o/games.csv")).toBe("my,own\n");
});

describe.runIf(process.platform === "linux")("under the system's limits", () => {
  test("with no room for a file, nothing is half done and no useless --resume is offered", async () => {
    const box = sandbox();
    await box.run(`${RUN} --out o`);
    const files = () => readdirSync(box.path("o")).map((name) => [name, box.read(`o/${name}`)]);
    const before = files();
    expect(before.map(([name]) => name)).toContain("result.json");
    const [forced, init] = await Promise.all([
      limited(box, "-f 0", `${RUN}2 --out o --force`),
      limited(box, "-f 0", "init mine"),
    ]);
    expect([forced.code, forced.stderr, files()]).toEqual([
      1,
      expect.stringMatching(/Cannot write.*too large.\n$/),
      before,
    ]);
    expect([init.code, init.stderr, readdirSync(box.path("mine"))]).toEqual([
      2,
      expect.stringMatching(/Cannot write mine.*too large/),
      [],
    ]);
  });

  test("too few addresses names the flag that helps", { tags: ["slow"] }, async () => {
    const box = sandbox({ "bot.mjs": moduleBot() });
    const run = (env) => limited(box, "-v 8388608", "bench --agent bot.mjs optimal --games 9 --threads 1", env);
    const { code, stderr } = await run();
    expect([code, stderr]).toEqual([1, expect.stringContaining("NODE_OPTIONS=--disable-wasm-trap-handler")]);
    expect((await run({ NODE_OPTIONS: "--disable-wasm-trap-handler" })).code).toBe(0);
  });

  test("too few open files is a plain message, and no bot's fault", { tags: ["slow"] }, async () => {
    const box = sandbox({ "bot.cjs": processBot() });
    const agents = [..."abcd"].map((name) => `"${name}=exec:node bot.cjs"`).join(" ");
    const { code, stderr } = await limited(box, "-n 64", `bench --agent ${agents} --games 1e6 --threads 8`);
    expect([code, stderr]).toEqual([1, expect.stringMatching(/^yahtzee-sim: .*too many files are open.*ulimit -n/)]);
  });

  test("a run that writes to no terminal goes on after a hang-up", { tags: ["slow"] }, async () => {
    const box = sandbox({ "bot.mjs": moduleBot('console.log("playing");') });
    const running = box.start("bench --agent bot.mjs --games 300 --threads 1");
    await until(() => running.stderr.includes("playing"));
    running.child.kill("SIGHUP");
    expect((await running.done).code).toBe(0);
  });
});

test("runs in a loop give their memory back", { tags: ["slow"] }, async () => {
  const script = `import { bench } from "${pathToFileURL(ROOT)}/dist/index.js";
    for (let run = 0; run < 12; run++) await bench({ agents: ["heuristic:chance=" + run], games: 40000, threads: 2 });
    console.log(process.memoryUsage.rss() >> 20);`;
  const { stdout } = await sandbox({ "loop.mjs": script }).launch(process.execPath, ["loop.mjs"]).done;
  // Each run stores about 70 MB of plans.
  expect(Number.parseInt(stdout, 10)).toBeLessThan(400);
});

test("a time limit gives the bot's pace, the limit that it needs, and a command with no other bot", async () => {
  const box = sandbox({ "slow.mjs": slowBot(20) });
  const { agents } = await box.json("match --agent slow.mjs greedy random --games 100 --time-limit 0.5 --seed 1");
  const { message, reproduce } = agents[0].failure;
  expect(message).toMatch(/at \d+ ms a game. Its 200 games would need --time-limit \d+/);
  expect(Number(/limit (\d+)/.exec(message)[1])).toBeGreaterThan(200 * 0.02);
  expect(reproduce).toBe("yahtzee-sim match --agent slow.mjs greedy --games 200 --seed 1 --time-limit 0.5");
});

test.each([
  "bench --agent ./stuck.mjs --games 2",
  "match --agent ./stuck.mjs ./other.mjs --games 2",
  "tune --agent ./stuck.mjs:risk=1 --games 5000",
])("Ctrl-C in the last task of %s is not taken for a crash and tried again", { tags: ["slow"] }, async (args) => {
  const box = sandbox({ "stuck.mjs": moduleBot(`console.log("thinking"); for (;;);`), "other.mjs": moduleBot() });
  const running = box.start(`${args} --move-timeout 600 --threads 2 --seed 1`);
  await until(() => running.stderr.includes("thinking"));
  running.child.kill("SIGINT");
  expect((await running.done).code).toBe(130);
});
