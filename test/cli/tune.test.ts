import { expect, test } from "vitest";
import { moduleBot, processBot } from "../support/bots";
import { expectRefusal, sandbox, until } from "../support/cli";

const CHANCE = '{ "extends": "basic", "boxes": ["chance"], "rolls": 2 }';
/** With one reroll for Chance alone, it is best to keep the dice above 3.5, which averages 21.25. */
const KEEP_ABOVE = (params) =>
  `if (view.rollsLeft > 0) return { keep: view.dice.filter((face) => face > ${params}.least) };`;
const FILES = {
  "chance.json": CHANCE,
  "three.json": '{ "extends": "basic", "boxes": ["ones", "sixes", "chance"] }',
  "bot.mjs": moduleBot(KEEP_ABOVE("setup.params")),
  "bot.cjs": processBot(KEEP_ABOVE("params"), "let params;")
    .replace("const { views } =", "let views; ({ views, params } =")
    .replace("JSON.parse(line);", "JSON.parse(line));"),
  "value.mjs":
    'export const value = ({ open }, { params }) => (open.includes("chance") ? params.chance : 0) + (open.includes("sixes") ? 10 : 0);',
  "fragile.mjs": moduleBot(`if (setup.params.least > 4.5) throw new Error("too high"); ${KEEP_ABOVE("setup.params")}`),
};
const tune = (agent, more) => ["tune", "--agent", agent, "--seed", "1", ...more.split(" ")];

test.each(["./bot.mjs:least=1", "exec[least=1]:node bot.cjs"])(
  "%s is tuned to the known best, and can be pasted",
  { tags: ["slow"] },
  async (agent) => {
    const box = sandbox(FILES);
    const { best, confirmation, games, history } = await box.json(
      tune(agent, "--param least=0..6 --rules chance.json --games 8000 --out o"),
    );
    expect(Math.floor(best.params.least)).toBe(3);
    // Keeping all but ones averages 5 × 47/12.
    expect(confirmation.ci95[0]).toBeLessThan(21.25 - 235 / 12 + 0.05);
    expect(confirmation.ci95[1]).toBeGreaterThan(21.25 - 235 / 12 - 0.05);
    expect([games <= 8000, box.csv("o/history.csv").length]).toEqual([true, history.length]);
    expect(box.read("o/report.html")).toContain("least, by round");
    const again = [
      "bench",
      "--agent",
      best.agent,
      agent,
      ..."--rules chance.json --seed 1 --games 400 --review".split(" "),
    ];
    expect((await box.json(again)).comparisons[0].difference).toBeCloseTo(confirmation.difference, 9);
  },
);

test.each(["heuristic:chance=0,sixes=0", "./value.mjs:chance=5"])(
  "%s gains, alike on any number of threads",
  { tags: ["slow"] },
  async (agent) => {
    const box = sandbox(FILES);
    const [one, three] = await Promise.all(
      [1, 3].map((threads) =>
        box.json(tune(agent, `--param chance=0..40 --rules three.json --games 12000 --threads ${threads}`)),
      ),
    );
    expect({ ...one, seconds: 0 }).toEqual({ ...three, seconds: 0 });
    const { agents } = await box.json(["exact", "--agent", one.best.agent, agent, "--rules", "three.json"]);
    expect(one.confirmation.difference).toBeGreaterThan(0.2);
    expect(agents[0].mean - agents[1].mean).toBeCloseTo(one.confirmation.difference, 0);
  },
);

test("it says when a parameter changes nothing, ends at its bound, or makes the bot fail", {
  tags: ["slow"],
}, async () => {
  const box = sandbox(FILES);
  const run = (agent, more) => box.run(tune(agent, `--rules chance.json --games 8000 ${more}`));
  const [bound, fragile, idle, broken] = await Promise.all([
    run("./bot.mjs:least=1,unused=2", "--param least=0..2:int unused"),
    run("./fragile.mjs:least=1", "--param least=0..6"),
    run("./bot.mjs:least=1", "--param lest=0..6"),
    run("./fragile.mjs:least=5", "--threads 1"),
  ]);
  expect(bound).toMatchObject({ code: 0, stdout: expect.stringContaining('--agent "./bot.mjs:least=2,unused=2"') });
  expect(bound.stderr).toMatch(/unused changed nothing.*least ended at its bound of 2/s);
  expect(fragile).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/least=3.*\n/),
    stderr: expect.stringMatching(/made the bot fail.*too high.*replay/s),
  });
  expect(idle.stdout).toContain("nothing to tune");
  expect(broken).toMatchObject({ code: 1, stderr: expect.stringContaining("too high") });
});

