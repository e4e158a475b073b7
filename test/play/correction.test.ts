import fc from "fast-check";
import { expect, test } from "vitest";
import { solverFor } from "../../build/api/solvers.js";
import { reviewOfSession } from "../../build/play/game-review.js";
import { correcting } from "../../build/play/news.js";
import { readSavedForm, savedForm } from "../../build/play/saved-form.js";
import { getRules } from "../../dist/index.js";
import { playTurns, sessionOf } from "../support/session";

const turn = (dice, score) => [{ dice: [...dice].map(Number) }, { score }];
const pad = (write, points) => [{ write, points }];

function sessionAfter(turns, setup) {
  const session = sessionOf(setup);
  for (const step of turns.flat()) session.apply(step);
  return session;
}

const correct = (session, box, to, points, seat = 1) => correcting(session, { seat, box, to, points });
const cardOf = (session, seat = 1) => session.game.standings()[seat - 1];
const reviewOf = (session) => reviewOfSession(solverFor(session.setup.rules), session);

test("a corrected game is the game that was entered rightly, in its card and its review", () => {
  const later = [
    turn("66612", "sixes"),
    turn("23456", "large-straight"),
    [{ dice: [1, 1, 4, 5, 5] }, { keep: [5, 5] }],
  ];
  const slipped = sessionAfter([turn("44412", "chance"), ...later]);
  expect(correct(slipped, "chance", "fours", 12)).toBe("Ann now has 12 in Fours, not 15 in Chance. Total: 70.");
  expect(reviewOf(slipped)).toEqual(reviewOf(sessionAfter([turn("44412", "fours"), ...later])));
  expect(slipped.faces).toEqual([0, 0, 0, 5, 5]);
  expect(correct(slipped, "fours", "fours", 16)).toContain("no longer fit");
  expect(reviewOf(slipped)).toEqual(reviewOf(sessionAfter([pad("fours", 16), ...later])));
});

test("bonuses follow the corrected card", () => {
  const session = sessionAfter([pad("yahtzee", 0), pad("sixes", 24), pad("fours", 12), turn("55555", "fives")]);
  expect(correct(session, "yahtzee", "yahtzee", 50)).toContain("The Yahtzee bonus is now 100.");
  correct(session, "fours", "fours", 16);
  expect(cardOf(session).total).toBe(50 + 24 + 16 + 25 + 100 + 35);
  expect(correct(session, "fives", "fives", 20)).toContain("The Yahtzee bonus is now 0.");
  expect(cardOf(session).total).toBe(50 + 24 + 16 + 20);
});

test.each([
  [[pad("ones", 2), pad("twos", 4)], ["ones", "twos", 2], /turn 2 impossible, which put 4 in Twos.*already filled/],
  [[pad("ones", 2), pad("twos", 4)], ["twos", "ones", 2], /^The ones box is already filled/],
  [[pad("ones", 2)], ["ones", "ones", 7], /cannot hold 7/],
  [[pad("ones", 2)], ["ones", "ones", 2], /holds 2 already/],
  [[pad("ones", 2)], ["twos", "twos", 2], /nothing in Twos/],
  [
    [pad("yahtzee", 50), [{ yahtzeeBonus: true }], pad("ones", 5)],
    ["yahtzee", "yahtzee", 0],
    /turn 2.*5 in Ones.*needs 50/,
  ],
  [
    [pad("yahtzee", 50), [{ yahtzeeBonus: true }]],
    ["yahtzee", "yahtzee", 0],
    /turn 2 impossible, which is being played/,
  ],
  [
    [pad("yahtzee", 50), pad("fours", 8), turn("44444", "large-straight")],
    ["fours", "twos", 8],
    /turn 3.*40 in Large straight.*must go in fours/,
  ],
])("a correction that cannot stand says why, and changes nothing: %#", (turns, change, reason) => {
  const session = sessionAfter(turns);
  const before = [session.events, cardOf(session)];
  expect(() => correct(session, ...change)).toThrow(reason);
  expect([session.events, cardOf(session)]).toEqual(before);
});

