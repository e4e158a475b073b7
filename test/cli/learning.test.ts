import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { advise } from "../../dist/index.js";
import { sandbox } from "../support/cli";
import { typed } from "../support/table";

const SMALL = { extends: "basic", boxes: ["sixes", "large-straight", "chance"] };
const lines = (...all) => ({ input: all.map((line) => `${line}\n`).join("") });
const squeezed = ({ stdout }) => stdout.replace(/\s+/g, " ");
const boxWith = (more) => sandbox({ "small.json": JSON.stringify(SMALL), ...more });
/** Scores every turn early, and two in the wrong box. */
const HASTY = ["23455", "sixes", "66612", "large straight", "11123", "reroll all", "11223", "chance"];

test("correct takes a player by name or seat, and says what it cannot read", async () => {
  const box = boxWith();
  const typing = [
    ...[
      "chance 22",
      "chance 20",
      "correct chance 21",
      "CORRECT  mary ann's Chance to Sixes 18",
      "correct 1 c to 6 = 12",
    ],
    ...["undo", "undo", "redo", "correct", "correct chnace 3", "correct sixes", "correct ls 40", "redo", "redo"],
  ];
  const said = squeezed(
    await box.run("play 2 --real-dice --rules small.json --name Bo".split(" ").concat("Mary Ann"), lines(...typing)),
  );
  for (const words of [
    "Bo now has 21 in Chance, not 22.",
    "Mary Ann now has 18 in Sixes, not 20 in Chance.",
    "Bo takes back the correction of Chance.",
    "Mary Ann puts back the correction of Chance.",
    "Say which box",
    'Did you mean "chance"?',
    "Give the right points too",
    "Nobody has anything in Large straight",
    "nothing to redo",
  ])
    expect(said).toContain(words);
  expect((await box.json("list games")).games[0].players.map(({ total }) => total)).toEqual([12, 18]);
});

test("a box named as one of the newer words goes first while it is open", async () => {
  const define = Object.fromEntries(["odds", "why", "redo", "correct"].map((name) => [name, { pays: "all-dice" }]));
  const box = boxWith({ "odd.json": JSON.stringify({ extends: "basic", boxes: Object.keys(define), define }) });
  const typing = [
    "11111",
    "/odds",
    "odds",
    "odds",
    "22222",
    "why",
    "33333",
    "redo",
    "correct 20",
    "correct correct 25",
  ];
  const said = squeezed(await box.run("play --real-dice --rules odd.json", lines(...typing)));
  expect(said.match(/nobody to beat/g)).toHaveLength(2);
  expect((await box.json("review")).players[0].card).toEqual({ odds: 5, why: 10, redo: 15, correct: 25 });
});

test.each(["why", "odds"])("%s counts as a hint", async (word) => {
  const played = await boxWith().run("play --rules small.json", lines(word, "sixes", "ls", "chance"));
  expect(played.stdout).toContain("A game with hints or coaching sets no high score.");
});

test("any game that is listed can be resumed or reviewed", async () => {
  const box = boxWith();
  for (const moves of [HASTY, ["chance 22"], ["chance 9"]])
    await box.run("play --real-dice --rules small.json", lines(...moves));
  const { games } = await box.json("list games");
  expect(games.map(({ turn, players }) => [turn, players[0].total])).toEqual([
    [null, 9],
    [2, 22],
    [2, 9],
  ]);
  await box.run(`play --resume ${games[1].id.toUpperCase()}`, lines("sixes 18"));
  await box.run(`play --resume ${games[0].id}`, lines("correct sixes 6"));
  const after = await box.json("list games");
  expect(after.games.map(({ turn, players }) => [turn, players[0].total])).toEqual([
    [null, 15],
    [3, 40],
    [2, 9],
  ]);
  expect((await box.json(`review ${games[1].id}`)).players[0].total).toBe(40);
  expect((await box.run("review 0000ffff")).stderr).toContain("list games");
});

test("review grades every move, and sums up a player's games", async () => {
  const box = boxWith();
  for (const name of ["Ann", "ANN"])
    await box.run(`play --real-dice --rules small.json --name ${name}`, lines(...HASTY));
  const [{ loss }] = (await box.json("review")).players;
  expect(squeezed(await box.run("review --moves"))).toMatch(
    /Turn 2, on 0 points Filled: Sixes 0 blunder 1 2 6 6 6 with 2 rolls left: scoring 0 in Large straight cost/,
  );
  expect((await box.json("review --all")).players).toMatchObject([
    { games: [{ pointsLost: loss }, { pointsLost: loss }], commonest: { habit: "stopping with rolls left", times: 6 } },
  ]);
  expect((await box.run("review --all")).stdout).toMatch(/^ +2 +[\d.]+ {2}█{50}$/m);
  expect((await box.run("review --all --name Anne")).stderr).toContain('Did you mean "ANN"?');
});

const askedIn = ({ stdout }) =>
  [...stdout.matchAll(/: (\d \d \d \d \d)\. (\w+ \w+)/g)].map((found) => found.slice(1).join(" "));

test("practice asks about a player's own mistakes, and brings back just those that are missed", async () => {
  const box = boxWith();
  await box.run("play --real-dice --rules small.json", lines(...HASTY));
  const [best] = advise("23455", { rollsLeft: 2, rules: SMALL });
  const first = await box.run("practice --count 2", lines("2345", typed(best.action), "large straight"));
  expect(askedIn(first)).toEqual(["2 3 4 5 5 You went", "1 2 6 6 6 You went"]);
  expect(squeezed(first)).toMatch(/Type keep and the faces.*Right!.*Not quite.*You got 1 of 2 right/);
  const [better] = advise("12666", { rollsLeft: 2, rules: SMALL, card: { sixes: 0 } });
  const second = await box.run("practice --count 2", lines(typed(better.action)));
  expect(askedIn(second)).toEqual(["1 2 6 6 6 You missed", "1 1 2 2 3 You went"]);
  expect(askedIn(await box.run("practice --count 1"))).toEqual(["1 1 2 2 3 You went"]);
  expect(readdirSync(box.path("data/yahtzee-sim/practice"))).toHaveLength(2);
});

test("with no games, practice asks where the obvious move is costly, and ends on a card with no such place", async () => {
  const box = boxWith({ "one.json": '{"extends": "basic", "boxes": ["chance"]}' });
  expect(askedIn(await box.run("practice --rules small.json"))[0]).toContain("The obvious");
  expect((await box.run("practice --rules one.json")).stdout).toContain("nothing left to ask");
});
