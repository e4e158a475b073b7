import { expect, test } from "vitest";
import { solverFor } from "../../build/api/solvers.js";
import { reviewOfSession } from "../../build/play/game-review.js";
import { eveningOf } from "../../build/play/history.js";
import { formerNames, offerAfter } from "../../build/play/new-name.js";
import { joining, leaving, leavingQuestion, renaming, tallyText, undoing } from "../../build/play/news.js";
import { ownQuestion } from "../../build/play/practice.js";
import { readSavedForm, savedForm } from "../../build/play/saved-form.js";
import { createGame, getRules } from "../../dist/index.js";
import { sandbox } from "../support/cli";
import { playTurns, sessionOf } from "../support/session";

const rules = getRules({ extends: "basic", boxes: ["sixes", "chance"] });
const reopened = (session) => readSavedForm(JSON.parse(JSON.stringify(savedForm(session)))).session;

/** A score pad on which these points are written in turn: everyone's Chance, then everyone's Sixes. */
function padOf(names, ...points) {
  const session = sessionOf({ rules, seats: names.map((name) => ({ name })) });
  for (const [at, each] of points.entries())
    session.apply({ write: at < names.length ? "chance" : "sixes", points: each });
  return session;
}

test("the others play on after a player leaves, who cannot win", () => {
  const session = padOf(["Ann", "Bo", "Cy"], 30, 5, 6);
  expect(leaving(session, 1)).toBe("Ann leaves on 30, and the others play on.");
  const later = reopened(session);
  for (const points of [12, 6]) later.apply({ write: "sixes", points });
  expect([later.game.over, later.game.cards.map(({ total }) => total), later.leaders]).toEqual([
    true,
    [30, 17, 12],
    [2],
  ]);
  expect(later.nextSetup.seats).toEqual([{ name: "Bo" }, { name: "Cy" }]);
});

test("undo after a rename takes back the name, and no score", () => {
  const session = padOf(["Anm", "Bo"], 30, 5);
  expect(renaming(session, 1, " Ann ")).toBe("Anm is now Ann in this game.");
  expect(() => renaming(session, 1, " BO ")).toThrow(/Bo/i);
  const later = reopened(session);
  expect([undoing(later), later.names, later.countedTotals]).toEqual([
    "Anm takes back the name Ann.",
    ["Anm", "Bo"],
    [30, 5],
  ]);
});

test("undo after a leave keeps the held dice and the high score", () => {
  const session = sessionOf({ seats: [{ name: "Ann" }, { name: "Bo" }, { name: "Cy" }], realDice: false });
  session.toggle([2, 4]);
  for (const seat of [1, 3]) {
    leaving(session, seat);
    expect(session.undoTouch()).toBe(false);
    session.undo();
    expect([session.game.left, session.hand.heldPositions, session.highScores().length]).toEqual([[], [2, 4], 3]);
  }
});

test("other games are offered a name only if it is nobody's yet", () => {
  const others = [["Anm", "Bo"], ["anm"], ["Cy"]].map((names) => ({ session: padOf(names) }));
  const after = (name) => {
    const session = padOf(["Anm", "Di"]);
    renaming(session, 1, name);
    return [offerAfter(["Anm", "Di"], session, others)?.games, formerNames(name, [...others, { session }])];
  };
  expect([after("Ann"), after("CY")]).toEqual([
    [others.slice(0, 2), []],
    [undefined, []],
  ]);
  const alone = padOf(["Anm"]);
  renaming(alone, 1, "Ann");
  expect(formerNames("Ann", [{ session: alone }])).toEqual(["Anm"]);
});

test("a latecomer takes the missed turns in a row, on the dice of a new seat", () => {
  const session = playTurns(sessionOf({ seats: [{ name: "Ann" }, { name: "Bo" }], realDice: false }), 5);
  expect(joining(session, "Cy")).toBe("Cy joins, and after Bo's turn takes 3 turns in a row to catch up.");
  const turns = [];
  while (!session.game.over) {
    turns.push([session.mover.name, session.game.faces.join("")]);
    playTurns(session, 1);
  }
  expect(turns.slice(0, 8).map(([name]) => name)).toEqual(["Bo", "Cy", "Cy", "Cy", "Ann", "Bo", "Cy", "Ann"]);
  const dealt = [];
  for (const game = createGame({ seed: "7", seats: 3 }); !game.over; ) {
    const { seat, dice, choices } = game.view();
    if (seat === 3) dealt.push(["Cy", dice.join("")]);
    game.step({ score: choices[0].category });
  }
  expect(turns.filter(([name]) => name === "Cy")).toEqual(dealt);
  expect(() => joining(session, "Di")).toThrow(/Start the next one/);
});

test.each([
  [["Ann"], [{ join: "Cy" }], "Cy"],
  [["Ann", "Bo"], [{ join: "Cy" }], "Cy"],
  [["Ann", "Bo", "Di"], [{ leave: 2 }, { leave: 3 }], undefined],
])("a correction among %j keeps the mover, after %j in that turn", (names, steps, mover) => {
  const session = padOf(names, ...names.map(() => 20));
  for (const step of [{ dice: [1, 2, 6, 6, 6] }, ...steps, { score: "sixes" }]) session.enter(step);
  session.enter({ correct: { seat: 1, box: "sixes", to: "sixes", points: 24 } });
  expect([session.game.cards[0].total, session.game.over ? undefined : session.mover.name]).toEqual([44, mover]);
});

