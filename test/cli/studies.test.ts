// Comparing over seeds and across rules.
import { beforeAll, describe, expect, test } from "vitest";
import { bench, exact, match } from "../../dist/index.js";
import { expectRefusal, sandbox } from "../support/cli";

const box = sandbox({ "broken.mjs": "export default () => ({ decide: () => 7 });" });
const rules = { extends: "basic", boxes: ["sixes", "large-straight", "chance"] };
const run = (out, agents, more) => bench({ agents, rules, games: 400, out: box.path(out), ...more });
const mean = (values) => values.reduce((all, each) => all + each, 0) / values.length;
const sd = (values) =>
  Math.sqrt((mean(values.map((each) => (each - mean(values)) ** 2)) * values.length) / (values.length - 1));
/** From a table of Student's t, for four degrees of freedom. */
const T = 2.776445;
const interval = (values) =>
  [-1, 1].map((side) => expect.closeTo(mean(values) + (side * T * sd(values)) / Math.sqrt(5), 4));

describe("--pool", () => {
  const SEEDS = [1, 2, 3, 4, 5];
  const named = (start) => SEEDS.map((seed) => start + seed).join(" ");
  const results = [];
  beforeAll(async () => {
    for (const seed of SEEDS)
      results.push(await run(`s${seed}`, ["random", `ppo=heuristic:chance=${5 * seed}`], { seed }));
  });

  test("takes each run as one sample", async () => {
    const [random, ppo] = [0, 1].map((at) => results.map(({ agents }) => agents[at].mean));
    const { pooled, comparisons } = await box.json(`compare --pool ${named("s")} --out pooled`);
    expect(pooled[0]).toMatchObject({
      name: "ppo",
      runs: 5,
      mean: expect.closeTo(mean(ppo), 9),
      ci95: interval(ppo),
      sd: expect.closeTo(sd(ppo), 9),
      least: Math.min(...ppo),
      most: Math.max(...ppo),
    });
    const gaps = ppo.map((each, at) => each - random[at]);
    expect(comparisons).toMatchObject([{ a: "ppo", b: "random", ci95: interval(gaps), verdict: "ppo is better" }]);
    expect(box.csv("pooled/pooled.csv").map(({ agent, runs }) => agent + runs)).toEqual(["ppo5", "random5"]);
  });

  test("does not take repeats of the same dice for more evidence", async () => {
    const [{ agents }] = await Promise.all(SEEDS.map((seed) => run(`same${seed}`, ["greedy"], { seed: 7 })));
    const [{ ci95, sd }] = (await box.json(`compare --pool ${named("same")}`)).pooled;
    expect(sd).toBeCloseTo(0, 9);
    expect(Math.abs((ci95[1] - ci95[0]) / (agents[0].ci95[1] - agents[0].ci95[0]) - 1)).toBeLessThan(0.25);
  });

  test("sets a run of exact beside them, and names a run that failed", async () => {
    const [best] = (await exact({ agents: ["optimal"], rules, out: box.path("best") })).agents;
    await run("failed", ["random", `ppo=${box.path("broken.mjs")}`], { seed: 6 });
    const { pooled, optimalMean, warnings } = await box.json(`compare --pool ${named("s")} best failed`);
    expect(pooled.find(({ name }) => name === "optimal")).toMatchObject({ runs: 1, mean: best.mean, ci95: null });
    expect([optimalMean, warnings]).toEqual([best.mean, [expect.stringMatching(/^ppo failed .* in failed/)]]);
  });

  test("pools the shares of matches, but not against changing opponents", async () => {
    const play = (name, seed) =>
      match({ agents: [name, "random"], rules, games: 200, seed, out: box.path(name + seed) });
    const [one, two] = await Promise.all([
      play("greedy", 1),
      play("greedy", 2),
      play("optimal", 1),
      play("optimal", 2),
    ]);
    const { pooled, figure, warnings } = await box.json("compare --pool greedy1 greedy2 optimal1 optimal2");
    expect([figure, pooled.length, warnings]).toEqual(["share", 2, [expect.stringMatching(/^random is left out/)]]);
    expect(pooled.find(({ name }) => name === "greedy").mean).toBeCloseTo(
      mean([one, two].map(({ pairs }) => pairs[0].share)),
      9,
    );
  });

  test.each([
    ["s1 s2 s1/result.json", /named twice/],
    ["s1 same1", /nothing to pool/],
    ["s1 s2 --fail-if-worse", /no earlier and later/],
    ["s1 s2 --json --markdown", /markdown and json/],
  ])("refuses %s", async (line, cause) => expectRefusal(await box.run(`compare --pool ${line}`), cause));
});

