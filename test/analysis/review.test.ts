import { beforeAll, expect, test } from "vitest";
import { BUILT_IN } from "../../build/agents/built-in.js";
import { UNITS_PER_POINT } from "../../build/analysis/leaks/tally.js";
import { solverFor } from "../../build/api/solvers.js";
import { agentRandom, Dealer } from "../../build/engine/deal.js";
import { DealtGame } from "../../build/engine/game.js";
import { actionOf } from "../../build/engine/moves.js";
import { tablesFor } from "../../build/engine/rule-tables.js";
import { MEAN } from "../../build/solver/aims/mean.js";
import { judgeGame } from "../../build/solver/judge.js";
import { controlled, interval95 } from "../../build/stats/estimate.js";
import { emptyMoments, observe } from "../../build/stats/moments.js";
import { bench, exact, getRules } from "../../dist/index.js";
import { sandbox } from "../support/cli";
import { total } from "../support/plain-rules.js";

function reviewed(name, seed, count, rules = getRules()) {
  const dealer = new Dealer(seed, rules);
  return Array.from({ length: count }, (_, at) => {
    const game = new DealtGame(tablesFor(rules), dealer, at + 1, 1);
    const agent = BUILT_IN[name].create(solverFor(rules), { params: {}, random: agentRandom(seed, at + 1, 1) });
    while (!game.over) game.step(agent.decide(game.view()));
    const decisions = judgeGame(solverFor(rules), MEAN, game);
    return {
      decisions,
      score: game.cards[0].total,
      luck: total(decisions.map(({ luck }) => luck)),
      loss: total(decisions.map(({ loss }) => loss)),
    };
  });
}

let exactMeans;
let run;
beforeAll(async () => {
  exactMeans = Object.fromEntries(
    (await exact({ agents: ["greedy", "heuristic"] })).agents.map(({ name, mean }) => [name, mean]),
  );
  run = await bench({
    agents: ["greedy", "heuristic", "optimal", "random"],
    games: 3000,
    seed: "review",
    review: true,
    threads: 2,
  });
});

const width = ([low, high]) => high - low;

test("heuristic averages at least 245", () => {
  expect(exactMeans.heuristic).toBeGreaterThan(245);
});

test.each([
  ["random", "official"],
  ["greedy", "official"],
  ["greedy", "sixteen-box"],
])("in every game of %s under %s, score = optimal mean + luck − losses", (name, ruleSet) => {
  const rules = getRules(ruleSet);
  for (const { score, luck, loss } of reviewed(name, "identity", 200, rules))
    expect(solverFor(rules).solution().optimalMean + luck - loss).toBeCloseTo(score, 3);
});

test.each([
  ["greedy", "sixteen-box"],
  ["random", "official"],
  ["heuristic", { extends: "basic", rolls: 2 }],
  ["random", { extends: "yacht", rolls: 1 }],
])("a bulk review of %s under %j equals the reviews of its single games", { tags: ["slow"] }, async (name, option) => {
  const games = reviewed(name, "bulk", 300, getRules(option));
  const [{ review }] = (
    await bench({ agents: [name], rules: option, games: 300, seed: "bulk", review: true, threads: 2 })
  ).agents;
  const perGame = (values) => total(values.map((value) => Math.round(value * UNITS_PER_POINT))) / UNITS_PER_POINT / 300;
  const decisions = games.flatMap((game) => game.decisions);
  const holds = decisions.filter(({ move }) => move < 462);
  expect(review.luck).toBeCloseTo(perGame(games.map(({ luck }) => luck)), 12);
  expect(review.holds.pointsPerGame).toBe(perGame(holds.map(({ loss }) => loss)));
  for (const { turn, pointsPerGame } of review.turns) {
    expect(pointsPerGame).toBe(perGame(decisions.filter(({ round }) => round === turn).map(({ loss }) => loss)));
  }
  const worst = decisions.sort((a, b) => b.loss - a.loss).slice(0, 10);
  const tables = tablesFor(getRules(option));
  expect(review.worst.map(({ best, loss }) => [best, loss])).toEqual(
    worst.map(({ best, loss }) => [actionOf(tables, best), loss]),
  );
});

