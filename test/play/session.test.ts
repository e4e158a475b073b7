import { expect, test } from "vitest";
import { readSavedForm, savedForm } from "../../build/play/saved-form.js";
import { sessionOf } from "../support/session";

test("a step says what it wrote, with the bonuses that it earned", () => {
  const session = sessionOf();
  for (const [write, points] of Object.entries({ sixes: 24, fives: 20, yahtzee: 50 })) session.apply({ write, points });
  session.apply({ dice: [4, 4, 4, 4, 4] });
  expect(session.apply({ score: "fours" })).toEqual({
    seat: 1,
    box: "fours",
    points: 20,
    yahtzeeBonus: 100,
    upperBonus: 35,
    total: 249,
  });
});

test("an illegal step changes nothing", () => {
  const session = sessionOf();
  session.apply({ dice: [1, 2, 3, 6, 6] });
  session.apply({ keep: [6, 6] });
  expect(() => session.apply({ dice: [1, 2, 3, 4, 6] })).toThrow(/You kept 6 6/);
  expect([session.faces.toSorted(), session.record.steps.length]).toEqual([[0, 0, 0, 6, 6], 2]);
});

test("undo takes back a person's step and the bot's since, and that is saved", () => {
  const session = sessionOf({ realDice: false, seats: [{ name: "Ann" }, { name: "Bot", bot: "greedy" }] });
  for (const step of [{ score: "chance" }, { keep: [] }, { score: "ones" }]) session.apply(step);
  expect(session.undo()).toEqual({ score: "chance" });
  const { session: again } = readSavedForm(savedForm(session));
  expect([again.record.steps, again.faces, again.highScores()]).toEqual([[], [1, 1, 4, 5, 5], "a move taken back"]);
});

test("a stored game opens although it holds an entry that is now refused", () => {
  const session = sessionOf();
  for (const step of [{ write: "yahtzee", points: 50 }, { yahtzeeBonus: true }]) session.enter(step);
  expect(() => session.enter({ write: "chance", points: 22 })).toThrow(/cannot make 22/);
  session.apply({ write: "chance", points: 22 });
  expect(readSavedForm(savedForm(session)).session.game.card.total).toBe(172);
});
