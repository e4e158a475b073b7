import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { bench, exact, match } from "../../dist/index.js";
import { moduleBot } from "../support/bots";
import { expectRefusal, ROOT, sandbox } from "../support/cli";

const box = sandbox({ "broken.mjs": "export default () => ({ decide: () => 7 });", "package.json": "{}" });
const rules = { extends: "basic", boxes: ["sixes", "large-straight", "chance"] };
const [GOOD, BAD] = ["a, b=heuristic", "a, b=greedy"];
const run = (out, agents, more) => bench({ agents, rules, games: 2000, seed: 7, out: box.path(out), ...more });
const saved = {};

beforeAll(async () => {
  await run("good", [GOOD, "random"], { perGame: true });
  await run("bad", ["random", BAD], { perGame: true });
  saved.both = await run("both", ["good=heuristic", "bad=greedy"]);
  saved.other = await run("other", [BAD], { seed: 8, perGame: true, review: true });
  saved.reviewed = await run("reviewed", ["heuristic"], { review: true });
  await run("failed", ["random", `a, b=${box.path("broken.mjs")}`]);
  for (const name of ["greedy", "heuristic"]) saved[name] = await exact({ agents: [name], rules, out: box.path(name) });
});

const widthOf = ({ ci95 }) => ci95[1] - ci95[0];

/** A result as a release before 0.5.0 wrote it. */
const withoutBlocks = (text) =>
  JSON.stringify(JSON.parse(text), (key, value) => (key === "byBlock" ? undefined : value));

test("games of one seed are paired, about as closely as in one bench", async () => {
  const [own, random] = (await box.json("compare good bad/result.json")).comparisons;
  const [within] = saved.both.comparisons;
  const difference = expect.closeTo(within.difference, 9);
  expect(own).toMatchObject({ difference, method: "paired", a: "a, b (good)", better: "a, b (good)" });
  expect(Math.abs(widthOf(own) / widthOf(within) - 1)).toBeLessThan(0.2);
  expect(own.boxes.reduce((all, { a, b }) => all + a - b, 0)).toBeCloseTo(own.difference);
  expect(random).toMatchObject({ difference: 0, better: null, verdict: "played identically" });
});

test("other runs are compared luck-free, unpaired or exactly, and the truth lies in each interval", {
  tags: ["slow"],
}, async () => {
  const truth = saved.heuristic.agents[0].mean - saved.greedy.agents[0].mean;
  for (const [runs, method] of [
    ["reviewed other", "luck-free"],
    ["good other", "unpaired"],
    ["heuristic other", "luck-free"],
  ]) {
    const [{ ci95, ...found }] = (await box.json(`compare ${runs}`)).comparisons;
    expect([found.method, ci95[0] < truth, truth < ci95[1]]).toEqual([method, true, true]);
  }
  const [good, bad] = [saved.both.agents[0], saved.other.agents[0]];
  const [{ ci95 }] = (await box.json("compare good other")).comparisons;
  expect(ci95[1] - ci95[0]).toBeCloseTo((2 * 1.9606 * Math.hypot(good.sd, bad.sd)) / Math.sqrt(2000), 3);
  expect((await box.json("compare heuristic greedy")).comparisons).toMatchObject([
    { method: "exact", difference: truth, ci95: null },
  ]);
  expect((await box.run("compare other reviewed")).stdout).toMatch(
    /a, b → heuristic.* better +luck-free.*Boxes that moved.*Leaks that moved/s,
  );
});

test.each([
  ["good bad", 1, /surely worse in bad than in good/],
  ["bad good", 0, /^$/],
  ["good bad good", 0, /^$/],
  ["good failed", 1, /failed in failed: malformed-reply/],
  ["failed good", 0, /^$/],
])("--fail-if-worse on %s exits with %i", async (runs, code, stderr) => {
  expect(await box.run(`compare ${runs} --fail-if-worse`)).toMatchObject({
    code,
    stderr: expect.stringMatching(stderr),
  });
});

test("results of earlier releases open, and games saved by a spreadsheet", async () => {
  const samples = ["v1", "v1-added"].map((release) => join(ROOT, "test/samples", release, "bench"));
  expect((await box.json(["compare", ...samples])).comparisons.map(({ agents }) => agents[0])).toEqual([
    "greedy",
    "random",
  ]);
  box.write("excel/result.json", withoutBlocks(box.read("bad/result.json")));
  box.write(
    "excel/games.csv",
    `\ufeff${box
      .read("bad/games.csv")
      .replace(/,(?! b)/g, ";")
      .replaceAll("\n", "\r\n")}`,
  );
  expect((await box.json("compare bad excel")).comparisons.map(({ verdict }) => verdict)).toEqual(
    Array(2).fill("played identically"),
  );
});

