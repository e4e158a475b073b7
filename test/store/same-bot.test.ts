// Wherever games from two sources are added up or compared, they must be of the same bot.
import { rmSync, utimesSync } from "node:fs";
import { expect, test } from "vitest";
import { parseAgents } from "../../build/bots/spec.js";
import { RELEASE } from "../../build/common/release.js";
import { makeJob } from "../../build/runner/options.js";
import { admitJob } from "../../build/runner/redis/admission.js";
import { moduleBot, processBot } from "../support/bots";
import { expectRefusal, KILLED, sandbox } from "../support/cli";

const keeping = (face) => `if (view.rollsLeft > 0) return { keep: view.dice.filter((die) => die === ${face}) };`;
const FILES = {
  "small.json": '{ "extends": "basic", "boxes": ["sixes", "chance"] }',
  "imports.mjs": moduleBot(keeping("FACE"), 'import { FACE } from "./lib/all.mjs";'),
  "lib/all.mjs": 'export * from "./face.mjs";',
  "lib/face.mjs": "export const FACE = 6;",
  "loads.mjs": moduleBot(
    keeping("FACE"),
    'import fs from "node:fs"; const FACE = +fs.readFileSync("weights", "utf8");',
  ),
  "loads.cjs": processBot(keeping("FACE"), 'const FACE = +fs.readFileSync("weights", "utf8");'),
  weights: "6",
};
const RUN = "--rules small.json --seed 7 --out o";

test.each([
  ["bench --agent imports.mjs", "lib/face.mjs", "export const FACE = 1;", /lib[/\\]face\.mjs has changed/],
  ["bench --agent loads.mjs", "weights", "1", "loads no longer plays its stored games"],
  ["match --agent greedy loads.mjs", "weights", "1", "loads no longer plays its stored games"],
  ["bench --agent it=exec:node\tloads.cjs", "weights", "1", "it no longer plays its stored games"],
])("%s resumes, but not once %s has changed", async (command, file, text, cause) => {
  const box = sandbox(FILES);
  await box.run(`${command} ${RUN} --games 20`);
  expect(await box.run(`${command} ${RUN} --games 40 --resume`)).toMatchObject({ code: 0, stderr: "" });
  const before = box.read("o/checkpoint.json");
  box.write(file, text);
  expectRefusal(await box.run(`${command} ${RUN} --games 60 --resume`), cause);
  expect(box.read("o/checkpoint.json")).toBe(before);
});

test.each([
  ["moves by chance", keeping("Math.ceil(6 * Math.random())"), 20, "its games do not repeat"],
  ["is slow", "Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 15);", 1, "its games take too long"],
])("a bot that %s resumes, and its result says that it was not checked", async (_, code, games, why) => {
  const box = sandbox({ ...FILES, "bot.mjs": moduleBot(code) });
  await box.run(`bench --agent bot.mjs ${RUN} --games ${games} --threads 1`);
  const result = await box.json(`bench --agent bot.mjs ${RUN} --games ${2 * games} --threads 1 --resume`);
  expect(result).toMatchObject({ games: 2 * games, agents: [{ unchecked: expect.stringContaining(why) }] });
  expect(box.read("o/report.html")).toContain("bot was not checked when the run was resumed");
});

test.each([
  ["plays those games alike", "0 * WEIGHT + 6"],
  ["moves by chance", "Math.ceil(WEIGHT * Math.random())"],
])("a change in a file that a bot names is refused, although it %s", async (_, face) => {
  const top = 'import fs from "node:fs"; const WEIGHT = +fs.readFileSync("weights.json", "utf8");';
  const box = sandbox({ ...FILES, "bot.mjs": moduleBot(keeping(face), top), "weights.json": "6" });
  await box.run(`bench --agent bot.mjs ${RUN} --games 20`);
  box.write("weights.json", "5");
  expectRefusal(await box.run(`bench --agent bot.mjs ${RUN} --games 40 --resume`), "weights.json has changed");
});

test("a file that the bot writes itself may change", async () => {
  const bot = moduleBot('fs.writeFileSync("seen.json", String(view.game));', 'import fs from "node:fs";');
  const box = sandbox({ ...FILES, "bot.mjs": bot, "seen.json": "0" });
  for (const more of ["20", "40 --resume", "40 --resume", "60 --resume"])
    expect((await box.run(`bench --agent bot.mjs ${RUN} --games ${more}`)).code).toBe(0);
});

test("a bot that remembers earlier games resumes", async () => {
  const box = sandbox({ ...FILES, "bot.mjs": moduleBot(keeping("1 + (moves++ % 7)"), "let moves = 0;") });
  for (const more of ["20", "40 --resume", "60 --resume"]) {
    expect((await box.run(`bench --agent bot.mjs ${RUN} --games ${more}`)).code).toBe(0);
  }
});

