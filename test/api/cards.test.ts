import { describe, expect, test } from "vitest";
import { advise, createGame, getRules, odds, optimal, playGame, score } from "../../dist/index.js";

const only = (...boxes) => ({ extends: "basic", boxes });

describe("those who tie share the win equally", () => {
  test.each([2, 3, 6])("%i players with just the Yahtzee box, who all play alike", (players) => {
    const { win } = odds({ rules: only("yahtzee"), aim: "win", opponents: Array(players - 1).fill("") });
    expect(win).toBeCloseTo(1 / players, 6);
  });

  test.each([2, 3, 5])("a certain tie of %i", (players) => {
    const options = { rules: only("yahtzee"), card: { yahtzee: 50 }, aim: "win" };
    const result = odds({ ...options, opponents: [0, ...Array(players - 1).fill(50)] });
    expect(result).toMatchObject({ win: expect.closeTo(1 / players, 6), exact: true });
  });

  test("with turns to go against two who have finished level", () => {
    // Only a Yahtzee with five 6s in Sixes reaches 80, so every win is a tie of three.
    const chance = (opponents) => odds({ rules: only("sixes", "yahtzee"), aim: "win", opponents }).win;
    expect(chance([80, 80]) / chance([79])).toBeCloseTo(1 / 3, 4);
  });
});

test("an opponent's Yahtzee bonus counts, wherever it is given", () => {
  const rules = { extends: "official", boxes: [...getRules().boxes.slice(0, 6), "yahtzee", "chance"] };
  const card = { ones: 5, twos: 2, threes: 3, fours: 4, fives: 5, sixes: 6, yahtzee: 50 };
  const chances = [
    { card: { ...card, "yahtzee-bonus": 100 } },
    { card, yahtzeeBonus: 100 },
    { ...card, "yahtzee-bonus": 100 },
  ].map((opponent) => odds({ rules, card, aim: "win", opponents: [opponent] }).win);
  expect(new Set(chances).size).toBe(1);
  expect(chances[0]).toBeLessThan(0.05);
});

test("a card that no game can have is refused wherever it comes in", async () => {
  const rules = { ...only("fours", "fives", "sixes", "chance"), upperThreshold: 45, upperBonus: 35 };
  let setup;
  await playGame(
    (given) => {
      setup = given;
      return optimal(given);
    },
    { rules },
  );
  const { solver, planner } = setup;
  const view = { ...createGame({ rules }).view(), card: { sixes: 19 } };
  const calls = [
    () => solver.expected(view),
    () => solver.distribution(view),
    () => solver.advise(view),
    () => solver.winChance({ card: {} }, [view]),
    () => planner.rank(view, () => 0),
    () => planner.agent(() => 0).decide(view),
    () => optimal({ rules: getRules(rules) }).decide(view),
    () => advise(view.dice, { rules, rollsLeft: 2, card: view.card }),
    () => createGame({ rules, card: view.card }),
  ];
  for (const call of calls) expect(call).toThrow("The sixes box cannot hold 19");
  const end = { open: ["fours", "fives", "chance"], upperTotal: 19, total: 19, yahtzeeScored: false };
  expect(() => solver.expected(end)).toThrow('"upperTotal" cannot be 19');
  expect(solver.expected({ card: { sixes: 18 } })).toBeCloseTo(78.25, 2);
});

test.each([
  "Box,Points\nOnes,3\nChance,22",
  "Box\tMy score\r\nones\t3\r\nchance\t22",
  "ones\t3.0\r\nchance\t22.00",
  '"ones","3"\n"chance","22"',
  '"Ones";3.0\n"Chance";"22.0"\n"Twos";""',
])("a card pasted from a spreadsheet as %j is read", (card) => {
  expect(createGame({ card }).view().card).toEqual({ ones: 3, chance: 22 });
  expect(() => score("12345", { card: "ones=3.5" })).toThrow("cannot hold");
});