test("Ctrl-C keeps the best so far", { tags: ["slow"] }, async () => {
  const box = sandbox({
    ...FILES,
    "loud.mjs": moduleBot(`if (view.game === 60000) console.log("far enough"); ${KEEP_ABOVE("setup.params")}`),
  });
  const running = box.start(tune("./loud.mjs:least=1", "--rules chance.json --games 1e6 --out o"));
  await until(() => running.stderr.includes("far enough"));
  running.child.kill("SIGINT");
  expect(await running.done).toMatchObject({ code: 130, stdout: expect.stringContaining("--agent ./loud.mjs:least=") });
  const { complete, confirmation, history } = JSON.parse(box.read("o/result.json"));
  expect([complete, confirmation, history.length > 0]).toEqual([false, null, true]);
});

test.each([
  ["greedy", "--games 9000", /nothing to tune/],
  ["./bot.mjs", "--games 9000", /Say what to tune/],
  ["./bot.mjs", "--param least=5..1", /low end/],
  ["./bot.mjs", "--param least=1-5", /KEY=LOW..HIGH/],
  ["heuristic", "--param chanse=0..5", /Did you mean "chance"/],
  ["heuristic", "--param spread=0..1", /from 0.001/],
  ["heuristic", "--games 100", /at least --games \d+/],
])("tuning %s with %s is refused", async (agent, more, cause) => {
  expectRefusal(await sandbox(FILES).run(tune(agent, more)), cause);
});

test("heuristic climbs from flat pars to 253", { tags: ["slow"] }, async () => {
  const box = sandbox();
  const pars = (await box.json("list rules")).rules[0].boxes.map((name) => `${name}=15`);
  const { best } = await box.json(tune(`heuristic:${pars}`, "--out o"));
  expect((await box.json(["exact", "--agent", best.agent])).agents[0].mean).toBeGreaterThan(253);
});

test("a parameter that matters only inside its range is still searched", { tags: ["slow"] }, async () => {
  const inside =
    "const { k } = setup.params; if (view.rollsLeft > 0 && k > 2 && k < 8) return { keep: view.dice.filter((face) => face > 3) };";
  const box = sandbox({ ...FILES, "inside.mjs": moduleBot(inside) });
  const { best, games } = await box.json(tune("./inside.mjs:k=1", "--param k=0..10 --rules chance.json --games 4000"));
  expect([best.params.k > 2, best.params.k < 8, games <= 4000]).toEqual([true, true, true]);
});

test("the winner is tested against the bot as it was named, unless that cannot play", async () => {
  const box = sandbox({ ...FILES, "usual.mjs": moduleBot(KEEP_ABOVE("({ least: 3, ...setup.params })")) });
  const [usual, needy] = [
    await box.json(tune("./usual.mjs", "--param least=0..5:int --rules chance.json --games 4000 --threads 1")),
    await box.json(tune("./value.mjs", "--param chance=0..40 --rules three.json --games 1000 --threads 1")),
  ];
  expect(usual).toMatchObject({
    start: { agent: "./usual.mjs" },
    best: { params: { least: 3 } },
    confirmation: { verdict: "played identically" },
  });
  expect(needy).toMatchObject({
    start: { agent: "./value.mjs:chance=20" },
    warnings: expect.arrayContaining([expect.stringMatching(/cannot play without chance/)]),
  });
});

test("a range is searched although the start lies far outside it", async () => {
  const { best } = await sandbox(FILES).json(
    tune("./bot.mjs:least=100", "--param least=0..6 --rules chance.json --games 4000 --threads 1"),
  );
  expect(Math.floor(best.params.least)).toBe(3);
});

test("--against finds the appetite for risk that wins most, which costs points", async () => {
  // The bot keeps a die above `least` when it is behind. Seat 2 knows what it must beat.
  const behind = "(view.opponents[0]?.total > 24 ? setup.params.least : 3.5)";
  const box = sandbox({
    "chance.json": CHANCE,
    "bot.mjs": moduleBot(`if (view.rollsLeft > 0) return { keep: view.dice.filter((face) => face > ${behind}) };`),
  });
  const line = "--param least=0..6 --against optimal --rules chance.json --games 12000";
  const { best, confirmation } = await box.json(tune("./bot.mjs:least=0", line));
  expect([Math.floor(best.params.least), confirmation.better]).toEqual([4, "best"]);
});

test("the printed command has the limits that the search ran with", async () => {
  const limits = "--move-timeout 60 --batch-size 4";
  const box = sandbox({ "small.json": '{ "extends": "basic", "boxes": ["sixes", "chance"] }' });
  const { command } = await box.json(
    `tune --agent heuristic --param chance=0..30 --rules small.json --games 3000 ${limits}`,
  );
  expect(command).toContain(limits);
});
