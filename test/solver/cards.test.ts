import fc from "fast-check";
import { expect, test } from "vitest";
import { solverFor } from "../../build/api/solvers.js";
import { edgeCases } from "../../build/bots/edge-cases.js";
import { range } from "../../build/common/numbers.js";
import { finished } from "../../build/common/steps.js";
import { actionOf } from "../../build/engine/moves.js";
import { moveIn, TurnLog } from "../../build/engine/turn-log.js";
import { exactOutcome } from "../../build/solver/exact.js";
import { OPTIMAL } from "../../build/solver/strategy.js";
import {
  advise,
  bench,
  createEnvironment,
  createGame,
  exact,
  getRules,
  greedy,
  heuristic,
  match,
  odds,
  optimal,
  playGame,
  random,
  score,
  tactical,
} from "../../dist/index.js";
import { fastCards } from "../support/games";
import { cardTotal, plainChoices, total, UPPER } from "../support/plain-rules.js";
import { PlainFinalSolver, PlainSolver } from "../support/plain-solver.js";

const GROUPS = [[2], [3], [5], [6], [2, 2], [2, 3], [1, 1, 2], [1, 4], [2, 2, 2], [1, 1]];
const RUNS = ["123", "2345", "3456", "12345", "13456", "16", "123456"];

const anyNeeds = (dice) =>
  fc.oneof(
    fc.constant(undefined),
    fc.record({ groups: fc.constantFrom(...GROUPS.filter((sizes) => total(sizes) <= dice)), sameFace: fc.boolean() }),
    fc.record({
      runs: fc.subarray(
        RUNS.filter(({ length }) => length <= dice),
        { minLength: 1 },
      ),
    }),
    fc.record({ faces: fc.subarray([1, 2, 3, 4, 5, 6], { minLength: 1 }) }),
    fc.record({
      sum: fc.tuple(fc.integer({ min: dice, max: 3 * dice }), fc.integer({ min: 3 * dice, max: 6 * dice })),
    }),
  );
const anyBox = (dice) =>
  fc.record({
    needs: anyNeeds(dice),
    pays: fc.oneof(fc.integer({ min: 1, max: 120 }), fc.constantFrom("all-dice", "matching-dice")),
    plus: fc.constantFrom(0, 0, 7, 50),
    firstRoll: fc.constantFrom(0, 0, 0, 5, 30),
  });

const anySmallCard = (dice, rolls) =>
  fc.record({
    extends: fc.constant("official"),
    boxes: fc.shuffledSubarray([...UPPER, "a1", "a2", "a3", "full-house", ...(dice === 5 ? ["yahtzee"] : [])], {
      minLength: 1,
      maxLength: 4,
    }),
    define: fc.record({ a1: anyBox(dice), a2: anyBox(dice), a3: anyBox(dice), "full-house": anyBox(dice) }),
    dice: fc.constant(dice),
    rolls: fc.constant(rolls),
    order: fc.constantFrom("any", "any", "top-down"),
    upperThreshold: fc.integer({ min: 1, max: 5 * dice }),
    upperBonus: fc.constantFrom(0, 35, 200),
  });

/** Plays some games with `optimal`, and holds every view and its advice to the plain rules and solver. */
async function expectPlainPlay(rules, plainRules, games, fromRound = 1) {
  const plain = new PlainSolver(plainRules);
  const perfect = optimal({ rules });
  const decide = (view) => {
    const { card, dice, rollsLeft, choices, round, yahtzeeBonus } = view;
    expect(choices).toEqual(plainChoices(plainRules, card, dice, rollsLeft));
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
    const { tables } = solverFor(rules);
    const log = new TurnLog(tables, 20);
    // heuristic gets next to no room for its plans.
    const fast = fastCards(rules, name, { seat: 1, first: 1, count: 20 }, name === "heuristic" ? 5000 : undefined, log);
    const actions = [];
    for (let game = 1; game <= 20; game++) {
      const player = agent({ rules });
      const decide = (view) => actions[actions.push(player.decide(view)) - 1];
      const [{ card, total }] = await playGame({ decide }, { rules, seed: 7, game });
      const points = rules.boxes.map((box, at) => [box, fast.points[(game - 1) * 20 + at]]);
      expect([Object.fromEntries(points), fast.totals[game - 1]]).toEqual([card, total]);
    }
    const logged = range(log.cards.length).flatMap((turn) => {
      const made = [...log.steps.subarray(turn * rules.rolls, (turn + 1) * rules.rolls)].map((step) =>
        actionOf(tables, moveIn(step)),
      );
      return made.slice(0, 1 + made.findIndex((action) => "score" in action));
    });
    expect(logged).toEqual(actions);
  }
}

