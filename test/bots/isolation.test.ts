import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { bench, match } from "../../dist/index.js";
import { moduleBot } from "../support/bots";
import { sandbox, until } from "../support/cli";

const RICHEST = "choices.reduce((a, b) => (b.points > a.points ? b : a))";
const scoring = (pick, top = "", setUp = "") =>
  `${top}\nexport default ({ params }) => { ${setUp}; return { decide: ({ choices }) => ({ score: ${pick}.category }) }; };`;
const at = (game, fault) =>
  moduleBot(`if (view.game === ${game} && view.round === 3 && view.rollsLeft === 1) { ${fault} }`);

const FILES = {
  "plain.mjs": moduleBot(),
  "shelf.mjs": "export const shelf = {};",
  "sign.mjs": scoring(
    "choices.reduce((a, b) => (shelf.sign * b.points > shelf.sign * a.points ? b : a))",
    'import { shelf } from "./shelf.mjs";',
    "shelf.sign = params.sign",
  ),
  "best-a.mjs": scoring(
    "choices.best()",
    `Array.prototype.best = function () { const choices = this; return ${RICHEST}; };`,
  ),
  "best-b.mjs": scoring("choices.best()", "Array.prototype.best = function () { return this[0]; };"),
  "object.mjs": scoring("choices[0]", "Object.prototype.helper = () => 1;"),
  "counter.ts": scoring("choices[games % choices.length]", "let games: number = 0;", "games++"),
  "hoard.mjs": at(20, "for (const all = []; ; ) all.push(all.length / 2);"),
  "huge.mjs": at(20, '"x".repeat(5e8).split("");'),
  "rejects.mjs": at(50, 'Promise.reject(new Error("late"));'),
  "timer.mjs": at(60, 'setTimeout(() => { throw new Error("later"); }, 30);'),
  "exits.mjs": at(70, "process.exit(3);"),
  "abort.mjs": at(70, 'process.kill(process.pid, "SIGABRT");'),
};
const box = sandbox(FILES);

/** What each bot does alone, in the order of the list: its failure's kind and game, or nothing. */
const BOTS = {
  "plain.mjs": [],
  "sign.mjs:sign=1": [],
  "sign.mjs:sign=-1": [],
  "best-a.mjs": [],
  "best-b.mjs": [],
  "object.mjs": [],
  "huge.mjs": ["out-of-memory", null],
  "rejects.mjs": ["throws", 50],
  "timer.mjs": ["throws", 60],
  "exits.mjs": ["exits", 70],
};

/** Each bot's rows of games.csv, and its failure. */
async function outcomes(bots, threads) {
  const folder = sandbox();
  const options = { games: 150, seed: 1, threads, moveTimeout: 100, perGame: true, out: folder.dir };
  const { agents, games } = await bench({ ...options, agents: bots.map(box.path) });
  const rows = games > 0 ? folder.csv("games.csv") : [];
  return agents.map(({ name, failure }) => ({
    rows: rows.filter(({ agent }) => agent === name),
    failure: failure ? [failure.kind, failure.game, failure.message, failure.position] : [],
  }));
}

async function expectSameAsAlone(expected, companies) {
  const alone = {};
  for (const [bot, failure] of Object.entries(expected)) {
    [alone[bot]] = await outcomes([bot], 1);
    expect([bot, alone[bot].failure.slice(0, 2), alone[bot].rows.length]).toEqual([
      bot,
      failure,
      failure.length > 0 ? 0 : 150,
    ]);
  }
  for (const [bots, threads] of companies) expect(await outcomes(bots, threads)).toEqual(bots.map((bot) => alone[bot]));
}

const shuffled = (bots, size, count) =>
  fc.sample(fc.shuffledSubarray(Object.keys(bots), { minLength: size, maxLength: size }), { seed: 13, numRuns: count });

test("each bot's rows and failure are those of its run alone, in a crowd on several threads", {
  tags: ["slow"],
}, async () => {
  await expectSameAsAlone(BOTS, [[shuffled(BOTS, 10, 1)[0], 3]]);
});

