import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { RULE_SETS as BUILT_IN_SETS } from "../../build/engine/rule-sets.js";
import { getRules, InputError, score } from "../../dist/index.js";
import { ALL_THROWS, anyCard, FULL_CARD, SEEDED, without } from "../support/games";
import { plainChoices, RULE_SETS } from "../support/plain-rules.js";

const pointsOf = (dice, options) =>
  Object.fromEntries(score(dice, options).map(({ category, points }) => [category, points]));

test.each(RULE_SETS)("%s agrees with the plain rules on all 7,776 rolls", (name) => {
  const differing = ALL_THROWS.filter(
    (dice) => JSON.stringify(score(dice, { rules: name })) !== JSON.stringify(plainChoices(getRules(name), {}, dice)),
  );
  expect([ALL_THROWS.length, differing]).toEqual([7776, []]);
});

test.each([...RULE_SETS, { extends: "official", joker: "none" }, { extends: "basic", joker: "forced" }])(
  "%j places five alike as the plain rules do, on generated cards",
  (option) => {
    const rules = getRules(option);
    const agrees = (card, face) => {
      const dice = Array(5).fill(face);
      expect(score(dice, { rules, card })).toEqual(plainChoices(rules, card, dice));
    };
    fc.assert(
      fc.property(fc.oneof(anyCard(rules, 1, 3), anyCard(rules, 1, 12)), fc.integer({ min: 1, max: 6 }), agrees),
      SEEDED,
    );
  },
);

test.each([
  ["official", "54346", "small-straight", 30],
  ["official", "12356", "small-straight", 0],
  ["official", "22256", "three-of-a-kind", 17],
  ["yatzy", "22256", "three-of-a-kind", 6],
  ["yatzy", "66123", "two-pairs", 0],
  ["yatzy", "66661", "two-pairs", 0],
  ["basic", "53553", "full-house", 25],
  ["basic", "35555", "four-of-a-kind", 23],
  ["basic", "33333", "full-house", 0],
])("under %s, %s in %s pays %i", (rules, dice, box, points) => {
  expect(pointsOf(dice, { rules })[box]).toBe(points);
});

describe("five threes", () => {
  test("must go in threes while that is open", () => {
    expect(score("33333", { card: "yahtzee=50" })).toEqual([{ category: "threes", points: 15, yahtzeeBonus: 100 }]);
  });
  test("are a Joker without a bonus after a zero", () => {
    const choices = score("33333", { card: "yahtzee=0,threes=9" });
    expect(choices).toContainEqual({ category: "large-straight", points: 40, yahtzeeBonus: 0 });
    expect(choices).toHaveLength(6);
  });
  test("score 0 in the last upper box", () => {
    const card = { ...without(FULL_CARD, "ones"), yahtzee: 50 };
    expect(score("33333", { card })).toEqual([{ category: "ones", points: 0, yahtzeeBonus: 100 }]);
  });
  test("go anywhere as a free Joker", () => {
    expect(pointsOf("33333", { rules: "free-joker", card: "yahtzee=50" })).toMatchObject({
      threes: 15,
      "large-straight": 0,
    });
  });
  test("fill the next bonus box of sixteen", () => {
    const points = pointsOf("33333", { rules: "sixteen-box", card: "yahtzee=50,bonus-yahtzee-1=0" });
    expect(points).toMatchObject({ "bonus-yahtzee-2": 100, threes: 15, "full-house": 0 });
    expect(points).not.toHaveProperty("bonus-yahtzee-3");
  });
});

test.each([
  "Aces=3, Full House = 25; 3K:22",
  " ONES=3,,full_house=25,three of a kind=22,\r\n",
  "1s=3 fh=25 3oak=22",
  "ones 3 full house 25 3 of a kind 22",
  "1=3,H=25,threeOfKind=22",
  "Aces\t3\r\nTwos\t\r\nUpper total\t3\r\nBonus\t0\r\n\r\nFull house\t25\r\nT\t22\r\nLower total\t47\r\nGrand Total\t50",
  "ones,3\nfull-house,25\n3k,22\ntwos,",
  '{"ones": 3, "twos": null, "fullHouse": "25", "threeOfAKind": 22}',
])("reads the card %j", (card) => {
  expect(score("5 3,5 53", { card })).toEqual(
    score([5, 3, 5, 5, 3], { card: { ones: 3, "full-house": 25, "three-of-a-kind": 22 } }),
  );
});

test.each([
  ["L. Straight", "large-straight"],
  ["Little Straight", "small-straight"],
  ["Low Straight", "small-straight"],
  ["Yacht", "yahtzee"],
  ["Treys", "threes"],
])("%s is %s, and X or - strikes it", (typed, box) => {
  for (const mark of ["=0", " X", " -", ": x"]) {
    expect(score("12345", { card: typed + mark })).toEqual(score("12345", { card: { [box]: 0 } }));
  }
});

test.each(["1-2-3-4-5", "(1, 2, 3, 4, 5)", "⚀⚁⚂⚃⚄"])("reads the dice %s", (dice) => {
  expect(score(dice, { card: "Choice=9", rules: "yahtzee" })).toEqual(score([1, 2, 3, 4, 5], { card: "C 9" }));
});

test.each([
  ["-12345", {}, /not "-"/],
  ["12345", { card: "ones=3,bonus=35" }, /"bonus" as 35, but its boxes make that 0/],
  ["12345", { card: "ones=3,twos=4,total=8" }, /"total" as 8, but its boxes make that 7/],
  ["12345", { card: "yahtzee=150" }, /yahtzee=50,yahtzee-bonus=100/],
  ["12345", { card: "two-of-a-kind=4" }, /^Unknown box "two-of-a-kind". Choose from ones/],
  ["01234", {}, /1 to 6, not 0/],
  ["1234", {}, /five dice, not 4/],
  ["123456", {}, /five dice, not 6/],
  [[1, 2, 3, 4, 2.5], {}, /not 2.5/],
  ["12345", { card: "twos=3" }, /twos box cannot hold 3/],
  ["12345", { card: "chance=0" }, /chance box cannot hold 0/],
  ["12345", { card: "ones=1,aces=2" }, /ones twice/],
  ["12345", { card: "chanse=9" }, /Did you mean "chance"/],
  ["12345", { card: "ones" }, /name=points/],
  ["12345", { card: "yahtzee=0,yahtzee-bonus=100" }, /needs yahtzee=50/],
  ["12345", { card: "yahtzee=50,yahtzee-bonus=100" }, /at most 0/],
  ["12345", { card: "yahtzee=50,sixes=30,yahtzee-bonus=50" }, /multiple of 100/],
  ["12345", { card: "bonus-yahtzee-1=0", rules: "sixteen-box" }, /only after yahtzee=50/],
  ["12345", { card: "yahtzee=50,b2=0", rules: "sixteen-box" }, /only after bonus-yahtzee-1/],
  ["12345", { card: FULL_CARD }, /Every box is filled/],
])("refuses %j with %j", (dice, options, reason) => {
  expect(() => score(dice, options)).toThrow(reason);
  expect(() => score(dice, options)).toThrow(InputError);
});

test("the plain rules have every built-in rule set", () => {
  // solver/cards.test.ts writes out the last two.
  expect([...RULE_SETS, "generala", "maxi-yatzy"]).toEqual(BUILT_IN_SETS.map(({ rules }) => rules.name));
});
