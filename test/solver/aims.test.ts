import { describe, expect, test } from "vitest";
import { solverFor } from "../../build/api/solvers.js";
import { finished } from "../../build/common/steps.js";
import { parseAnyCard } from "../../build/notation/cards.js";
import { paced } from "../../build/runner/paced.js";
import { planFor, valueBefore } from "../../build/solver/aims/aim.js";
import { MEAN } from "../../build/solver/aims/mean.js";
import { Solver } from "../../build/solver/solver.js";
import { advise, bench, createGame, exact, getRules, greedy, match, odds, playGame, target } from "../../dist/index.js";
import { example, sandbox } from "../support/cli";
import { PlainFinalSolver } from "../support/plain-solver.js";

const FILE = {
  extends: "official",
  boxes: ["fives", "sixes", "full-house", "chance"],
  upperThreshold: 33,
  upperBonus: 20,
};
const rules = getRules(FILE);
const reaching = (score) => new PlainFinalSolver(rules, (total) => Number(total >= score));
const sum = (values) => values.reduce((a, b) => a + b, 0);

async function setupUnder(option) {
  let found;
  const keep = (setup) => {
    found = setup;
    return greedy(setup);
  };
  await playGame(keep, { rules: option });
  return found;
}

test("the mean's fast paths give what its worth does", () => {
  const solver = solverFor("basic");
  const turn = { card: parseAnyCard(solver.tables, "ones=3,chance=20,fh=25"), opponents: [] };
  const plain = { kind: "mean", worth: MEAN.worth };
  const slow = planFor(solver, plain, turn).ranked(100, 2);
  expect(planFor(solver, MEAN, turn).ranked(100, 2)).toEqual(
    slow.map(({ move, value }) => ({ move, value: expect.closeTo(value, 3) })),
  );
  expect(valueBefore(solver, MEAN, turn)).toBeCloseTo(valueBefore(solver, plain, turn), 3);
});

describe("the library", () => {
  test("ranks by a target's chance from any card, in any order of asking", () => {
    const cards = [
      { fives: 15, sixes: 18 },
      { chance: 22 },
      {},
      { "full-house": 0 },
      { chance: 5, fives: 0, sixes: 0 },
      { chance: 30, sixes: 30, fives: 25 },
    ];
    for (const score of [70, 95]) {
      const plain = reaching(score);
      for (const card of cards) {
        for (const { action, chance } of advise("25566", { rules, card, rollsLeft: 1, target: score }))
          expect(chance).toBeCloseTo(plain.turn(card).value(action, [2, 5, 5, 6, 6], 1), 6);
      }
    }
  });

  test("counts opponents only when the aim is to win, and takes them in every form", () => {
    const theirs = { fives: 15, sixes: 12, "full-house": 25, chance: 20 };
    const ask = (more) => advise("25566", { rules, card: { chance: 22 }, rollsLeft: 1, ...more });
    expect(ask({ opponents: [72] })).toEqual(ask({}));
    const plain = new PlainFinalSolver(rules, (total) => (Math.sign(total - 72) + 1) / 2);
    for (const opponent of [72, theirs, { card: theirs }, "fives=15,sixes=12,fh=25,c=20"]) {
      const [{ action, chance }] = ask({ aim: "win", opponents: [opponent] });
      expect(chance).toBeCloseTo(plain.turn({ chance: 22 }).value(action, [2, 5, 5, 6, 6], 1), 6);
    }
    expect(odds({ rules, card: { chance: 22 }, aim: "win", opponents: [theirs] })).toMatchObject({
      win: expect.closeTo(plain.worth({ chance: 22 }), 6),
      exact: true,
    });
  });

  test("gives the odds that the command prints", async () => {
    const box = sandbox({ "house.json": JSON.stringify(FILE) });
    for (const more of [{ upTo: 90 }, { aim: "win", opponents: ["fives=10", 60] }]) {
      const own = odds({ rules, card: { chance: 22 }, ...more });
      expect(await box.json(own.command.split(" ").slice(1))).toEqual({ ...own, seconds: expect.any(Number) });
    }
  });

  test("has the target agent, which plays the command's games", async () => {
    const [{ distribution }] = (await bench({ agents: ["target:score=80"], rules, games: 20, seed: 7 })).agents;
    const totals = [];
    for (let game = 1; game <= 20; game++)
      totals.push(
        (await playGame((setup) => target({ ...setup, params: { score: 80 } }), { rules, seed: 7, game }))[0].total,
      );
    expect(totals.sort((a, b) => a - b)).toEqual(distribution.flatMap(({ score, games }) => Array(games).fill(score)));
  });

  test.each([
    [{ aim: "win" }, /give "opponents"/],
    [{ aim: "best" }, /"aim" is "mean" or "win"/],
    [{ aim: "win", target: 5, opponents: [1] }, /two aims/],
    [{ target: 1.5 }, /^"target" must be a whole number/],
    [{ aim: "win", opponents: [{ fives: 7 }] }, /Opponent 1: The fives box cannot hold 7/],
  ])("refuses %j", (more, cause) => {
    expect(() => advise("12345", { rules, rollsLeft: 0, ...more })).toThrow(cause);
  });
});