test("and so in any company, on one thread and on several", { tags: ["slow"] }, async () => {
  const all = { ...BOTS, "hoard.mjs": ["out-of-memory", null], "abort.mjs": ["exits", null] };
  const companies = [...shuffled(all, 4, 6), ...shuffled(all, 12, 2)];
  await expectSameAsAlone(
    all,
    companies.map((bots, place) => [bots, place % 2 ? 4 : 1]),
  );
});

test("on one thread, even a bot that remembers earlier games plays as it does alone", { tags: ["slow"] }, async () => {
  const good = Object.keys(BOTS).slice(0, 6);
  const [alone] = await outcomes(["counter.ts"], 1);
  for (const others of [good, good.slice(0, 2)])
    expect((await outcomes([...others, "counter.ts"], 1)).at(-1)).toEqual(alone);
});

describe("in a match", () => {
  const play = (...bots) => match({ agents: bots.map(box.path), games: 200, seed: 1, threads: 1, moveTimeout: 100 });

  test("each agent has its own instance of its module and of what that imports", async () => {
    const copy = sandbox(FILES);
    const apart = await match({
      agents: [box.path("sign.mjs:sign=1"), copy.path("sign.mjs:sign=-1")],
      games: 200,
      seed: 1,
    });
    const { agents, warnings } = await play("sign.mjs:sign=1", "sign.mjs:sign=-1");
    expect([agents.map(({ mean }) => mean), warnings]).toEqual([apart.agents.map(({ mean }) => mean), undefined]);
    expect(agents[0].mean - agents[1].mean).toBeGreaterThan(80);
  });

  const means = ({ agents }) => agents.map(({ failure, mean }) => failure?.message ?? mean);
  const BY_SIGN = "choices.reduce((a, b) => (SIGN * b.points > SIGN * a.points ? b : a))";

  async function expectApart(place) {
    const code = `module.exports = ({ params }) => { ${place} = params.sign;
      return { decide: ({ choices }) => ({ score: ${BY_SIGN.replaceAll("SIGN", place)}.category }) }; };`;
    const { path } = sandbox({ "sloppy.cjs": code });
    const options = { games: 10, seed: 1, threads: 1, rules: "basic" };
    const tidy = await match({ ...options, agents: ["sign.mjs:sign=1", "sign.mjs:sign=-1"].map(box.path) });
    const sloppy = await match({ ...options, agents: ["sloppy.cjs:sign=1", "sloppy.cjs:sign=-1"].map(path) });
    expect([means(sloppy), sloppy.warnings]).toEqual([means(tidy), [expect.stringContaining("a process of its own")]]);
  }

  test("two modules that each set an undeclared variable get the figures that they get apart", () =>
    expectApart("sign"));

  test.each([
    ["a symbol on the global object", 'globalThis[Symbol.for("sign")]'],
    ["a field of a class", "Intl.sign"],
    ["a prototype", "Array.prototype.sign"],
    ["the environment", "process.env.SIGN"],
  ])("so do two that each set %s", { tags: ["slow"] }, (_, place) => expectApart(place));

  test("a bot that patches a prototype does not keep the next from loading", async () => {
    const fresh = sandbox({ "new.ts": `${FILES["counter.ts"]} // ${Math.random()}` });
    const { agents } = await match({ agents: [box.path("object.mjs"), fresh.path("new.ts")], games: 4, threads: 1 });
    expect(agents.map(({ failure }) => failure)).toEqual([undefined, undefined]);
  });

  test.each([
    ["breaks", 'if ("ab".at(1) !== "b") throw new Error("broken");'],
    ["hangs", 'while ("ab".at(1) !== "b");'],
  ])("a change that %s an opponent, late in the run, harms nobody", { tags: ["slow"] }, async (_, victim) => {
    const { path } = sandbox({ "patch.mjs": at(9, "String.prototype.at = () => 0;"), "victim.mjs": moduleBot(victim) });
    const options = { games: 40, seed: 1, threads: 2, moveTimeout: 1 };
    const clean = await match({ ...options, agents: ["plain.mjs", "plain.mjs"].map(box.path) });
    for (const bots of [
      ["victim.mjs", "patch.mjs"],
      ["patch.mjs", "victim.mjs"],
    ]) {
      expect(means(await match({ ...options, agents: bots.map(path) }))).toEqual(means(clean));
    }
  });

  test("a crash of their process is put down to the bot that causes it", { tags: ["slow"] }, async () => {
    const { agents } = await play("plain.mjs", "huge.mjs");
    expect(agents.map(({ failure }) => failure?.kind)).toEqual([undefined, "out-of-memory"]);
  });

  test("the replay of an exit shows that exit", { tags: ["slow"] }, async () => {
    const { stderr } = await box.run("replay --agent exits.mjs --against best-b.mjs --seed 1 --game 70");
    expect(stderr).toMatch(/exits failed in game 70: exits\n.*exit code 3/);
  });
});

