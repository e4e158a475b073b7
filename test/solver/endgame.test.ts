import { expect, test } from "vitest";
import { advise, createGame, getRules, match, odds, tactical } from "../../dist/index.js";
import { expectRefusal, sandbox } from "../support/cli";
import { FULL_CARD, without } from "../support/games";
import { cardTotal } from "../support/plain-rules.js";
import { PlainDuelSolver } from "../support/plain-solver.js";

const THREE = ["large-straight", "yahtzee", "chance"];
const FIVE = ["full-house", "small-straight", ...THREE];
const only = (boxes) => ({ extends: "basic", boxes });
const firstChance = (boxes) => odds({ rules: only(boxes), aim: "win", opponents: [{}], endgame: boxes.length });

test.each([
  [THREE, 0.488329],
  [FIVE, 0.491086],
  [["three-of-a-kind", "four-of-a-kind", ...FIVE], 0.492367],
])("seat 1's chance with only %j is the reference figure", (boxes, win) => {
  expect(firstChance(boxes)).toMatchObject({ win: expect.closeTo(win, 5), exact: true });
});

/** Both have a Yahtzee bonus to play for, and 35 more if they make three of their open face. */
const CLOSE = { ...FULL_CARD, fours: 12, fives: 15, sixes: 18, yahtzee: 50 };
const SIXTEEN = { ...CLOSE, "bonus-yahtzee-1": 0, "bonus-yahtzee-2": 0 };

test.each([
  ["official", without(CLOSE, "sixes", "large-straight"), without(CLOSE, "fives", "full-house")],
  ["free-joker", without(CLOSE, "sixes", "large-straight"), without(CLOSE, "fives", "full-house")],
  ["official", without(CLOSE, "sixes"), without(CLOSE, "fives", "yahtzee", "small-straight")],
  ["sixteen-box", without(SIXTEEN, "sixes"), without(SIXTEEN, "fives")],
])("under %s every move has the chance that a plain solver finds", (name, card, other) => {
  const rules = getRules(name);
  const turn = new PlainDuelSolver(rules).turn(card, other, cardTotal(rules, card) - cardTotal(rules, other));
  const position = { rules, card, aim: "win", opponents: [other] };
  expect(odds(position)).toMatchObject({ win: expect.closeTo(turn.mean, 5), exact: true });
  for (const dice of [
    [2, 3, 4, 6, 6],
    [3, 3, 3, 3, 3],
    [6, 6, 6, 6, 6],
  ]) {
    for (const { action, chance } of advise(dice, { ...position, rollsLeft: 1 }))
      expect(chance).toBeCloseTo(turn.value(action, dice, 1), 5);
  }
});

test("a chance is exact only within the endgame, and with one opponent", () => {
  const ask = (more) => odds({ rules: only(THREE), aim: "win", opponents: [{}], ...more });
  expect([ask({ endgame: 2 }), ask({ endgame: 0 }), ask({ opponents: [{}, {}] })].map(({ exact }) => exact)).toEqual([
    false,
    false,
    false,
  ]);
  // A first turn for the win, against one who plays for the mean, does better than against perfect play.
  expect(ask({ endgame: 0 }).win).toBeGreaterThan(ask({}).win + 0.005);
});

test("the commands say whether a chance is exact, and refuse an endgame that is too large", async () => {
  const box = sandbox({ "three.json": JSON.stringify(only(THREE)) });
  const run = (...words) => box.run([...words, "--rules", "three.json", "--opponent", ""]);
  expect((await run("odds")).stdout).toMatch(/is exact.*chance of winning is 48\.83%/s);
  expect((await run("advise", "12346", "--rolls-left", "2", "--endgame", "2")).stdout).not.toContain("is exact");
  expect(JSON.parse((await run("advise", "12346", "--rolls-left", "2", "--json")).stdout).exact).toBe(true);
  expectRefusal(await box.run(["odds", "--opponent", "", "--endgame", "13"]), /more than 1 GB.*smaller --endgame/);
});

test("tactical:endgame makes the perfect move where plain tactical does not", () => {
  const rules = getRules(only(THREE));
  const plain = new PlainDuelSolver(rules);
  const costs = [{}, { endgame: 3 }].map((params) => {
    let cost = 0;
    for (let number = 1; number <= 40; number++) {
      const [game, agent] = [createGame({ rules, seed: 7, game: number, seats: 2 }), tactical({ rules, params })];
      while (!game.over) {
        const { card, opponents, total, dice, rollsLeft } = game.view();
        const turn = plain.turn(card, opponents[0].card, total - opponents[0].total);
        const values = advise(dice, { rules, card, rollsLeft }).map(({ action }) =>
          turn.value(action, dice, rollsLeft),
        );
        const action = agent.decide(game.view());
        cost = Math.max(cost, Math.max(...values) - turn.value(action, dice, rollsLeft));
        game.step(action);
      }
    }
    return cost;
  });
  expect([costs[0] > 1e-3, costs[1] < 1e-4]).toEqual([true, true]);
});

test("two perfect players leave seat 1 its exact chance", { tags: ["slow"] }, async () => {
  const agents = ["tactical:endgame=3", "tactical:endgame=3"];
  const [{ seats }] = (await match({ agents, rules: only(THREE), games: 200_000, seed: 1 })).pairs;
  expect(Math.abs((seats[0].wins + seats[0].ties / 2) / 100_000 - 0.488329)).toBeLessThan(0.005);
});