test("what cannot be compared is named", { tags: ["slow"] }, async () => {
  box.write("cut/result.json", withoutBlocks(box.read("bad/result.json")));
  box.write("cut/games.csv", box.read("bad/games.csv").slice(0, -500));
  box.write("half.json", box.read("bad/result.json").slice(0, 500));
  box.write("odd.json", box.read("bad/result.json").replace(/"mean":[\d.]+/, '"mean":"high"'));
  for (const [other, cause] of [
    ["cut", /cut.games.csv is damaged/],
    ["half.json", /half.json is damaged/],
    ["odd.json", /odd.json is damaged in its "agents"/],
    ["package.json", /package.json is no result/],
    ["nowhere", /Cannot read nowhere/],
    ["both", /no agent's name in common/],
    [join(ROOT, "test/samples/0.2.0/tune"), /the result of tune/],
  ])
    expectRefusal(await box.run(["compare", "good", other]), cause);
});

test("an agent is compared from the first run that has it, and a last run with no games fails", async () => {
  await run("without", ["random", "other=greedy"], { games: 50 });
  expect(await box.run("compare without good bad --fail-if-worse")).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/Since +Then +Run 3.*\na, b +run 2 .* worse/s),
    stderr: expect.stringContaining("a, b is surely worse in bad than in good"),
  });
  await run("stopped", [GOOD], { signal: AbortSignal.abort() });
  expect(await box.run("compare good stopped --fail-if-worse")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("has no games"),
  });
});

test("reviewed runs with the same games played identically", async () => {
  expect((await box.run("compare other other")).stdout).toMatch(/\+0\.00 +played identically +luck-free/);
});

test("--out writes a gradebook, but never over a run that it compares", async () => {
  await box.run("compare good bad failed --out book");
  const rows = box.csv("book/runs.csv").filter(({ agent }) => agent === "a, b");
  const [good, bad] = saved.both.agents;
  expect(rows.map(({ run, status, mean, verdict }) => [run, status, mean, verdict])).toEqual([
    ["1", "complete", String(good.mean), ""],
    ["2", "complete", String(bad.mean), "worse"],
    ["3", "failed", "", ""],
  ]);
  expect(box.read("book/report.html")).toContain("Mean score, by run");
  expectRefusal(await box.run("compare good bad --out bad --force"), /holds one of the runs/);
});

const play = (out, agents, more) => match({ agents, rules, games: 2000, seed: 7, out: box.path(out), ...more });

test("the order of a tournament's agents, and a newcomer, change nobody's figure", async () => {
  await play("t1", ["greedy", "heuristic", "random"], { perGame: true });
  await play("t2", ["abe=optimal", "random", "heuristic", "greedy"], { perGame: true });
  const { comparisons, regressions } = await box.json("compare t1 t2");
  expect(comparisons.map(({ agents, difference }) => [agents[1], difference])).toEqual([
    ["greedy", 0],
    ["heuristic", 0],
    ["random", 0],
  ]);
  expect([comparisons[0].opponents, regressions]).toEqual([["heuristic", "random"], []]);
});

test("a tournament's change is over the common opponents, and only unchanged ones count for the gate", async () => {
  const before = await play("u1", ["ann=greedy", "bo=random", "cy=heuristic", "gone=random", "left=random"]);
  const after = await play("u2", ["ann=greedy", "bo=optimal", "cy=heuristic"]);
  const shareOf = ({ pairs }) => (pairs[0].share + pairs[1].share) / 2;
  const { code, stdout } = await box.run("compare u1 u2 --fail-if-worse");
  const [ann] = (await box.json("compare u1 u2")).comparisons;
  expect(ann).toMatchObject({ better: "ann (u1)", changedOpponents: ["bo"], againstUnchanged: { difference: 0 } });
  expect(ann.means).toEqual([before, after].map((result) => expect.closeTo(shareOf(result), 12)));
  expect([code, stdout]).toEqual([0, expect.stringContaining("Changed themselves: bo.")]);
});