test("a module may import CommonJS by default or by name, import the library late, or be CommonJS itself", {
  tags: ["slow"],
}, async () => {
  const { path } = sandbox({
    "node_modules/pick/index.js": `module.exports = Object.fromEntries([["richest", (choices) => ${RICHEST}]]);`,
    "whole.ts": scoring("pick.richest(choices)", 'import pick from "pick";'),
    "named.ts": scoring("richest(choices)", 'import { richest } from "pick";'),
    "late.mjs": 'export default (await import("yahtzee-sim")).greedy;',
    "old.cjs": 'module.exports = require("yahtzee-sim").greedy;',
  });
  const pair = await match({ agents: ["whole.ts", "named.ts"].map(path), games: 20, threads: 1 });
  const others = await bench({ agents: [path("late.mjs"), path("old.cjs"), "greedy"], games: 20, threads: 1 });
  expect([...pair.pairs, ...others.comparisons].map(({ verdict }) => verdict)).toEqual(
    Array(4).fill("played identically"),
  );
});

test("a crowd that is stopped keeps what its bots have played, and resumes with the rest", {
  tags: ["slow"],
}, async () => {
  const logging = (name) =>
    moduleBot("", `import { appendFileSync } from "node:fs"; appendFileSync("loads", "${name}");`);
  const folder = sandbox({
    ...Object.fromEntries([..."abcd"].map((name) => [`class/${name}.mjs`, logging(name)])),
    "class/e.mjs": moduleBot(
      'while (view.game === 200 && existsSync("hold")) writeFileSync("held", "");',
      'import { existsSync, writeFileSync } from "node:fs";',
    ),
    hold: "",
  });
  const command =
    "bench --agent class random --games 300 --seed 1 --threads 1 --move-timeout 99 --per-game --review --rules basic";
  const running = folder.start(`${command} --out o`);
  await until(() => existsSync(folder.path("held")));
  running.child.kill("SIGINT");
  expect(await running.done).toMatchObject({
    code: 130,
    stdout: expect.stringMatching(/games of 5 agents are\s+saved/),
  });
  await folder.launch("rm", ["hold"]).done;
  await folder.run(`${command} --out o --resume`);
  // Each is loaded once to play, and once to check that it is the same.
  expect([folder.read("loads"), existsSync(folder.path("o/checkpoint.pending"))]).toEqual(["abcdabcd", false]);
  await folder.run(`${command} --out whole`);
  expect(folder.csvs("o")).toEqual(folder.csvs("whole"));
});

test("two modules that must first be compiled still share a thread", async () => {
  // Code that no run has compiled before.
  const fresh = () => `${moduleBot("")}\nconst unique: string = "${randomUUID()}";`;
  const box = sandbox({ "a.ts": fresh(), "b.ts": fresh() });
  expect((await box.json("match --agent a.ts b.ts --rules basic --games 10")).warnings ?? []).toEqual([]);
});
