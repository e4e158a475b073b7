import fc from "fast-check";
import { expect, test } from "vitest";
import { solverFor } from "../../build/api/solvers.js";
import { edgeCases } from "../../build/bots/edge-cases.js";
import { advise, exact, getRules, greedy, heuristic, optimal, playGame, random, tactical } from "../../dist/index.js";
import { fastCards, SEEDED } from "../support/games";
import { cardTotal, plainChoices, UPPER } from "../support/plain-rules.js";
import { PlainSolver } from "../support/plain-solver.js";

const anyNeeds = fc.oneof(
  fc.constant(undefined),
  fc.record({ groups: fc.constantFrom([2], [3], [5], [2, 2], [2, 3], [1, 1, 2], [1, 4]), sameFace: fc.boolean() }),
  fc.record({ runs: fc.subarray(["123", "2345", "3456", "12345", "13456", "16"], { minLength: 1 }) }),
  fc.record({ faces: fc.subarray([1, 2, 3, 4, 5, 6], { minLength: 1 }) }),
  fc.record({ sum: fc.tuple(fc.integer({ min: 5, max: 17 }), fc.integer({ min: 17, max: 30 })) }),
);
const anyBox = fc.record({
  needs: anyNeeds,
  pays: fc.oneof(fc.integer({ min: 1, max: 150 }), fc.constantFrom("all-dice", "matching-dice")),
  plus: fc.constantFrom(0, 0, 7, 50),
});

const anySmallCard = fc.record({
  extends: fc.constant("official"),
  boxes: fc.shuffledSubarray([...UPPER, "a1", "a2", "a3", "full-house", "yahtzee"], { minLength: 1, maxLength: 4 }),
  define: fc.record({ a1: anyBox, a2: anyBox, a3: anyBox, "full-house": anyBox }),
  rolls: fc.integer({ min: 1, max: 3 }),
  order: fc.constantFrom("any", "any", "top-down"),
  upperThreshold: fc.integer({ min: 1, max: 25 }),
  upperBonus: fc.constantFrom(0, 35, 200),
});

/** Plays some games with `optimal`, and holds every view and its advice to the plain rules and solver. */
async function expectPlainPlay(rules, plainRules, games, fromRound = 1) {
  const plain = new PlainSolver(plainRules);
  const perfect = optimal({ rules });
  const decide = (view) => {
    const { card, dice, rollsLeft, choices, round, yahtzeeBonus } = view;
    expect(choices).toEqual(plainChoices(plainRules, card, dice));
    if (round < fromRound) return perfect.decide(view);
    const turn = plain.turn(card);
    for (const { action, expected } of advise(dice, { ...view, rules })) {
      expect(expected).toBeCloseTo(cardTotal(plainRules, card) + yahtzeeBonus + turn.value(action, dice, rollsLeft), 3);
    }
    return perfect.decide(view);
  };
  for (let game = 1; game <= games; game++) await playGame({ decide }, { rules, seed: 3, game });
  return plain;
}

async function expectSameOnFastPath(rules) {
  for (const [name, agent] of Object.entries({ greedy, heuristic, optimal })) {
    const fast = fastCards(rules, name, { seat: 1, first: 1, count: 20 });
    for (let game = 1; game <= 20; game++) {
      const [{ card, total }] = await playGame(agent, { rules, seed: 7, game });
      const points = rules.boxes.map((box, at) => [box, fast.points[(game - 1) * 16 + at]]);
      expect([Object.fromEntries(points), fast.totals[game - 1]]).toEqual([card, total]);
    }
  }
}

test("on small random cards, the kernel, the fast path and exact agree with the plain solver", async () => {
  const agrees = async (file) => {
    const rules = getRules(file);
    const plain = await expectPlainPlay(rules, { ...file, custom: file.define, joker: "none", yahtzeeBonus: 0 }, 1);
    await expectSameOnFastPath(rules);
    expect((await exact({ agents: ["optimal"], rules })).agents[0].mean).toBeCloseTo(plain.toCome({}), 4);
    await playGame([tactical, random], { rules, seed: 1 });
    for (const game of edgeCases(solverFor(rules).tables, 1)) game.step(heuristic({ rules }).decide(game.view()));
  };
  await fc.assert(fc.asyncProperty(anySmallCard, agrees), { ...SEEDED, numRuns: 25 });
});

test.each(["forced", "free"])("a %s Joker works on a card in any order, with boxes of its own", async (joker) => {
  const define = {
    yahtzee: { needs: { groups: [5] }, pays: "all-dice", plus: 33 },
    low: { needs: { sum: [6, 9] }, pays: 40, plus: 3 },
  };
  const boxes = ["low", "sixes", "ones", "yahtzee", "fours", "twos", "fives", "threes"];
  const file = { extends: "official", boxes, define, joker, yahtzeeBonus: 77, upperThreshold: 63, upperBonus: 35 };
  const [rules, plainRules] = [getRules(file), { ...file, custom: define }];
  await expectPlainPlay(rules, plainRules, 1, 6);
  await expectSameOnFastPath(rules);
  const plain = new PlainSolver(plainRules);
  for (const card of [
    { yahtzee: 43, ones: 3, twos: 6, fours: 16, fives: 20 },
    { yahtzee: 0, ones: 3, twos: 6, fours: 16, threes: 9 },
  ]) {
    for (const dice of [1, 3, 6].map((face) => Array(5).fill(face))) {
      const moves = advise(dice, { rules, card, rollsLeft: 0 });
      expect(moves.map(({ action }) => action.score).sort()).toEqual(
        plainChoices(plainRules, card, dice)
          .map(({ category }) => category)
          .sort(),
      );
      expect(moves[0].expected).toBeCloseTo(
        cardTotal(file, card) + plain.turn(card).value(moves[0].action, dice, 0),
        3,
      );
    }
  }
});

async function expectMean(rules, mean) {
  expect(Math.abs((await exact({ agents: ["optimal"], rules })).agents[0].mean - mean)).toBeLessThan(0.00001);
}

const sameFace = (pays, ...groups) => ({ needs: { groups, sameFace: true }, pays });

test.each([
  ["yacht", 166.955068],
  ["yacht-dice", 191.774369],
  [{ extends: "yatzy", order: "top-down", upperThreshold: 42 }, 150.216797],
  [{ extends: "basic", rolls: 2 }, 187.715789],
  [{ extends: "basic", rolls: 1 }, 127.414416],
  [{ extends: "official", boxes: UPPER }, 71.95153],
  [{ extends: "official", boxes: ["chance"] }, 23.333333],
])("optimal under %j has the reference mean", expectMean);

test.each([
  [{ extends: "yatzy", define: { "full-house": sameFace("all-dice", 3, 2) } }, 248.468091],
  [{ extends: "yatzy", define: { "two-pairs": sameFace("matching-dice", 2, 2) } }, 248.644059],
  ["kniffel", 249.556922],
])("optimal under %j has the published mean", { tags: ["slow"] }, expectMean);

test.each([
  "yacht",
  { extends: "basic", rolls: 2 },
  { extends: "basic", define: { evens: { needs: { faces: [2, 4, 6] }, pays: 25 } } },
])("under %j, heuristic's pars close most of the gap between greedy and optimal", async (rules) => {
  const [low, middle, high] = (await exact({ agents: ["greedy", "heuristic", "optimal"], rules })).agents.map(
    ({ mean }) => mean,
  );
  expect((middle - low) / (high - low)).toBeGreaterThan(0.7);
});