test("the one agent that each run lacks is matched, and every row adds up", async () => {
  await run("v1", ["v1=random", "greedy"], { review: true });
  await run("v2", ["greedy", "v2=heuristic"], { seed: 8 });
  const { stdout } = await box.run("compare v1 v2 --out versions");
  expect(stdout).toContain("v1 is matched with v2");
  const rows = [...stdout.matchAll(/ ([\d.]+) +([\d.]+) +([+-][\d.]+)/g)];
  expect(rows.length).toBeGreaterThan(1);
  for (const [, before, after, change] of rows) expect(after - before).toBeCloseTo(Number(change), 9);
  const page = box.read("versions/report.html").replace(/<[^>]*>/g, "");
  expect(page).toMatch(/v1 → v2 improved, by .* None surely fell.*Optimal \d+\.\d\d.*with the luck left in/s);
});

test("a leak has the figure that its review gives it", async () => {
  const [{ habits }] = (await box.json("compare other reviewed")).comparisons;
  const [largest] = saved.other.agents[0].review.leaks;
  expect(habits.find(({ name }) => name === largest.habit).a).toBe(largest.pointsPerGame);
});

test("reviewed runs of one seed are paired without their games, whatever their lengths", async () => {
  await run("w1", ["ann=heuristic", "bo=heuristic"], { review: true });
  await run("w2", ["ann=heuristic", "bo=heuristic:chance=27"], { review: true });
  await run("w3", ["ann=heuristic", "bo=heuristic:chance=27"], { review: true, games: 3000, threads: 1 });
  const truths = await exact({ agents: ["heuristic", "heuristic:chance=27"], rules });
  for (const later of ["w2", "w3"]) {
    const [ann, bo] = (await box.json(`compare w1 ${later}`)).comparisons;
    expect([ann.verdict, bo.method, bo.better]).toEqual(["played identically", "luck-free", `bo (${later})`]);
    expect(Math.abs(bo.difference - truths.comparisons[0].difference)).toBeLessThan(widthOf(bo) / 2);
  }
});

test("a match's sums by block are those of its games", async () => {
  await play("m1", ["a=greedy", "random"], { perGame: true });
  await play("m2", ["random", "a=heuristic"], { perGame: true });
  const { comparisons } = await box.json("compare m1 m2");
  box.write("m2/result.json", withoutBlocks(box.read("m2/result.json")));
  expect((await box.json("compare m1 m2")).comparisons).toEqual(comparisons);
  expect(comparisons[0].method).toBe("paired");
});

test("in a class, one who leaves is not one who joins, and a failure is in the headline and the table", async () => {
  const stay = ["Ann=greedy", "Bo=greedy"];
  await run("c1", [...stay, "Cy=greedy", "Dolores=random"], { games: 50 });
  await run("c2", [...stay, `Cy=${box.path("broken.mjs")}`, "Zoe=greedy"], { games: 50 });
  expect((await box.run("compare c1 c2")).stdout.replace(/\s+/g, " ")).toMatch(
    /Cy failed in the last run\. None of the others has surely changed\. Zoe is new\. Dolores has left\..* Cy failed: malformed-reply Zoe new Dolores left/,
  );
});

test("the gate does not pass a bot that it could not check", async () => {
  box.write("rival.mjs", moduleBot());
  await play("g1", ["mine=heuristic", box.path("rival.mjs")], { games: 50 });
  box.write("rival.mjs", `${moduleBot()}\n`);
  await play("g2", ["mine=random", box.path("rival.mjs")], { games: 50 });
  expect(await box.run("compare g1 g2 --fail-if-worse")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("mine could not be checked, since rival changed too"),
  });
});

test("a bot that improves through a file of text has changed, and its opponent is not blamed", async () => {
  const reading = 'if (fs.readFileSync("weights.txt", "utf8") === "0") return { score: view.open[0] };';
  box.write("learner.mjs", moduleBot(reading, 'import fs from "node:fs";'));
  box.write("small.json", JSON.stringify(rules));
  for (const weight of "01") {
    box.write("weights.txt", weight);
    await box.run(`match --agent learner.mjs greedy --rules small.json --games 400 --seed 7 --out t${weight}x`);
  }
  expect(await box.run("compare t0x t1x --fail-if-worse")).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/learner .* better.*Changed themselves: learner\./s),
  });
});

test("tables with one agent in every seat are compared by its mean, beside each seat's share", async () => {
  const first = await play("s1", ["greedy"], { seats: 3, games: 300 });
  await play("s2", ["heuristic"], { seats: 3, games: 300 });
  const [{ means, seats }] = (await box.json("compare s1 s2")).comparisons;
  expect([means[0], seats[2][0].share]).toEqual([first.agents[0].mean, first.ranking[0].seats[2].share]);
});