test("a bot that is edited while it plays stops the run", async () => {
  const edit = 'if (view.game === 1) fs.appendFileSync("late.mjs", "\\n");';
  const box = sandbox({ ...FILES, "early.mjs": moduleBot(edit, 'import fs from "node:fs";'), "late.mjs": moduleBot() });
  // With more than four bots, each is loaded only when its turn comes.
  const agents = "early.mjs a=early.mjs b=early.mjs c=early.mjs late.mjs";
  const { code, stderr } = await box.run(`bench --agent ${agents} ${RUN} --games 2 --threads 1`);
  expect([code, stderr]).toEqual([1, expect.stringContaining("late.mjs was changed while late was playing")]);
});

test("failures on the way stay in the result, and a failed run says which games are saved", async () => {
  const code = 'if (view.game === 8 && fs.existsSync("ill")) return "nonsense";';
  const box = sandbox({ ...FILES, ill: "", "bot.mjs": moduleBot(code, 'import fs from "node:fs";') });
  const command = `bench --agent bot.mjs ${RUN} --threads 1`;
  const { stdout } = await box.run(`${command} --games 10`);
  const [, saved, figures] = /Games {2}(\d+) saved .*\n +yahtzee-sim (.*)/.exec(stdout);
  expect(await box.json(figures)).toMatchObject({ games: Number(saved), complete: true });
  await box.run(`${command} --games 10 --resume`);
  rmSync(box.path("ill"));
  const result = await box.json(`${command} --games 10 --resume`);
  expect(result).toMatchObject({ complete: true, agents: [{ earlierFailures: { "malformed-reply": 2 } }] });
  expect(box.read("o/report.html")).toContain("bot failed 2 times on the way");
});

test.each([
  ["imports.mjs", "lib/face.mjs", "export const FACE = 1;"],
  ["named.mjs", "weights.json", "1"],
])("compare and a worker know %s by its %s", async (bot, file, text) => {
  const box = sandbox({
    ...FILES,
    "named.mjs": FILES["loads.mjs"].replace("weights", "weights.json"),
    "weights.json": "6",
  });
  const match = `match --agent random ${bot} greedy --rules small.json --seed 7 --games 20`;
  const announced = JSON.stringify({ release: RELEASE, job: makeJob("bench", { agents: [box.path(bot)] }) });
  await box.run(`${match} --out before`);
  box.write(file, text);
  await box.run(`${match} --out after`);
  const { comparisons } = await box.json("compare before after --fail-if-worse");
  expect(comparisons[0].changedOpponents).toEqual([bot.replace(".mjs", "")]);
  expect(() => admitJob(announced, parseAgents([box.path(bot)]))).toThrow(`uses another ${file.replace("lib/", "")}`);
});

test("a Python bot is known by the modules beside it that it imports", () => {
  const box = sandbox({
    "bot.py": "import json, helper\nfrom pack.deep import (\n  one,\n)\n",
    "helper.py": "",
    "pack/__init__.py": "",
    "pack/deep.py": "from . import sibling\n",
    "pack/sibling.py": "",
    "unused.py": "",
  });
  const [{ imports }] = parseAgents([box.path("bot.py")]);
  expect(imports.map(({ path }) => path.slice(box.dir.length + 1).replaceAll("\\", "/")).sort()).toEqual([
    "helper.py",
    "pack/__init__.py",
    "pack/deep.py",
    "pack/sibling.py",
  ]);
});

test("weights that change during a run are not taken for the bot's own writing", async () => {
  const bot = moduleBot('fs.readFileSync("w.json");', 'import fs from "node:fs";');
  const box = sandbox({ ...FILES, "bot.mjs": bot, "w.json": "1" });
  utimesSync(box.path("w.json"), new Date(), new Date(Date.now() + 60_000));
  await box.run(`bench --agent bot.mjs ${RUN} --games 20`);
  box.write("w.json", "2");
  expectRefusal(await box.run(`bench --agent bot.mjs ${RUN} --games 40 --resume`), "w.json has changed");
});

test("a bot that writes a file of its own resumes although it finished no game", async () => {
  const body = 'fs.writeFileSync(USAGE, "1");\nif (fs.existsSync("outage")) process.kill(process.ppid, "SIGKILL");';
  const bot = moduleBot(body, 'import fs from "node:fs";\nconst USAGE = "usage.json";');
  const box = sandbox({ ...FILES, "bot.mjs": bot, "usage.json": "0", outage: "" });
  expect((await box.runApart(`bench --agent bot.mjs ${RUN} --games 2`)).code).toBe(KILLED);
  rmSync(box.path("outage"));
  expect((await box.run(`bench --agent bot.mjs ${RUN} --games 2 --resume`)).code).toBe(0);
});
