import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { bench, getRules, greedy, heuristic, optimal, playGame, tactical } from "../../dist/index.js";
import { anyCard, anyDice, FULL_CARD, SEEDED, viewOf, without } from "../support/games";
import { cardTotal } from "../support/plain-rules.js";
import { plainTurn } from "../support/plain-solver.js";

const rules = getRules();

/** Every legal action, the slow way. */
function actionsIn({ dice, rollsLeft, choices }) {
  const keeps = Array.from({ length: rollsLeft > 0 ? 32 : 0 }, (_, bits) => ({
    keep: dice.filter((_, at) => (bits >> at) & 1),
  }));
  return [...choices.map(({ category }) => ({ score: category })), ...keeps];
}

function expectBest(agent, view, worth, digits) {
  const turn = plainTurn(rules, view.card, worth);
  const value = (action) => turn.value(action, view.dice, view.rollsLeft);
  expect(value(agent({ rules }).decide(view))).toBeCloseTo(Math.max(...actionsIn(view).map(value)), digits);
}

const anyRollsLeft = fc.integer({ min: 0, max: 2 });

describe("greedy", () => {
  test("maximises the points that it expects to write this turn", () => {
    const isBest = (card, dice, rollsLeft) =>
      expectBest(greedy, viewOf(rules, card, dice, rollsLeft), ({ points }) => points, 4);
    fc.assert(fc.property(anyCard(rules, 1, 13), anyDice, anyRollsLeft, isBest), { ...SEEDED, numRuns: 60 });
  });

  test("takes the first of equal boxes", () => {
    expect(greedy({ rules }).decide(viewOf(rules, {}, [5, 6, 6, 6, 6], 0))).toEqual({ score: "three-of-a-kind" });
  });
});

describe("heuristic", () => {
  test("spends a box whose par is low, and saves one whose par is high", () => {
    const decide = (params) => heuristic({ rules, params }).decide(viewOf(rules, {}, [1, 2, 4, 5, 5], 0));
    expect(decide({ chance: 0 })).toEqual({ score: "chance" });
    expect(decide({ chance: 100 })).not.toEqual({ score: "chance" });
  });

  test.each([
    ["heuristic:chanse=3", /Did you mean "chance"/],
    ["heuristic:chance=lots", /must be a number/],
    ["heuristic:spread=0", /from 0.001/],
    ["heuristic:pace", /key=value/],
    ["greedy:risk=1", /takes no parameters/],
  ])("refuses %s", async (agent, reason) => {
    await expect(bench({ agents: [agent], games: 1 })).rejects.toThrow(reason);
  });
});

describe("tactical", () => {
  test("alone, plays as optimal", async () => {
    for (let game = 1; game <= 10; game++)
      expect(await playGame(tactical, { seed: 1, game })).toEqual(await playGame(optimal, { seed: 1, game }));
  });

  test("goes for the Yahtzee that it needs to win, where optimal takes the points", () => {
    // 28 in chance loses by 2. Five alike bring the bonus of 100.
    const card = { ...without(FULL_CARD, "chance"), yahtzee: 50 };
    const view = viewOf(rules, card, [1, 1, 1, 6, 6], 2, [{ ...card, chance: 30, "large-straight": 40 }]);
    expect(tactical({ rules }).decide(view)).toEqual({ keep: [1, 1, 1] });
    expect(optimal({ rules }).decide(view)).toEqual({ keep: [6, 6] });
  });

  test("takes a safe box that wins, where optimal rolls on", () => {
    const card = without(FULL_CARD, "chance");
    const view = viewOf(rules, card, [3, 3, 4, 5, 6], 1, [FULL_CARD]);
    expect(tactical({ rules }).decide(view)).toEqual({ score: "chance" });
    expect(optimal({ rules }).decide(view)).toHaveProperty("keep");
  });

  test("plays the final turn exactly, against the best of several opponents", () => {
    const isBest = (card, dice, rollsLeft, chance) => {
      const [last] = rules.boxes.filter((box) => !(box in card));
      const rival = { ...card, [last]: last === "chance" ? 5 : 0, chance };
      const worth = ({ points, yahtzeeBonus }) =>
        (Math.sign(cardTotal(rules, { ...card, [last]: points }) + yahtzeeBonus - cardTotal(rules, rival)) + 1) / 2;
      const beaten = Object.fromEntries(rules.boxes.map((box) => [box, box === "chance" ? 5 : 0]));
      expectBest(tactical, viewOf(rules, card, dice, rollsLeft, [beaten, rival]), worth, 8);
    };
    fc.assert(fc.property(anyCard(rules, 1, 1), anyDice, anyRollsLeft, fc.integer({ min: 18, max: 30 }), isBest), {
      ...SEEDED,
      numRuns: 60,
    });
  });
});