describe("a bot's solver", () => {
  test("gives the exact distribution, and the chance of winning that follows from two", async () => {
    const { solver } = await setupUnder(rules);
    const own = solver.distribution({ card: {} });
    const chances = new Map(own.map(({ score, probability }) => [score, probability]));
    for (const { score, probability } of (await exact({ agents: ["optimal"], rules })).agents[0].distribution)
      expect(chances.get(score) ?? 0).toBeCloseTo(probability, 6);
    const rival = { card: { chance: 25 } };
    const beats = (total) =>
      sum(
        solver.distribution(rival).map(({ score, probability }) => (probability * (Math.sign(total - score) + 1)) / 2),
      );
    expect(solver.winChance({ card: {} }, [rival])).toBeCloseTo(
      sum(own.map(({ score, probability }) => probability * beats(score))),
      4,
    );
  });

  test("takes the planner's end wherever it takes a standing", async () => {
    const { solver, planner } = await setupUnder("official");
    const card = {
      ones: 3,
      twos: 6,
      threes: 9,
      fours: 12,
      fives: 15,
      "full-house": 25,
      chance: 20,
      "small-straight": 30,
    };
    const view = createGame({ card, dice: "66666", rollsLeft: 0 }).view();
    const ends = [];
    const [best] = planner.rank(view, (end) => ends.push(end) && solver.expected(end));
    expect(best).toEqual({
      action: solver.advise(view)[0].action,
      value: expect.closeTo(solver.advise(view)[0].expected, 3),
    });
    const scored = ends.find(({ category, points }) => category === "yahtzee" && points === 50);
    const standing = { card: { ...card, yahtzee: 50 } };
    expect([scored.yahtzeeScored, solver.distribution(scored), solver.winChance(view, [scored])]).toEqual([
      true,
      solver.distribution(standing),
      solver.winChance(view, [standing]),
    ]);
  });

  test("makes a target's table for all threads, off the bot's clock", { tags: ["slow"] }, async () => {
    const { path } = sandbox({
      "bot.mjs":
        "export default ({ solver }) => ({ decide: (view) => solver.advise(view, { target: 150 })[0].action });",
    });
    const options = { rules: "yacht", games: 400, seed: 7, threads: 2, target: 150, moveTimeout: 0.5 };
    const [bot] = (await bench({ agents: [path("bot.mjs")], ...options })).agents;
    expect([bot.failure, bot.usedSolver]).toEqual([undefined, true]);
    // optimal reaches 150 in 68% of games.
    expect(bot.target.rate).toBeGreaterThan(0.68);
  });

  test("lets the example play as tactical does", async () => {
    const [own, tactical] = await Promise.all(
      [example("to-win.ts"), "tactical"].map(
        async (agent) => (await match({ agents: [agent, "optimal"], rules, games: 1000, seed: 1 })).pairs[0],
      ),
    );
    expect([own.share, own.share > 0.51]).toEqual([expect.closeTo(tactical.share, 2), true]);
  });
});

describe("preparing", () => {
  const { tables } = solverFor("official");
  const solves = [{ kind: "solution", from: 0 }];

  test("reports its progress, can be cancelled, and goes on from there", async () => {
    const [solver, stop, seen] = [new Solver(tables), new AbortController(), []];
    const onProgress = ({ done }) => seen.push(done) === 2 && stop.abort();
    await expect(paced(solver.prepare(solves), { onProgress, signal: stop.signal })).rejects.toThrow(/abort/);
    expect([seen.length, seen[1] > seen[0], seen[1] < 1]).toEqual([2, true, true]);
    finished(solver.prepare(solves));
    expect(solver.solution().optimalMean).toBeCloseTo(254.5877, 3);
  });
});

test("a chance of winning holds against more opponents than a table seats", () => {
  const solver = solverFor(getRules({ extends: "basic", boxes: ["chance"] }));
  const distributions = solver.table({ kind: "distributions", from: 0 });
  const card = { sheet: 0, upperTotal: 0, total: 0 };
  for (const seats of [2, 40, 300]) {
    distributions.setOpponents(Array(seats - 1).fill(card));
    expect(seats * distributions.winChance(solver.states().index(0, 0), 0)).toBeCloseTo(1, 3);
  }
});
