import { beforeAll, describe, expect, test } from "vitest";
import { ROOT, sandbox } from "../support/cli";

const box = sandbox({ "quitter.mjs": 'export default () => ({ decide() { throw new Error("gave up"); } });' });
const sum = (values) => values.reduce((a, b) => a + b, 0);

describe("a fault planted in perfect play is the top leak", { tags: ["slow"] }, () => {
  test.each([
    ["filled-face", "keeping a face whose upper box is filled", /two rolls are left|it keeps two dice/],
    ["filled-straight", "going for a straight when none is open", /when none is open/],
    ["late-straight", "not going for a straight", /turn 7 or later/],
    ["early-chance", "scoring Chance", /turn [23] or earlier/],
    ["one-reroll", "stopping with rolls left", /when one roll is left/],
    ["two-pairs", "keeping two pairs", /Full house is filled/],
    ["zero-yahtzee", "writing 0 in Yahtzee", /nothing pays 20 or more.* turn [3-6] or earlier/],
    ["gives-up-bonus", "not scoring three or more alike in their upper box", /bonus needs more than three of each/],
  ])("%s", async (fault, habit, when) => {
    const agent = `${ROOT}test/support/planted-faults.mjs:fault=${fault}`;
    const { agents } = await box.json(["bench", "--agent", agent, "--games", "500", "--review", "--seed", "1"]);
    expect(agents[0].review.leaks[0]).toMatchObject({ habit, text: expect.stringMatching(when) });
  });

  test("and its sentence says what was better", async () => {
    const agent = `${ROOT}test/support/planted-faults.mjs:fault=highest-die`;
    const { agents } = await box.json(["bench", "--agent", agent, "--games", "500", "--review", "--seed", "1"]);
    expect(agents[0].review.leaks[0].text).toContain("going for a straight");
  });
});

describe("a reviewed class", () => {
  let result;
  beforeAll(async () => {
    result = await box.json(
      "bench --agent ada=greedy twin=greedy ben=random cyril=./quitter.mjs --games 400 --review --seed 1 --per-agent --out class",
    );
  });
  const reviewOf = (name) => result.agents.find((agent) => agent.name === name).review;

  test("the causes add up to the whole loss, largest first, in the result and in leaks.csv", () => {
    const { leaks, holds, boxes } = reviewOf("ada");
    const loss = holds.pointsPerGame + boxes.pointsPerGame;
    const points = leaks.map(({ pointsPerGame }) => pointsPerGame);
    expect(sum(points)).toBeCloseTo(loss, 3);
    expect(points).toEqual(points.toSorted((a, b) => b - a));
    const rows = box.csv("class/leaks.csv").filter(({ agent, group }) => agent === "ada" && group === "cause");
    expect(sum(rows.map((row) => Number(row.points_per_game)))).toBeCloseTo(loss, 3);
  });

  test("each leak is one sentence with its cost, and the review ends with the tips command", async () => {
    const { leaks, habits, tips } = reviewOf("ada");
    const [{ habit, pointsPerGame }] = habits;
    expect(leaks[0].text).toMatch(new RegExp(`^Loses ${pointsPerGame.toFixed(1)} points a game by ${habit}[^.]*\\.$`));
    expect(sum(habits.map((each) => each.pointsPerGame))).toBeCloseTo(2 * sum(leaks.map((each) => each.pointsPerGame)));
    expect(tips).toBe("yahtzee-sim tips --agent greedy");
    const { stdout } = await box.run("bench --agent greedy --games 100 --review --rules basic");
    expect(stdout).toMatch(/yahtzee-sim tips --agent greedy --rules basic\n\nSaved/);
    // A built-in agent beside a bot is there to be compared with, and gets no command of its own.
    box.write("first.mjs", "export default () => ({ decide: ({ choices }) => ({ score: choices[0].category }) });");
    const beside = await box.run("bench --agent first.mjs greedy --games 100 --review --rules basic");
    expect(beside.stdout.match(/yahtzee-sim tips .*/g)).toEqual(["yahtzee-sim tips --agent first.mjs --rules basic"]);
  });

  test("the command of an example shows the same best move and the same loss", async () => {
    const { advise, action, best, loss } = reviewOf("ada").leaks[0].example;
    const { moves } = await box.json(advise.split(" ").slice(1));
    expect(moves[0].action).toEqual(best);
    expect(moves.find((move) => JSON.stringify(move.action) === JSON.stringify(action)).loss).toBeCloseTo(loss, 2);
  });

  test("perfect play's card is near the published figures", () => {
    const { upperBonusRate, categories } = reviewOf("ada").optimal;
    const means = Object.fromEntries(categories.map(({ category, mean }) => [category, mean]));
    expect(Math.abs(upperBonusRate - 0.6812)).toBeLessThan(0.005);
    for (const [name, published] of Object.entries({
      ones: 1.88,
      "small-straight": 29.46,
      sixes: 19.19,
      yahtzee: 16.87,
      chance: 22.01,
    }))
      expect(Math.abs(means[name] - published), name).toBeLessThan(0.2);
  });

  test("summary.csv says who is level with the leader", () => {
    const rows = box.csv("class/summary.csv").filter(({ rank }) => rank);
    expect(rows.map((row) => [row.agent, row.level_with_leader, row.used_solver])).toEqual([
      ["ada", "true", "false"],
      ["twin", "true", "false"],
      ["ben", "false", "false"],
    ]);
    expect(rows.at(-1).rank).toBe("3");
  });

  test.each([
    ["ada", "Where the points are lost"],
    ["cyril", "gave up"],
  ])("the page of %s has its own results, and no classmate", (name, words) => {
    const page = box.read(`class/agents/${name}.html`);
    expect(page).toContain(words);
    for (const other of ["ada", "twin", "ben", "cyril"].filter((each) => each !== name))
      expect(page).not.toMatch(new RegExp(`\\b${other}\\b`));
  });
});

test("a tournament's shares have intervals", async () => {
  const { ranking } = await box.json("match --agent greedy random heuristic --games 300 --seed 1 --rules basic");
  for (const { share, ci95 } of ranking) expect([ci95[0] <= share, share <= ci95[1]]).toEqual([true, true]);
  const { ci95 } = ranking.find(({ name }) => name === "greedy");
  expect(ci95[1] - ci95[0]).toBeGreaterThan(0.005);
  expect(ci95[1] - ci95[0]).toBeLessThan(0.12);
});