test("a free Joker that would pay less is refused, and not changed without a word", () => {
  const turns = [pad("yahtzee", 50), pad("fours", 8), turn("44444", "large-straight")];
  const session = sessionAfter(turns, { rules: getRules("free-joker") });
  expect(() => correct(session, "fours", "twos", 8)).toThrow("would pay 0");
});

test("a bot's moves stand, and dealt dice are never corrected", () => {
  const session = playTurns(sessionOf({ seats: [{ name: "Ann" }, { name: "B", bot: "greedy" }] }), 8);
  const bot = cardOf(session, 2);
  correct(session, "ones", "yahtzee", 50);
  expect(cardOf(session, 2)).toEqual(bot);
  expect(() => correct(session, "ones", "ones", 5, 2)).toThrow("is a bot");
  expect(() => correct(playTurns(sessionOf({ realDice: false }), 1), "ones", "ones", 5)).toThrow("use undo");
});

test("a Yahtzee that is put right in a finished game opens its bonus boxes", () => {
  const rules = getRules("sixteen-box");
  const session = playTurns(sessionOf({ rules, seats: [{ name: "Ann" }, { name: "Bo" }] }), 26);
  correct(session, "yahtzee", "yahtzee", 50, 2);
  expect([session.game.over, session.game.seat]).toEqual([false, 2]);
  playTurns(session, 3);
  correct(session, "yahtzee", "yahtzee", 50, 1);
  expect([cardOf(playTurns(session, 3)).open, session.game.over]).toEqual([[], true]);
  expect(() => correct(session, "yahtzee", "yahtzee", 0)).toThrow(/turn 14 impossible.*full by then/);
});

test("any corrections, undone and redone through a save, leave every other box as it was", () => {
  const change = fc.tuple(fc.integer({ min: 1, max: 2 }), fc.nat(4), fc.nat(12), fc.nat(30));
  const property = fc.property(fc.array(change, { minLength: 1, maxLength: 5 }), (changes) => {
    let session = playTurns(sessionOf({ seats: [{ name: "Ann" }, { name: "Bo" }] }), 10);
    const { tables } = session.game;
    const cards = [session.game.standings()];
    for (const [seat, filled, place, choice] of changes) {
      const { card, open } = cardOf(session, seat);
      const box = Object.keys(card)[filled];
      const to = open[place] ?? box;
      const possible = tables
        .possiblePoints(tables.names.indexOf(to))
        .filter((points) => to !== box || points !== card[box]);
      const points = possible[choice % possible.length];
      correct(session, box, to, points, seat);
      const { [box]: _, ...rest } = card;
      expect(cardOf(session, seat).card).toEqual({ ...rest, [to]: points });
      cards.push(session.game.standings());
    }
    for (const _ of changes) session.undo();
    expect(session.game.standings()).toEqual(cards[0]);
    for (const expected of cards.slice(1)) {
      ({ session } = readSavedForm(savedForm(session)));
      session.redo();
      expect(session.game.standings()).toEqual(expected);
    }
  });
  fc.assert(property, { seed: 7, numRuns: 30 });
});

test("redo puts back the bots' replies too, and a new move ends it", () => {
  const session = playTurns(sessionOf({ realDice: false, seats: [{ name: "Ann" }, { name: "B", bot: "greedy" }] }), 4);
  const { events } = session;
  for (const step of ["undo", "undo", "redo", "redo"]) session[step]();
  expect(session.events).toEqual(events);
  session.undo();
  session.apply({ score: "chance" });
  expect(() => session.redo()).toThrow("nothing to redo");
});

test("a Yahtzee bonus that was forgotten can be added, and taken away again", () => {
  const session = sessionAfter([pad("yahtzee", 50), pad("fours", 20), pad("ones", 2)]);
  const change = (box, points, yahtzeeBonus) => correcting(session, { seat: 1, box, to: box, points, yahtzeeBonus });
  expect(change("fours", 20, true)).toBe("Ann now has 20 in Fours. Total: 172. The Yahtzee bonus is now 100.");
  expect(() => change("ones", 2, true)).toThrow("Five alike cannot make 2");
  expect(change("fours", 20, false)).toContain("Total: 72.");
});