/** The environment's rewards, masks and observations are those of a game with the same moves. */
function expectSameEnvironment(rules) {
  const [env, game] = [createEnvironment({ rules }), createGame({ rules, seed: 5 })];
  const keeps = 2 ** rules.dice;
  env.reset({ seed: 5 });
  for (let step = 0; !game.over; step++) {
    const { dice, rollsLeft, choices, total } = game.view();
    const seen = [...env.observations()];
    const pays = seen.slice(-3 - rules.boxes.length, -3).map((each) => Math.round(50 * each));
    expect(dice.map((face, die) => seen[6 * die + face - 1])).toEqual(dice.map(() => 1));
    expect([seen[6 * rules.dice + 6 + rollsLeft], env.masks[keeps - 1], env.totals[0]]).toEqual([
      1,
      Math.sign(rollsLeft),
      total,
    ]);
    expect(choices.map(({ category }) => pays[rules.boxes.indexOf(category)])).toEqual(
      choices.map(({ points }) => points),
    );
    const mask = (step * 37) % keeps;
    const scores = rollsLeft === 0 || step % 5 === 0;
    game.step(scores ? { score: choices[0].category } : { keep: dice.filter((_, die) => (mask >> die) & 1) });
    env.step([scores ? keeps + rules.boxes.indexOf(choices[0].category) : mask]);
  }
  expect(env.totals[0]).toBe(game.standings()[0].total);
}

const SHAPES = [2, 3, 4, 5, 6].flatMap((dice) => [1, 2, 3, 4].map((rolls) => [dice, rolls]));

test.each(SHAPES)(
  "on random cards of %i dice and %i rolls, every path agrees with the plain solver",
  async (dice, rolls) => {
    const agrees = async (file) => {
      const rules = getRules(file);
      const plain = await expectPlainPlay(rules, { ...file, custom: file.define, joker: "none", yahtzeeBonus: 0 }, 1);
      await expectSameOnFastPath(rules);
      expectSameEnvironment(rules);
      const { chances } = finished(exactOutcome(solverFor(rules), OPTIMAL));
      expect(total([...chances].map((chance, score) => chance * score))).toBeCloseTo(plain.toCome({}), 4);
      await playGame([tactical, random], { rules, seed: 1 });
      for (const game of edgeCases(solverFor(rules).tables, 1)) game.step(heuristic({ rules }).decide(game.view()));
    };
    const runs = { seed: 10 * dice + rolls, numRuns: dice === 5 ? 7 : 2 };
    await fc.assert(fc.asyncProperty(anySmallCard(dice, rolls), agrees), runs);
  },
);

const SERVED = {
  pair: { needs: { groups: [2] }, pays: "matching-dice", firstRoll: 9 },
  run: { needs: { runs: ["123", "456"] }, pays: 12, firstRoll: 4 },
};

test.each([
  [3, 4],
  [6, 2],
])("with %i dice, %i rolls and a first roll that pays, a target and a review are right", async (dice, rolls) => {
  const file = { extends: "basic", boxes: ["sixes", "pair", "run"], define: SERVED, dice, rolls, upperThreshold: 63 };
  const best = new PlainFinalSolver({ ...file, custom: SERVED, upperBonus: 0 }, (score) => Number(score >= 40)).worth(
    {},
  );
  expect(odds({ rules: file, upTo: 40 }).targets.find(({ score }) => score === 40).best).toBeCloseTo(best, 5);
  const [{ distribution }] = (await exact({ agents: ["target:score=40"], rules: file })).agents;
  expect(total(distribution.map(({ score, probability }) => (score >= 40 ? probability : 0)))).toBeCloseTo(best, 5);
  const { agents } = await bench({
    agents: ["optimal", "random"],
    rules: file,
    games: 300,
    seed: 7,
    review: true,
    threads: 1,
  });
  expect(agents.map(({ review }) => review.holds.pointsPerGame + review.boxes.pointsPerGame > 0)).toEqual([
    false,
    true,
  ]);
});

