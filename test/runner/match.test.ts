import { expect, test } from "vitest";
import { exact, greedy, match, playGame, random } from "../../dist/index.js";
import { processBot } from "../support/bots";
import { sandbox } from "../support/cli";
import { total } from "../support/plain-rules.js";

test("a deterministic agent takes exactly half against itself", { tags: ["slow"] }, async () => {
  const command = `exec:node "${sandbox({ "bot.cjs": processBot() }).path("bot.cjs")}"`;
  for (const agent of ["greedy", command]) {
    const [pair] = (await match({ agents: [agent, agent], games: 200 })).pairs;
    expect(pair).toMatchObject({
      share: 0.5,
      ci95: [0.5, 0.5],
      margin: 0,
      wins: pair.losses,
      verdict: "played identically",
    });
  }
});

test("the record is that of playing each deal from both seats, and a deal is one sample", {
  tags: ["slow"],
}, async () => {
  const agent = `${sandbox({ "bot.mjs": 'export { greedy as default } from "yahtzee-sim";' }).path("bot.mjs")}`;
  const [fast] = (await match({ agents: ["greedy", "heuristic"], games: 200, seed: 5, rules: "sixteen-box" })).pairs;
  const [plain] = (await match({ agents: [`greedy=${agent}`, "heuristic"], games: 200, seed: 5, rules: "sixteen-box" }))
    .pairs;
  expect(plain).toEqual(fast);

  const margins = [];
  for (let game = 1; game <= 31; game++) {
    const [[a1, b2], [b1, a2]] = [
      await playGame([greedy, random], { seed: 5, game }),
      await playGame([random, greedy], { seed: 5, game }),
    ];
    margins.push((a1.total - b2.total + a2.total - b1.total) / 2);
  }
  const mean = total(margins) / 31;
  const error = Math.sqrt(total(margins.map((margin) => (margin - mean) ** 2)) / 30 / 31);
  const [pair] = (await match({ agents: ["greedy", "random"], games: 62, seed: 5 })).pairs;
  expect(pair.marginCi95).toEqual([
    expect.closeTo(mean - 2.042272 * error, 4),
    expect.closeTo(mean + 2.042272 * error, 4),
  ]);
  expect(pair.seats.map(({ wins, ties, losses }) => wins + ties + losses)).toEqual([31, 31]);
});

test("optimal against greedy agrees with their exact distributions", { tags: ["slow"] }, async () => {
  const [best, plain] = (await exact({ agents: ["optimal", "greedy"], rules: "basic" })).agents;
  const beats = (score) =>
    total(plain.distribution.map((row) => (row.probability * (Math.sign(score - row.score) + 1)) / 2));
  const share = total(best.distribution.map(({ score, probability }) => probability * beats(score)));
  const [pair] = (await match({ agents: ["optimal", "greedy"], rules: "basic", games: 400_000, seed: 1 })).pairs;
  expect(Math.abs(pair.share - share)).toBeLessThan(0.0025);
  expect(pair.verdict).toBe("optimal is better");
});

test("tactical beats optimal", { tags: ["slow"] }, async () => {
  const [pair] = (await match({ agents: ["tactical", "optimal"], games: 16_000, seed: 1 })).pairs;
  expect(pair.ci95[0]).toBeGreaterThan(0.505);
});

test("a round robin is ranked, and writes the same files on any number of threads", { tags: ["slow"] }, async () => {
  const box = sandbox();
  const command = "match --agent random greedy heuristic --rules basic --games 302 --seed 7";
  const { stdout } = await box.run(`${command} --threads 1 --out one`);
  await box.run(`${command} --threads 3 --out three`);
  expect(stdout).toMatch(/Mean\n1 +heuristic.*\n2 +greedy.*\n3 +random/);
  expect(box.csvs("three")).toEqual(box.csvs("one"));
  expect(box.csv("one/matches.csv").map(({ a, b, games }) => `${a} ${b} ${games}`)).toEqual([
    "random greedy 302",
    "random heuristic 302",
    "greedy heuristic 302",
  ]);
});

test("tactical keeps its head under a huge upper bonus", { tags: ["slow"] }, async () => {
  // The threshold keeps the bonus in doubt with few states to work out.
  const rules = { extends: "basic", upperBonus: 500, upperThreshold: 90 };
  const [pair] = (await match({ agents: ["tactical", "optimal"], rules, games: 1000, seed: 1 })).pairs;
  expect(pair.share).toBeGreaterThan(0.48);
});

test("a sweep has the exact binomial interval, and two deals prove nothing", async () => {
  const sweep = async (games) =>
    (await match({ agents: ["greedy", "random"], games, seed: 1, rules: "basic" })).pairs[0];
  // Clopper and Pearson's lower limit for 20 successes in 20.
  expect(await sweep(40)).toMatchObject({ share: 1, ci95: [expect.closeTo(0.8316, 4), 1], better: "greedy" });
  expect(await sweep(4)).toMatchObject({ share: 1, verdict: "too close to call" });
});
