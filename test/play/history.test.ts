import { expect, test } from "vitest";
import { solverFor } from "../../build/api/solvers.js";
import { getRules } from "../../build/engine/get-rules.js";
import { historiesOf, historyWords } from "../../build/play/history.js";
import { sessionOf } from "../support/session";

const rulesOf = (boxes, more = {}) => getRules({ extends: "basic", boxes, ...more });
const SEATS = [{ name: "Ann" }, { name: "Bo" }];

/** `turn` enters one turn's dice, or none, before its box. */
function played(rules, turn) {
  const session = sessionOf({ rules, seats: SEATS, realDice: true });
  while (!session.game.over) for (const step of turn(session.game.card)) session.apply(step);
  return { id: "", savedAt: "", session };
}

const firstOpen = ({ tables, turns }) => tables.names[turns];
const withReroll = (card) => [
  { dice: [1, 2, 2, 4, 6] },
  { keep: [1] },
  { dice: [1, 1, 2, 4, 6] },
  { score: firstOpen(card) },
];
const finalDice = (card) => [{ dice: [1, 1, 2, 4, 6] }, { score: firstOpen(card) }];
const partly = (card) => (card.turns === 0 ? [{ write: firstOpen(card), points: 6 }] : withReroll(card));

test("only games of one kind are averaged, and each figure names its rules", () => {
  const two = rulesOf(["sixes", "chance"], { name: "two" });
  const one = rulesOf(["chance"], { name: "one" });
  const games = [
    played(two, withReroll),
    played(one, withReroll),
    played(two, finalDice),
    played(two, partly),
    played(two, withReroll),
  ];
  const histories = historiesOf(["Ann"], games, solverFor);
  expect(histories.map((history) => historyWords(history)[0].replace(/\d+\.\d/, "N"))).toEqual([
    "Ann loses N points a game to perfect play, over 2 games of two.",
    "Ann loses N points a turn to perfect play, over 1 game of two.",
    "Ann loses N points a game to perfect play, over 1 game of two.",
    "Ann loses N points a game to perfect play, over 1 game of one.",
  ]);
  expect(histories.map(({ finalDiceOnly }) => finalDiceOnly)).toEqual([false, false, true, false]);
  expect(histories[0].meanPointsLost).toBe(historiesOf(["Ann"], [games[0]], solverFor)[0].meanPointsLost);
});

test("nine rule sets that were played in turn take one solver each", () => {
  const all = Array.from({ length: 9 }, (_, at) =>
    rulesOf(["sixes", "chance"], { upperThreshold: 12, upperBonus: 1 + at }),
  );
  const used = new Set();
  const counting = (rules) => used.add(solverFor(rules)) && solverFor(rules);
  const histories = historiesOf(
    ["Ann", "Bo"],
    [...all, ...all].map((rules) => played(rules, withReroll)),
    counting,
  );
  expect([used.size, histories.length, new Set(histories.map(({ rules }) => rules)).size]).toEqual([9, 18, 9]);
});