test("a swap of names that version 4 stored cannot be half undone", () => {
  const seats = [
    { name: "Bo", formerly: "Ann" },
    { name: "Ann", formerly: "Bo" },
  ];
  const { session } = readSavedForm({ ...savedForm(padOf(["Bo", "Ann"])), version: 4, seats });
  expect([session.names, session.undoable]).toEqual([["Bo", "Ann"], undefined]);
});

test("to open an old game does not make it the one to review", async () => {
  const box = sandbox({ "one.json": '{"extends": "basic", "boxes": ["chance"]}' });
  for (const points of [20, 9]) await box.run("play --real-dice --rules one.json", { input: `chance ${points}\nn\n` });
  const [{ id }] = (await box.json("list games")).games;
  await box.run(`play --resume ${id}`, { input: "n\n" });
  expect((await box.json("review")).players[0].total).toBe(9);
});

test("a move is asked again against those who were at the table then", () => {
  const session = playTurns(sessionOf({ rules, seats: ["Ann", "Bo", "Cy"].map((name) => ({ name })) }), 1);
  leaving(session, 2);
  joining(session, "Di");
  playTurns(session, 1);
  const players = session.record.played.map((move) => ownQuestion(session, move).players.map(({ name }) => name));
  expect(players).toEqual([
    ["Ann", "Bo", "Cy"],
    ["Cy", "Ann", "Di"],
  ]);
});

test("the review of someone who left adds up", () => {
  const session = playTurns(sessionOf({ rules, seats: [{ name: "Ann" }, { name: "Bo" }], realDice: false }), 3);
  expect([leavingQuestion(session, 1), leavingQuestion(session, 2)]).toEqual([
    undefined,
    expect.stringMatching(/ends/),
  ]);
  leaving(session, 2);
  const { optimalMean, players } = reviewOfSession(solverFor(rules), session);
  const { left, total, luck, loss, unplayedPoints } = players[1];
  expect([left, unplayedPoints > 10]).toEqual([true, true]);
  expect(optimalMean + luck - loss - unplayedPoints).toBeCloseTo(total, 3);
});

test("the score pad refuses a Joker in a box that the rules forbid, but a stored one opens", () => {
  const session = sessionOf();
  for (const step of [{ write: "yahtzee", points: 50 }, { yahtzeeBonus: true }]) session.enter(step);
  expect(() => session.enter({ write: "chance", points: 30 })).toThrow(/own upper box/);
  session.enter({ write: "sixes", points: 30 });
  const correct = { seat: 1, box: "sixes", to: "chance", points: 30 };
  expect(() => session.enter({ correct })).toThrow(/own upper box/);
  for (const step of [{ yahtzeeBonus: true }, { write: "chance", points: 30 }]) session.enter(step);
  for (const step of [{ yahtzeeBonus: true }, { write: "three-of-a-kind", points: 5 }]) session.apply(step);
  expect(reopened(session).countedTotals).toEqual([415]);
});

test("the terminal offers a new name to earlier games, and its tally follows", async () => {
  const box = sandbox({ "one.json": '{"extends": "basic", "boxes": ["chance"]}' });
  const game = "chance 20\nchance 9\n";
  const input = `${game}y\n${game}y\nrename anm Ann\ny\njoin Mary Lou\n${game}leave mary lou\ny\nn\n`;
  const { stdout } = await box.run("play 2 --real-dice --rules one.json --name Anm Bo", { input });
  expect(stdout).toMatch(/Anm has 2 other games.*the game ends if Mary Lou leaves.*Wins so far: Ann 3, Bo 0/s);
  const { games } = await box.json("list games");
  expect(games.map(({ players }) => players[0].name)).toEqual(["Ann", "Ann", "Ann"]);
  expect((await box.run("list games")).stdout).toContain("Mary Lou 0 (left)");
  expect((await box.run("review")).stdout).toMatch(/Mary Lou: 0 = 23.33 optimal mean .* − 23.33 not played/);
});

test("to swap two names changes no earlier game", async () => {
  const box = sandbox({ "one.json": '{"extends": "basic", "boxes": ["chance"]}' });
  const input = "chance 20\nchance 9\ny\nrename Ann tmp\nn\nrename Bo Ann\nrename tmp Bo\nquit\n";
  await box.run("play 2 --real-dice --rules one.json --name Ann Bo", { input });
  const { games } = await box.json("list games");
  expect(games.map(({ players }) => players.map(({ name }) => name).join())).toEqual(["Ann,Bo", "Bo,Ann"]);
});

test("the tally counts an evening's wins, and not yesterday's", () => {
  const ago = (hours, ...points) => ({
    session: padOf(["Ann", "Bo"], ...points),
    savedAt: new Date(Date.now() - hours * 3600_000).toISOString(),
  });
  const games = [ago(24, 5, 30, 0, 0), ago(2, 5, 30, 0, 0), ago(1, 30, 5, 0, 0)];
  expect(tallyText(eveningOf(games, padOf(["Ann", "Bo"], 30, 5, 0, 0)))).toBe("Wins so far: Ann 2, Bo 1.");
});

test("the terminal renames a player as typed, and lets another leave", async () => {
  const box = sandbox({ "one.json": '{"extends": "basic", "boxes": ["chance"]}' });
  const input = "rename anm to Mary Ann\nchance 20\nleave bo\nchance 9\nn\n";
  const { stdout } = await box.run("play 3 --real-dice --rules one.json --name Anm Bo Cy", { input });
  expect(stdout).toMatch(/Bo leaves on 0.*Congratulations, Mary Ann/s);
});
