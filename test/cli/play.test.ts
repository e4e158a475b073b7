import { existsSync, readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { createGame, greedy, playGame } from "../../dist/index.js";
import { expectRefusal, sandbox, UNIX, until } from "../support/cli";

const KEYS = [..."123456tfhslyc"];
const NAMES = createGame().rules.boxes;
/** Each seat scores its first roll in the next box down. Under basic rules, no Joker can get in the way. */
const turns = (seats = 1, keys = KEYS) => keys.flatMap((key) => Array(seats).fill(["f", key]).flat());
const inOrder = { decide: ({ open }) => ({ score: open[0] }) };
const play = (box, args, lines) =>
  box.run(`play ${args}`.trim(), { input: lines.map((line) => `${line}\r\n`).join("") });
const grandTotals = (text) => [...text.matchAll(/Grand total(.*)/g)].at(-1)[1].trim().split(/ +/).map(Number);
const rolls = (text) => text.match(/^(Roll \d of 3|Final roll): .*/gm);

test.each([1, 2, 4, 12])("%i players finish a game with the engine's totals, within 80 columns", async (players) => {
  const { code, stdout } = await play(sandbox(), `${players} --seed 7 --rules basic`, [...turns(players), "N"]);
  const totals = (await playGame(Array(players).fill(inOrder), { seed: 7, rules: "basic" })).map(({ total }) => total);
  expect([code, grandTotals(stdout)]).toEqual([0, totals]);
  expect(stdout).toMatch(
    players === 1 ? /Congratulations, Player 1/ : `Player ${totals.indexOf(Math.max(...totals)) + 1} wins`,
  );
  expect(stdout).toMatch(/Play again\? \(Y\/N\)\n\nThanks/);
  expect(stdout.split("\n").filter((line) => line.length > 80)).toEqual([]);
});

test("a bot's turns are shown move by move, and review and coach judge the moves", async () => {
  const { stdout } = await play(sandbox(), "--name Ann --bot greedy --seed 7 --rules basic --coach", [
    ...turns(),
    "maybe",
    "review",
    "n",
  ]);
  const [ann, bot] = await playGame([inOrder, greedy], { seed: 7, rules: "basic" });
  expect(grandTotals(stdout)).toEqual([ann.total, bot.total]);
  expect(stdout).toMatch(
    /Coach: that cost [\d.]+ points.*greedy · Turn 1 of 13.*Roll 1 of 3: [\d ]+→ +keep.*greedy scores/s,
  );
  expect(stdout).toMatch(
    new RegExp(
      `Type y for a new game.*Ann scored ${ann.total}\n  Luck.*  Skill.*  3\\. Turn.*Ann: ${ann.total} = 229.64 optimal mean .*greedy: ${bot.total} = `,
      "s",
    ),
  );
});

test("holds last across rolls and stay in place, also after a resume", async () => {
  // Seed 7 opens with 1 1 4 5 5. The second 1 is the one held.
  const moves = ["2,5", "4", "4", "R", "3", "r"];
  const whole = await play(sandbox(), "--seed 7", moves);
  expect(whole.stdout).toMatch(/Held positions: 2 5\n.*Held positions: 2 4 5\n.*Held positions: 2 5\n.*2 HELD/s);
  expect(rolls(whole.stdout).slice(3, 5)).toEqual([
    "Roll 1 of 3: 1 [1] 4 5 [5]",
    expect.stringMatching(/^Roll 2 of 3: \d \[1\] \d \d \[5\]$/),
  ]);
  const box = sandbox();
  const before = await play(box, "--seed 7", [...moves.slice(0, 5), "quit"]);
  expect(before).toMatchObject({ code: 0, stdout: expect.stringContaining("yahtzee-sim play --resume") });
  expect(rolls((await play(box, "--resume", ["r"])).stdout)).toEqual(rolls(whole.stdout).slice(-2));
});

test("both forms of reroll replace the holds, and back returns to rolling", async () => {
  const direct = await play(sandbox(), "--seed 7", ["2", "reroll 2 5"]);
  const asked = await play(sandbox(), "--seed 7", ["2", "reroll", "0", "back", "reroll", "6", "2", "2", "25"]);
  expect(rolls(direct.stdout).at(-1)).toMatch(/^Roll 2 of 3: \[1\] \d \[4\] \[5\] \d$/);
  expect(rolls(asked.stdout).at(-1)).toBe(rolls(direct.stdout).at(-1));
  expect(asked.stdout).toMatch(
    /How many dice.*C {2}Chance +16.*from 0 to 5.*Which positions.*asked to reroll 2, but gave 1 position/s,
  );
});

test("each mistake gets its own message, and costs nothing", async () => {
  const mistakes = [
    ["", /Nothing was typed. Hold/],
    ["0", /no die at position 0/],
    ["6", /no die at position 6/],
    ["11", /Position 1 is there twice/],
    ["c", /still rolling/],
    ["keep 6 6 6 6", /have no 6 6 6 6 to keep/],
    ["score 99 in chance", /pay \d+ in Chance, not 99/],
    ["xyzzy", /not a key/],
    ["12345", /Held/],
    ["r", /nothing to roll/],
    ["help", /At any prompt/],
    ["f", /Chance/],
    ["", /Nothing was typed. Choose/],
    ["y", /already filled/],
    ["72", /no box "72"/],
    ["b", /locked/],
    ["r", /Type back/],
    ["card", /Grand total/],
    ["hint", /Expected total/],
    ["Full House", /scores \d+ in Full house/],
  ];
  const { stdout } = await play(sandbox(), "--seed 7 --rules sixteen-box", [
    "f",
    "y",
    ...mistakes.map(([line]) => line),
  ]);
  const replies = stdout.split("Player 1 >\n").slice(3);
  for (const [at, [, message]] of mistakes.entries()) expect(replies[at]).toMatch(message);
  expect(stdout.match(/Turn \d+/g)).toEqual(["Turn 1", "Turn 2", "Turn 3"]);
});

test("an f from habit after the third roll asks before it writes a zero", async () => {
  const { stdout } = await play(sandbox(), "--seed 7", ["r", "r", "f", "n", "back", "c", "r", "r", "r", "f", "Y"]);
  expect(stdout).toMatch(
    /Final roll.*Write 0 in Four of a kind\?.*No rolls are left.*in Chance.*Write 0.*scores 0 in Four of a kind/s,
  );
});

/** A seed whose first two turns open with five alike. */
const TWO_YAHTZEES = "331014";

test("a forced Joker is explained, and sixteen-box opens its bonus boxes", async () => {
  const forced = await play(sandbox(), `--seed ${TWO_YAHTZEES}`, ["f", "y", "f", "c"]);
  expect(forced.stdout).toMatch(/bonus of 100.*Forced Joker: it must go in \w+.*The forced Joker must go in/s);
  const sixteen = await play(sandbox(), `--seed ${TWO_YAHTZEES} --rules sixteen-box`, ["f", "y", "f", "B"]);
  expect(sixteen.stdout).toMatch(/Bonus Yahtzee 3.*Turn 2 of 16.*scores 100 in Bonus Yahtzee 1/s);
});

test("yatzy has keys for its pairs", async () => {
  expect((await play(sandbox(), "--seed 7 --rules yatzy", ["f", "d"])).stdout).toMatch(
    /P {2}One pair +10.*scores 12 in Two pairs/s,
  );
});

test("playing again deals fresh dice, and a chosen seed sets no high score", async () => {
  const box = sandbox();
  const { stdout } = await play(box, "--seed 7 --rules basic", [...turns(), "y", ...turns(1, NAMES), "no"]);
  expect(grandTotals(stdout)).toEqual([(await playGame(inOrder, { seed: 7, game: 2, rules: "basic" }))[0].total]);
  expect((await box.json("list high-scores")).highScores).toEqual([]);
  expectRefusal(await play(box, "--resume", []), /no unfinished game/);
});

test("games at the same time all keep their high scores, but not with a hint, nor for a bot", {
  tags: ["slow"],
}, async () => {
  const box = sandbox();
  const games = await Promise.all([
    box.runApart("play --name Ann --rules basic --bot greedy", { input: `${turns().join("\n")}\n` }),
    box.runApart("play --name Bo --rules basic", { input: `${turns().join("\n")}\n` }),
    box.runApart("play --name Cy --rules basic", { input: `${["hint", ...turns()].join("\n")}\n` }),
  ]);
  const [table, ...others] = (await box.json("list high-scores")).highScores;
  expect([others, table.rules.name]).toEqual([[], "basic"]);
  expect(Object.fromEntries(table.scores.map(({ name, total }) => [name, total]))).toEqual({
    Ann: grandTotals(games[0].stdout)[0],
    Bo: grandTotals(games[1].stdout)[0],
  });
  expect(games[0].stdout + games[1].stdout).toContain("New high score for basic");
});

test.runIf(UNIX)("Ctrl-C saves, a new game spares the old one, and a damaged file is reported and kept", async () => {
  const box = sandbox({ "data/yahtzee-sim/games/broken.json": "{" });
  const running = box.start("play --name Old --rules basic");
  running.child.stdin.write("f\n1\n");
  await until(() => running.stdout.includes("Turn 2"));
  running.child.kill("SIGINT");
  expect(await running.done).toMatchObject({ code: 130, stdout: expect.stringContaining("--resume") });
  await play(box, "--name New --rules basic", ["f", "1"]);
  const latest = await play(box, "--resume", turns(1, KEYS.slice(1)));
  expect(latest).toMatchObject({
    stdout: expect.stringContaining("Congratulations, New"),
    stderr: expect.stringContaining("broken.json is damaged"),
  });
  expect((await play(box, "--resume", [])).stdout).toContain("Old · Turn 2");
  expect(readdirSync(box.path("data/yahtzee-sim/games"))).toContain("broken.json");
});

test("a data folder that cannot be written does not stop play", async () => {
  const { code, stdout, stderr } = await play(
    sandbox({ "data/yahtzee-sim": "a file, not a folder" }),
    "--rules basic",
    turns(),
  );
  expect([code, stdout, stderr]).toEqual([
    0,
    expect.stringContaining("Congratulations"),
    expect.stringContaining("not being saved"),
  ]);
});

test.each([
  ["0", /from 1 to 12/],
  ["12 --bot greedy", /up to 12 seats/],
  ["1 --name A --name B", /2 names/],
  ["2 --resume", /keeps its players/],
])("play %s is refused", async (args, cause) => {
  expectRefusal(await play(sandbox(), args, []), cause);
});

test("a bot that cannot load is reported before anyone spends a turn", async () => {
  const box = sandbox({ "bot.ts": "export default (" });
  expect(await play(box, "--bot bot.ts --move-timeout 9", [])).toMatchObject({
    code: 1,
    stdout: "",
    stderr: expect.stringContaining("cannot-load"),
  });
  expect(existsSync(box.path("data/yahtzee-sim"))).toBe(false);
  // On Windows and macOS, the cache of compiled code is in this home too.
  expect(readdirSync(box.dir).filter((name) => !["local", "Library"].includes(name))).toEqual(["bot.ts"]);
});