describe("across rules", () => {
  const dearer = { ...rules, define: { "large-straight": { needs: { runs: ["12345", "23456"] }, pays: 60 } } };
  const fewer = { ...rules, boxes: ["sixes", "chance"], rolls: 2 };
  const found = {};
  beforeAll(async () => {
    for (const [name, each] of Object.entries({ usual: rules, dearer, fewer }))
      found[name] = await exact({ agents: ["greedy", "optimal"], rules: each, out: box.path(name) });
  });

  test("says what differs and what that did, and calls nothing better", async () => {
    const { runs, comparisons } = await box.json("compare usual dearer fewer --out variants");
    expect(runs.map(({ ruleChanges }) => ruleChanges)).toEqual([
      [],
      [{ rule: "large-straight pays", a: "40", b: "60" }],
      [
        { rule: "Rolls", a: "3", b: "2" },
        { rule: "large-straight", a: "12345 or 23456, for 40", b: "no such box" },
      ],
    ]);
    const each = (figure) => [found.usual, found.dearer].map(({ agents }) => figure(...agents));
    expect(comparisons[0]).toMatchObject({
      means: each(({ mean }) => mean),
      sd: each(({ sd }) => sd),
      gapToOptimum: each((greedy, optimal) => optimal.mean - greedy.mean),
      boxes: {
        1: {
          points: each(({ categories }) => categories[1].mean),
          zeroRate: each(({ categories }) => categories[1].zeroRate),
        },
      },
    });
    expect(comparisons.map(({ better, verdict }) => `${better} ${verdict}`).join()).toBe(
      "null higher,null higher,null lower,null lower",
    );
    expect(box.csv("variants/changes.csv")).toContainEqual(
      expect.objectContaining({ run: "3", box: "large-straight", after: "" }),
    );
    expect((await box.run("compare usual dearer")).stdout).not.toMatch(/better|worse|improved/);
  });

  test("sampled runs are paired, and hold the true change", async () => {
    await run("b1", ["greedy"], { seed: 7, review: true });
    await run("b2", ["greedy"], { seed: 7, review: true, rules: dearer });
    const [{ ci95, gapToOptimum, means }] = (await box.json("compare b1 b2")).comparisons;
    const truth = found.usual.agents[0].mean - found.dearer.agents[0].mean;
    expect([ci95[0] < truth, truth < ci95[1]]).toEqual([true, true]);
    expect(gapToOptimum[1] + means[1]).toBeCloseTo(found.dearer.agents[1].mean, 3);
  });

  test("exact says how often one outscores another", () => {
    const [a, b] = found.usual.agents.map(({ distribution }) => distribution);
    const chances = a.flatMap((own) =>
      b.map((other) => own.probability * other.probability * (1 + Math.sign(own.score - other.score))),
    );
    expect(found.usual.comparisons[0].outscores).toBeCloseTo((mean(chances) * chances.length) / 2, 10);
  });

  test.each(["--fail-if-worse", "--pool"])("%s needs one set of rules", async (flag) =>
    expectRefusal(await box.run(`compare usual dearer ${flag}`), /have different boxes/),
  );
});
