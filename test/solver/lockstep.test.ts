import { expect, test } from "vitest";

import { getRules, greedy, heuristic, optimal, playGame } from "../../dist/index.js";
import { fastCards } from "../support/games";
import { RULE_SETS } from "../support/plain-rules.js";

// The range starts inside a block of deals, and ends inside a second batch.
const GAMES = { seat: 1, first: 50, count: 1100 };

const CASES = [
  ...RULE_SETS.flatMap((rules) => [
    ["greedy", rules],
    ["heuristic", rules],
  ]),
  ["optimal", "official"],
];

test.each(CASES)("%s under %s fills the same cards on the fast path as in the plain loop", async (name, ruleSet) => {
  const rules = getRules(ruleSet);
  const fast = fastCards(rules, name, GAMES);
  for (let at = 0; at < GAMES.count; at += 5) {
    const [{ card, total, yahtzeeBonus, upperTotal }] = await playGame({ greedy, heuristic, optimal }[name], {
      rules,
      seed: 7,
      game: GAMES.first + at,
    });
    expect([...fast.points.subarray(at * 20, at * 20 + rules.boxes.length)]).toEqual(
      rules.boxes.map((box) => card[box] ?? 0),
    );
    expect([fast.totals[at], fast.yahtzeeBonuses[at], fast.upperTotals[at]]).toEqual([total, yahtzeeBonus, upperTotal]);
  }
});

test("running out of room for plans changes no game", () => {
  const rules = getRules("sixteen-box");
  expect(fastCards(rules, "heuristic", GAMES, 100_000)).toEqual(fastCards(rules, "heuristic", GAMES));
});
