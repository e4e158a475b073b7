import { cpSync, existsSync, readdirSync, rmSync } from "node:fs";
import { expect, test } from "vitest";
import { expectRefusal, preloading, sandbox } from "../support/cli";

const RULES = { "small.json": '{ "extends": "basic", "boxes": ["sixes", "chance"] }' };

/** Kills the command at each of its renames in turn, on a fresh copy of `before`. Returns how many it has. */
async function killAtEach(box, command, goOn) {
  for (let nth = 1; ; nth++) {
    rmSync(box.path("o"), { recursive: true, force: true });
    if (existsSync(box.path("before"))) cpSync(box.path("before"), box.path("o"), { recursive: true });
    const env = { KILL_AT: nth, ...preloading("kill-at.cjs") };
    if ((await box.runApart(command, { env })).code !== null) return nth - 1;
    const { code, stderr } = await box.run(goOn);
    expect({ nth, code, stderr }).toMatchObject({ code: 0 });
    expect({ nth, ...box.csvs("o") }).toEqual({ nth, ...box.csvs("whole") });
    expect(readdirSync(box.path("o")).sort()).toEqual(readdirSync(box.path("whole")).sort());
  }
}

const BENCH = "bench --agent greedy --rules small.json --games 50 --seed 7 --per-game";
const TIPS = "tips --rules small.json --count 1 --games 100 --seed 7";

test.each([
  ["a new run, with --resume", undefined, BENCH, "", " --resume"],
  ["a run over another, with --resume", BENCH.replace("7", "8 --review"), BENCH, " --force", " --resume"],
  ["a run over another, as it was", BENCH.replace("7", "8"), BENCH, " --force", " --force"],
  ["a resume", BENCH.replace("50", "20"), BENCH, " --resume", " --resume"],
  ["new tips", undefined, TIPS, "", ""],
  ["tips over others", TIPS.replace("7", "8"), TIPS, " --force", " --force"],
])("after a kill at any rename, %s goes on", { tags: ["slow"] }, async (_, earlier, command, first, second) => {
  const box = sandbox(RULES);
  if (earlier) await box.run(`${earlier} --out before`);
  await box.run(`${command} --out whole`);
  expect(await killAtEach(box, `${command} --out o${first}`, `${command} --out o${second}`)).toBeGreaterThan(3);
});

test("the journal in a folder from elsewhere moves no file outside it", async () => {
  const box = sandbox({
    ...RULES,
    "o/planted": "text",
    "o/changing.yahtzee-sim": '{"version":1,"renames":[["../outside","planted"]]}',
  });
  expect((await box.run(`${BENCH} --out o`)).code).toBe(0);
  expect([existsSync(box.path("outside")), box.read("o/planted")]).toEqual([false, "text"]);
});

test("a user's own checkpoint.json is neither replaced nor removed", async () => {
  const own = '{"version": 3, "epoch": 12}';
  const box = sandbox({ ...RULES, "o/checkpoint.json": own });
  expectRefusal(await box.run(`${BENCH} --out o --force`), "is no file of an earlier run");
  for (const _ of [1, 2]) await box.run("exact --agent greedy --rules small.json --out o --force");
  expect(box.read("o/checkpoint.json")).toBe(own);
});