test("optimal loses nothing", () => {
  expect(total(reviewed("optimal", "none", 300).map(({ loss }) => loss))).toBe(0);
  const { leaks, worst, ci95 } = run.agents[2].review;
  expect([leaks, worst]).toEqual([[], []]);
  expect(ci95[0]).toBeLessThan(254.587729);
  expect(ci95[1]).toBeCloseTo(254.587729, 4);
});

test("the luck-free mean agrees with exact, in a much narrower interval", () => {
  for (const { name, review, ci95 } of run.agents.slice(0, 2)) {
    expect(Math.abs(review.mean - exactMeans[name])).toBeLessThan(width(review.ci95));
    expect(width(review.ci95)).toBeLessThan(width(ci95) / 2);
  }
  expect(run.comparisons[0]).toMatchObject({ method: "luck-free", better: "heuristic" });
  expect(run.comparisons[0].difference).toBeCloseTo(run.agents[0].review.mean - run.agents[1].review.mean, 9);
});

test("a bot that has not yet lost a point is allowed three large losses, and is not called optimal's equal", {
  tags: ["slow"],
}, async () => {
  // It throws away an early Yahtzee, once in 430 games, and so averages 254.43.
  const source = `import { optimal } from "yahtzee-sim";
    export default (setup) => ({ decide: (view) =>
      view.round <= 3 && view.rollsLeft === 2 && view.dice[0] === view.dice[4] ? { keep: [] } : optimal(setup).decide(view) });`;
  const agents = [sandbox({ "rare.mjs": source }).path("rare.mjs"), "optimal"];
  const {
    agents: [rare, perfect],
    comparisons,
  } = await bench({ agents, games: 200, seed: 2, review: true, threads: 1 });
  expect([rare.review.leaks, rare.review.ci95[0] < 254.43, comparisons[0].ci95[0] < -0.16]).toEqual([[], true, true]);
  expect([width(rare.review.ci95) < 3, width(perfect.review.ci95) < 0.01]).toEqual([true, true]);
});

test("random's interval is no wider with the review", () => {
  expect(width(run.agents[3].review.ci95)).toBeLessThanOrEqual(width(run.agents[3].ci95));
});

test("leaks, decisions and turns each add up to the whole loss", () => {
  const { mean, review } = run.agents[0];
  for (const leaks of [review.leaks, [review.holds, review.boxes], review.turns]) {
    expect(total(leaks.map(({ pointsPerGame }) => pointsPerGame))).toBeCloseTo(
      review.optimalMean + review.luck - mean,
      2,
    );
  }
  const costs = review.leaks.map(({ pointsPerGame }) => pointsPerGame);
  expect(costs).toEqual(costs.toSorted((a, b) => b - a));
});

test.each(["greedy", "heuristic"])(
  "over many seeds, %s's luck-free intervals cover the exact mean about 95% of the time",
  { tags: ["slow"] },
  (name) => {
    const covered = Array.from({ length: 200 }, (_, seed) => {
      const games = reviewed(name, `cover-${seed}`, 80);
      const moments = emptyMoments(2);
      observe(moments, games.length, [
        games.map(({ score }) => score),
        games.map(({ luck }) => Math.round(luck * UNITS_PER_POINT)),
      ]);
      const [low, high] = interval95(controlled(moments, 0, 1, 0).estimate);
      return low < exactMeans[name] && exactMeans[name] < high;
    }).filter(Boolean).length;
    // Three standard deviations either side of 190.
    expect(covered).toBeGreaterThanOrEqual(181);
    expect(covered).toBeLessThanOrEqual(199);
  },
);
