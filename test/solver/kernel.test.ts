import fc from "fast-check";
import { expect, test } from "vitest";
import { setupsFor } from "../../build/agents/setup.js";
import { solverFor } from "../../build/api/solvers.js";
import { advise, getRules } from "../../dist/index.js";
import { anyCard, anyDice, FULL_CARD, SEEDED, viewOf, without } from "../support/games";
import { cardTotal, RULE_SETS } from "../support/plain-rules.js";
import { PlainSolver, plainTurn } from "../support/plain-solver.js";

const HOUSE = [
  { extends: "official", upperThreshold: 50, upperBonus: 500, yahtzeeBonus: 7, joker: "none" },
  { extends: "basic", upperThreshold: 70, upperBonus: 20, joker: "free" },
];
const anyRollsLeft = fc.integer({ min: 0, max: 2 });

test.each([...RULE_SETS, ...HOUSE])("the kernel agrees with a plain solver late in the game under %j", (option) => {
  const rules = getRules(option);
  const plain = new PlainSolver(rules);
  const agrees = (card, dice, rollsLeft) => {
    const turn = plain.turn(card);
    const moves = advise(dice, { rules, card, rollsLeft });
    for (const { action, expected, loss } of moves) {
      expect(expected).toBeCloseTo(cardTotal(rules, card) + turn.value(action, dice, rollsLeft), 3);
      expect(loss).toBeCloseTo(moves[0].expected - expected, 9);
      expect(loss).toBeGreaterThanOrEqual(0);
    }
  };
  const dice = fc.oneof(anyDice, fc.constant([4, 4, 4, 4, 4]));
  fc.assert(fc.property(anyCard(rules, 2, 3), dice, anyRollsLeft, agrees), { ...SEEDED, numRuns: 8 });
});

test.each(RULE_SETS)("the planner follows any valuation exactly under %s", (name) => {
  const rules = getRules(name);
  const { planner } = setupsFor(solverFor(rules), {})(Math.random);
  // Not even monotonic in the points.
  const worth = ({ category, points, yahtzeeBonus }) => Math.sin(points + category.length) * 10 + yahtzeeBonus;
  const agrees = (card, dice, rollsLeft) => {
    const turn = plainTurn(rules, card, worth);
    const view = viewOf(rules, card, dice, rollsLeft);
    const moves = planner.rank(view, worth);
    for (const { action, value } of moves) expect(value).toBeCloseTo(turn.value(action, dice, rollsLeft), 9);
    expect(planner.agent(worth).decide(view)).toEqual(moves[0].action);
  };
  fc.assert(fc.property(anyCard(rules, 1, 12), anyDice, anyRollsLeft, agrees), { ...SEEDED, numRuns: 20 });
});

test("with only chance open, a turn is worth 23.333", () => {
  const { solver } = setupsFor(solverFor("official"), {})(Math.random);
  const card = without(FULL_CARD, "chance");
  expect(solver.expected({ card, yahtzeeBonus: 0 }) - cardTotal(getRules(), card)).toBeCloseTo(70 / 3, 4);
});

test("advice lists each distinct move once", () => {
  const moves = advise("22335", { rollsLeft: 1, card: without(FULL_CARD, "chance", "twos") }).map(({ action }) =>
    JSON.stringify(action),
  );
  // Two boxes, and 3 × 3 × 2 keeps.
  expect([moves.length, new Set(moves).size]).toEqual([20, 20]);
});
