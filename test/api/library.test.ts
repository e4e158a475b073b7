import { expect, test } from "vitest";
import {
  advise,
  bench,
  createGame,
  exact,
  getRules,
  greedy,
  heuristic,
  InputError,
  playGame,
  random,
  score,
} from "../../dist/index.js";

test("an unknown option is refused with the nearest name, and a view's fields are not", async () => {
  const view = createGame({ seed: 1 }).view();
  expect(advise(view.dice, { ...view, rules: "yacht" }).length).toBeGreaterThan(1);
  expect(() => createGame({ rule: "yatzy" })).toThrow(/createGame.*"rule". Did you mean "rules"/);
  expect(() => score("12345", { cards: {} })).toThrow(/score.*"cards". Did you mean "card"/);
  expect(() => getRules({ ...getRules("yatzy"), upperbonus: 9 })).toThrow('Did you mean "upperBonus"');
  await expect(bench({ agents: ["greedy"], game: 10 })).rejects.toThrow(/bench.*"game". Did you mean "games"/);
});

test("advice on a view counts its Yahtzee bonus", () => {
  const card = { ones: 5, twos: 2, threes: 3, fours: 4, fives: 5, sixes: 6, yahtzee: 50 };
  const best = (yahtzeeBonus) => advise("12346", { card, rollsLeft: 0, yahtzeeBonus })[0].expected;
  expect(best(100) - best(0)).toBeCloseTo(100, 9);
});

test.each([
  [() => score("12345", "yatzy"), /options of score\(\) are an object/],
  [() => createGame(7), /options of createGame\(\)/],
  [() => score("12345", { card: new Map([["ones", 3]]) }), /not a Map/],
  [() => score("12345", { card: null }), /A card is an object.*not null/],
  [() => createGame({ seed: {} }), /A seed is text or a number/],
  [() => exact(), /options of exact\(\)/],
  [() => bench({ agents: ["greedy"], onProgress: 5 }), /"onProgress" must be a function/],
  [() => bench({ agents: ["greedy"], moveTimeout: 0 }), /^"moveTimeout" must be/],
  [() => bench({ agents: [] }), /such as agents: \["greedy"\]/],
  [() => greedy({ rules: "yatzy" }), /getRules\("yatzy"\)/],
  [() => heuristic({ rules: getRules(), params: "chance=3" }), /"params" is an object/],
  [() => random({}), /Math.random/],
])("%s is refused in the library's words", async (call, message) => {
  const error = await (async () => call())().catch((thrown) => thrown);
  expect([error instanceof InputError, error.message]).toEqual([true, expect.stringMatching(message)]);
  expect(error.message).not.toContain("--");
});

test("the solver refuses a card that no game has", async () => {
  let solver;
  await playGame(
    (setup) => {
      ({ solver } = setup);
      return greedy(setup);
    },
    { rules: "basic" },
  );
  expect(() => solver.expected({ card: { chanse: 9 }, yahtzeeBonus: 0 })).toThrow(/Did you mean "chance"/);
  expect(() => solver.expected({ card: { ones: 200 }, yahtzeeBonus: 0 })).toThrow(/ones box cannot hold 200/);
  expect(solver.expected({ card: { chance: 20 } }) - solver.expected({ card: { chance: 5 } })).toBeCloseTo(15, 9);
});
