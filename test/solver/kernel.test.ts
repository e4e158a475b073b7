import fc from "fast-check";
import { expect, test } from "vitest";
import { setupsFor } from "../../build/agents/setup.js";
import { solverFor } from "../../build/api/solvers.js";
import { range } from "../../build/common/numbers.js";
import { EMPTY_CARD } from "../../build/engine/scorecard.js";
import { Kernel64 } from "../../build/solver/kernel64.js";
import { goalOf } from "../../build/solver/reaching/layout.js";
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

test("a plan that was followed before has the chances that it has when it is the first", () => {
  const solver = solverFor({ extends: "official", boxes: ["fours", "fives", "sixes", "chance"], upperThreshold: 45 });
  const { states } = solver.solution();
  const plans = range(15).flatMap((sheet) =>
    [...states.upperTotals(sheet)].map((total) => solver.kernel.using(solver.solution()).planOf(sheet, total).slice()),
  );
  const chancesIn = (kernel, plan) => [kernel.follow(plan), ...kernel.chances];
  for (const plan of plans) solver.kernel64.follow(plan);
  for (const plan of plans.filter((_, at) => at % 5 === 0).reverse())
    expect(chancesIn(solver.kernel64, plan)).toEqual(chancesIn(new Kernel64(solver.kernel64.endings), plan));
});

test("a target's needs get the same plans one by one as in a row", () => {
  const solver = solverFor({ extends: "official", boxes: ["sixes", "large-straight", "yahtzee", "chance"] });
  const goal = goalOf(EMPTY_CARD, [1, 300]);
  const table = solver.targetKernel.using(solver.table({ kind: "targets", from: 0, goal }).memory);
  const needs = range(43).map((at) => 1 + 7 * at);
  const plansBy = (planFor) => needs.map((need) => [planFor(need)(need), Buffer.from(table.plans).toString("hex")]);
  const inARow = table.planner(solver.solution(), 0, 0, 300);
  expect(plansBy(() => inARow)).toEqual(plansBy((need) => table.planner(solver.solution(), 0, 0, need)));
});