test.each(["forced", "free"])("a %s Joker works on a card in any order, with boxes of its own", async (joker) => {
  const define = {
    yahtzee: { needs: { groups: [5] }, pays: "all-dice", plus: 33 },
    low: { needs: { sum: [6, 9] }, pays: 40, plus: 3, firstRoll: 11 },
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
      const [first] = advise(dice, { rules, card, rollsLeft: 2 });
      expect(first.expected).toBeCloseTo(cardTotal(file, card) + plain.turn(card).value(first.action, dice, 2), 3);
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

test("Maxi Yatzy with 50 at 75 has the published mean, and a review of its perfect play finds no loss", {
  tags: ["slow"],
}, async () => {
  const rules = { extends: "maxi-yatzy", upperThreshold: 75, upperBonus: 50 };
  const [{ review }] = (await bench({ agents: ["optimal"], rules, games: 2000, seed: 7, review: true })).agents;
  expect(review.optimalMean).toBeCloseTo(383.305389, 3);
  expect(review.holds.pointsPerGame + review.boxes.pointsPerGame).toBe(0);
});

test.each(["tactical", "target:score=300"])("under Maxi Yatzy, %s is refused for its size", async (agent) => {
  const run = match({ agents: [agent, "greedy"], rules: "maxi-yatzy", games: 2 });
  await expect(run).rejects.toThrow(/up to 5 million states .* this one has 3\d million/);
});

test("generala is its plain rules", async () => {
  const custom = {
    straight: { needs: { runs: ["12345", "23456", "13456"] }, pays: 20, firstRoll: 5 },
    "full-house": { needs: { groups: [3, 2] }, pays: 30, firstRoll: 5 },
    poker: { needs: { groups: [4] }, pays: 40, firstRoll: 5 },
    generala: { needs: { groups: [5] }, pays: 50 },
  };
  const plain = { boxes: [...UPPER, ...Object.keys(custom)], custom, upperThreshold: 0, upperBonus: 0 };
  await expectPlainPlay(getRules("generala"), plain, 2, 6);
});

test.each([
  ["111111", { "one-pair": 2, "three-of-a-kind": 3, "four-of-a-kind": 4, "five-of-a-kind": 5, "maxi-yatzy": 100 }],
  ["223366", { "one-pair": 12, "two-pairs": 18, "three-pairs": 22 }],
  ["444555", { "one-pair": 10, "two-pairs": 18, "three-of-a-kind": 15, "full-house": 23, castle: 27 }],
  [
    "222266",
    { "one-pair": 12, "two-pairs": 16, "three-of-a-kind": 6, "four-of-a-kind": 8, "full-house": 18, tower: 20 },
  ],
  ["123456", { "small-straight": 15, "large-straight": 20, "full-straight": 21 }],
])("in Maxi Yatzy, %s pays in these lower boxes", (dice, pays) => {
  const paying = score(dice, { rules: "maxi-yatzy" }).filter(
    ({ category, points }) => points && ![...UPPER, "chance"].includes(category),
  );
  expect(Object.fromEntries(paying.map(({ category, points }) => [category, points]))).toEqual(pays);
});

test.each([
  "yacht",
  "generala",
  { extends: "basic", rolls: 2 },
  { extends: "basic", define: { evens: { needs: { faces: [2, 4, 6] }, pays: 25 } } },
])("under %j, heuristic's pars close most of the gap between greedy and optimal", async (rules) => {
  const [low, middle, high] = (await exact({ agents: ["greedy", "heuristic", "optimal"], rules })).agents.map(
    ({ mean }) => mean,
  );
  expect((middle - low) / (high - low)).toBeGreaterThan(0.7);
});
