// What a release has promised. The files in samples/ are never edited: a new version gets new ones beside them.
import { createHash } from "node:crypto";
import { readFileSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import * as core from "../dist/core.js";
import * as library from "../dist/index.js";
import { ROOT, sandbox } from "./support/cli";

const sample = (name) => join(ROOT, "test/samples", name);
const SIGNATURE = JSON.parse(readFileSync(sample("signature.json"), "utf8"));

/** For a class or a round robin, which spreads its bots over processes. */
const SLOW = { tags: ["slow"] };

function sandboxWith(name, at) {
  const box = sandbox();
  box.copy(sample(name), at);
  return box;
}

/** The changelog has what takes the place of these. */
const DELETED = /\.review\.(patterns\.|leaks\.\d+\.(cause|when|covers|wrongRate)\.)/;

/** Every field of a document, as paths such as `agents.0.mean`. */
const fieldsOf = (value, path = "") =>
  typeof value === "object" && value !== null
    ? Object.entries(value).flatMap(([key, inner]) => fieldsOf(inner, `${path}${key}.`))
    : [path].filter((each) => !DELETED.test(each));

test("the exports are these and no others", () => {
  expect(Object.keys(library).sort().join(" ")).toBe(
    "IllegalMoveError InputError advise bench createEnvironment createGame describe exact getRules greedy heuristic match odds optimal playGame playTurn random readMove score tactical target",
  );
  const { bench, exact, match, ...rest } = library;
  expect({ ...core }).toEqual(rest);
});

test.each(SIGNATURE.dice)("seed $seed deals game $game as it always has", ({ seed, game: number, rolls }) => {
  const game = library.createGame({ seed, game: number, seats: 3, rules: "yatzy" });
  const seen = [];
  while (!game.over) {
    const { dice, rollsLeft, open } = game.view();
    seen.push(dice.join(""));
    game.step(rollsLeft > 0 ? { keep: dice.slice(0, 2 * (2 - rollsLeft)) } : { score: open[0] });
  }
  expect(seen.join(" ")).toBe(rolls);
});

test.each(SIGNATURE.runs)("$command plays the same games", async ({ command, file, sha256 }) => {
  const box = sandbox();
  await box.run(`${command} --out o`);
  expect(
    createHash("sha256")
      .update(box.read(`o/${file}`))
      .digest("hex"),
  ).toBe(sha256);
});

test.each([
  ["v1/bench", "bench --agent greedy random --rules basic --review --per-game"],
  ["v1/match", "match --agent greedy random --rules basic"],
  ["v1-added/bench", "bench --agent greedy random --rules basic --review"],
  ["v1-added/match", "match --agent greedy random heuristic --rules basic"],
])("the run in %s resumes, and its result keeps every field", async (name, command) => {
  const box = sandboxWith(name, "o");
  const stored = JSON.parse(box.read("o/result.json"));
  expect(fieldsOf(await box.json(`${command} --out o --resume`))).toEqual(expect.arrayContaining(fieldsOf(stored)));
  await Promise.all([
    box.run(`${command} --games 30 --out o --resume`),
    box.run(`${command} --games 30 --seed 7 --out whole`),
  ]);
  expect(box.csvs("o")).toEqual(box.csvs("whole"));
});

test("a review from before there were causes starts again, and is kept as it stood", async () => {
  const box = sandboxWith("v1/bench", "o");
  const { sha256: _, ...stored } = JSON.parse(box.read("o/checkpoint.json"));
  const { stderr } = await box.run("bench --agent greedy random --rules basic --review --per-game --out o --resume");
  expect(stderr).toContain("starts again from game 1");
  expect(JSON.parse(box.read("o/before-restart/checkpoint.json"))).toMatchObject(stored);
});

test("a stopped class goes on from its version 1 pending games", SLOW, async () => {
  const box = sandboxWith("v1-added/class", ".");
  const bots = "a=./bot.mjs:id=a b=./bot.mjs:id=b c=./bot.mjs:id=c d=./bot.mjs:id=d e=./bot.mjs:id=e";
  const { code, stdout } = await box.runApart(`bench --agent ${bots} --rules basic --out o --resume`);
  expect([code, box.csv("o/summary.csv").map(({ games }) => games)]).toEqual([0, Array(5).fill("10")]);
  // Only the fifth bot's ten games are new, which is two for each agent.
  expect(stdout).toContain("10 for each agent, 2 of them in");
});

test("a version 1 saved game and high score open", async () => {
  const box = sandboxWith("v1/data", "data");
  const { stdout, stderr } = await box.run("play --resume");
  expect([stderr, stdout]).toEqual([
    "",
    expect.stringMatching(/C Chance +16 .*Ann · Turn 2 of 13 · Score 16.*Roll 2 of 3: \d \[2\] \d \d \[6\]/s),
  ]);
  expect((await box.json("list high-scores")).highScores).toMatchObject([
    { rules: { name: "basic" }, scores: [{ name: "Bo" }] },
  ]);
});

test("a version 1 rule file opens", async () => {
  const { rules } = await sandboxWith("v1/house.json", "house.json").json("score 12345 --rules house.json");
  expect(rules).toMatchObject({ upperThreshold: 60, upperBonus: 50, yahtzeeBonus: 75, joker: "free" });
});

test.each([
  ["review", "0.2.0", "bench --agent greedy random --review --per-game"],
  ["target", "0.2.0", "bench --agent optimal target:score=80 --target 80"],
  ["until-decided", "0.2.0", "bench --agent heuristic heuristic:chance=23 --until-decided"],
  ["match", "0.2.0", "match --agent tactical greedy random"],
  ["bench", "0.3.0", "bench --agent greedy random --review --per-game"],
  ["match", "0.3.0", "match --agent tactical greedy --review --per-game"],
])("the %s run of %s goes on without starting again", async (name, release, line) => {
  const box = sandboxWith(release, ".");
  const command = `${line} --rules small.json`;
  const stored = JSON.parse(box.read(`${name}/result.json`));
  const again = await box.json(`${command} --out ${name} --resume`);
  expect(fieldsOf(again)).toEqual(expect.arrayContaining(fieldsOf(stored)));
  expect((await box.run(`${command} --games 30 --out ${name} --resume`)).stderr).toBe("");
  await box.run(`${command} --games 30 --seed 7 --out whole`);
  expect(box.csvs(name)).toEqual(box.csvs("whole"));
});

test.each(["exact", "odds", "tune"])("the result of %s keeps every field of 0.2.0, in that folder", async (name) => {
  const box = sandboxWith("0.2.0", ".");
  const stored = JSON.parse(box.read(`${name}/result.json`));
  const again = await box.json(`${stored.command.replace("yahtzee-sim ", "")} --out ${name} --force`);
  expect(fieldsOf(again)).toEqual(expect.arrayContaining(fieldsOf(stored)));
});

test.each(["v1", "v1-added", "0.2.0"])("a match of %s can be compared", async (release) => {
  const { comparisons } = await sandboxWith(`${release}/match`, "m").json("compare m m");
  expect(comparisons[0]).toMatchObject({ difference: 0, opponents: expect.arrayContaining([expect.any(String)]) });
});

test("results, a finished game and a high score of 0.2.0 open", async () => {
  const box = sandboxWith("0.2.0", ".");
  expect((await box.json("compare review exact")).comparisons[0].agents).toEqual(["greedy", "greedy"]);
  const [{ name, total }] = (await box.json("review")).players;
  expect((await box.json("list high-scores")).highScores).toMatchObject([{ scores: [{ name, total }] }]);
});

test("the environment gives the observations that models of 0.2.0 were trained on", () => {
  const { seed, steps } = JSON.parse(readFileSync(sample("0.2.0/environment.json"), "utf8"));
  const env = library.createEnvironment();
  env.reset({ seed });
  for (const { action, ...stored } of steps) {
    env.step([action]);
    const observation = [...env.observations()].map((entry) => Number(entry.toFixed(6)));
    expect({ reward: env.rewards[0], observation, mask: env.masks.join("") }).toEqual(stored);
  }
});

test("what was stored under a user's own kniffel.json still resumes, compares and lists", async () => {
  const box = sandboxWith("0.2.0-kniffel", ".");
  expect(await box.json("bench --agent greedy --rules kniffel.json --games 9 --out o --resume")).toMatchObject({
    games: 9,
  });
  expect((await box.json("compare before o")).comparisons).toHaveLength(1);
  expect((await box.json("list high-scores --rules kniffel.json")).highScores).toMatchObject([
    { scores: [{ name: "Di" }] },
  ]);
});

test("a game of version 3 opens with its correction, its half-given roll and its redo", async () => {
  const box = sandboxWith("0.3.0", ".");
  const { stdout } = await box.run("play --resume game.json", { input: "redo\n" });
  expect(stdout).toContain("Ann puts back the dice 2 3 4 6 6.");
  expect((await box.json("review game.json")).players[0].card).toEqual({ fives: 10, "full-house": 25 });
});

test("a collection of games and a practice answer of 0.3.0 open", async () => {
  const box = sandboxWith("0.3.0", ".");
  expect((await box.json("review --all games.json")).players).toMatchObject([{ name: "Ann", games: [{ total: 9 }] }]);
  expect((await box.run("practice --name Ann --count 1")).stdout).toContain("2 3 4 5 5. You missed this one before.");
});

async function expectUnchecked(name, line) {
  const box = sandboxWith("0.3.0-added", ".");
  const command = `${line} --rules small.json --games 30`;
  const { warnings } = await box.json(`${command} --out ${name} --resume`);
  await box.run(`${command} --seed 7 --out whole`);
  expect(box.csvs(name)).toEqual(box.csvs("whole"));
  // The games of the class are still pending, and hold all that a check needs.
  expect(String(warnings).includes("an earlier release saved its games")).toBe(name !== "class");
}

test("the module of 0.3.0 goes on, and says that its bot could not be checked", () =>
  expectUnchecked("module", "bench --agent ./bot.mjs --review"));

test.each([
  ["round-robin", "match --agent greedy ./bot.mjs random --review"],
  ["class", `bench --agent ${[..."abcde"].map((id) => `${id}=./bot.mjs:id=${id}`).join(" ")}`],
])("so does its %s", SLOW, expectUnchecked);

test("a class of 0.4.0 goes on from its pending games", SLOW, async () => {
  const box = sandboxWith("0.4.0", ".");
  const command = `bench --agent ${[..."abcde"].map((id) => `${id}=./bot.mjs:id=${id}`).join(" ")} --rules small.json --games 30`;
  await Promise.all([box.run(`${command} --out class --resume`), box.run(`${command} --seed 7 --out whole`)]);
  expect(box.csvs("class")).toEqual(box.csvs("whole"));
});

test("a slow bot of 0.4.0 is asked only about the games that it had not finished", async () => {
  const box = sandboxWith("0.4.0", ".");
  const { stderr } = await box.run("bench --agent ./slow.mjs --rules small.json --games 6 --out slow --resume");
  expect(new Set(stderr.match(/asked in game \d/g))).toEqual(new Set(["asked in game 3", "asked in game 4"]));
});

const CLASS = [..."abcd"].map((id) => `${id}=./bot.mjs:id=${id}`).join(" ");

async function expectUnbroken(name, line, unfinished) {
  const box = sandboxWith("0.4.0-added", ".");
  const command = `${line} --rules small.json --seed 7`;
  const { stderr } = await box.run(`${command} --out ${name} --resume`);
  await box.run(`${command} --out whole`);
  expect(box.csvs(name)).toEqual(box.csvs("whole"));
  expect([...new Set(stderr.match(/(?<=asked in game )\d/g))].sort().join("")).toBe(unfinished);
}

test.each([
  ["outage", "bench --agent ./outage.mjs greedy --games 6 --forgive --per-game --per-move", "456"],
  ["outage-match", "match --agent greedy ./outage.mjs --games 12 --forgive --review --per-game", "456"],
  ["forced", "bench --agent ./outage.mjs --games 6 --forgive", "456"],
  ["table", "match --agent tactical greedy --seats 3 --games 30 --review --per-move", ""],
  ["seats", "match --agent greedy --seats 2 --games 30", ""],
  ["round-robin", "match --agent tactical greedy random --games 30 --review", ""],
])("the %s run of 0.4.0 ends as an unbroken one", expectUnbroken);

test.each([
  ["outage-round-robin", "match --agent greedy ./outage.mjs random --games 12 --forgive", "456"],
  ["class", `match --agent ${CLASS} --games 8 --review --per-move`, ""],
])("so does its %s run", SLOW, expectUnbroken);

test("a bot of 0.4.0 that wrote a file of its own resumes, and a week of that release compares", async () => {
  const box = sandboxWith("0.4.0-added", ".");
  // A copy does not keep the order in which files were written.
  utimesSync(box.path("counts.json"), 1, 1);
  const flags = "--rules small.json --seed 7 --games 12";
  expect((await box.run(`bench --agent ./counts.mjs ${flags} --out counts --resume`)).code).toBe(0);
  await box.run(`bench --agent week ${flags} --out week2`);
  expect((await box.json("compare week1 week2")).comparisons.map(({ agents }) => agents.join())).toEqual([
    "bot.mjs,ann/bot",
    "bot.js,bo/bot",
  ]);
});

test("a game of version 4 opens with its new name, and without the player who left", async () => {
  const { stdout } = await sandboxWith("0.4.0", ".").run("play --resume game.json", { input: "fives 10\nfives 5\n" });
  expect(stdout.match(/\w+ scores \d+ in Fives/g)).toEqual(["Ann scores 10 in Fives", "Cy scores 5 in Fives"]);
});

test("a second round adds to the tips of a bot of 0.4.0", async () => {
  const box = sandboxWith("0.4.0", ".");
  const { start } = await box.json("tips --agent tips/bot.ts --count 1 --games 200 --seed 7 --rules small.json");
  expect(start.name).toBe("greedy");
});

test("a match in which a module changed the globals beside another starts again", async () => {
  const box = sandboxWith("0.3.0-added", ".");
  const { run } = JSON.parse(box.read("round-robin/checkpoint.json"));
  run.tally.sides[0][1].patchedGlobals = true;
  const sha256 = createHash("sha256").update(JSON.stringify(run)).digest("hex");
  box.write("round-robin/checkpoint.json", JSON.stringify({ version: 2, sha256, run }));
  const command = "match --agent greedy ./bot.mjs random --review --rules small.json --out round-robin --resume";
  expect((await box.run(command)).stderr).toContain("starts again from game 1");
});

test("a game with a module, and the bot that tips wrote, of 0.3.0 still play", async () => {
  const box = sandboxWith("0.3.0-added", ".");
  expect((await box.run("play --resume")).stdout).toContain("Resuming your game.");
  expect((await box.json("bench --agent tips/bot.ts --rules small.json --games 5")).complete).toBe(true);
});

test("the result of tips keeps every field of 0.3.0", async () => {
  const box = sandboxWith("0.3.0", ".");
  const again = await box.json("tips --count 1 --games 200 --seed 7 --rules small.json --out tips --force");
  // Other tips have another number of notes.
  const { notes, ...released } = JSON.parse(readFileSync(sample("0.3.0/tips/result.json"), "utf8"));
  expect(fieldsOf(again)).toEqual(expect.arrayContaining(fieldsOf({ ...released, notes: notes.slice(0, 1) })));
});

test.each([
  ["outage", "bench --agent ./outage.mjs greedy --games 6 --forgive --per-game --per-move --review"],
  ["table", "match --agent tactical greedy --seats 3 --games 30 --review"],
  ["bench", "bench --agent greedy random --games 30 --review"],
])("the %s run of 0.5.0, under a rule file of version 3, ends as an unbroken one", async (name, line) => {
  const box = sandboxWith("0.5.0", ".");
  const command = `${line} --rules six.json --seed 7`;
  const { code, stderr } = await box.run(`${command} --out ${name} --resume`);
  await box.run(`${command} --out whole`);
  expect(stderr.includes("asked in game 4")).toBe(name === "outage");
  expect([code, /starts again|asked in game [123]/.test(stderr), box.csvs(name)]).toEqual([
    0,
    false,
    box.csvs("whole"),
  ]);
});

test("a game of version 5 opens with its latecomer, and undo goes back through all that was done", async () => {
  const { stdout } = await sandboxWith("0.5.0", ".").run("play --resume game.json", { input: "undo\n".repeat(5) });
  expect(stdout.match(/\w+ takes back [^.]*|Held positions: .*/g)).toEqual([
    "Bo takes back leaving",
    "Held positions: none",
    "Bo takes back the score in Chance",
    "Cy takes back joining",
    "Anm takes back the name Ann",
  ]);
});

test("the result of a language model of 0.5.0 compares", async () => {
  const { comparisons } = await sandboxWith("0.5.0", ".").json("compare llm llm");
  expect(comparisons[0]).toMatchObject({ agents: ["smol", "smol"], difference: 0 });
});
