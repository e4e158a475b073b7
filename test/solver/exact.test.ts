import { expect, test } from "vitest";
import { bench, exact } from "../../dist/index.js";
import { processBot } from "../support/bots";
import { sandbox } from "../support/cli";
import { total } from "../support/plain-rules.js";

const figures = async (agent, rules) => (await exact({ agents: [agent], rules })).agents[0];

test.each([
  ["free-joker", 254.589609, 59.6117, {}],
  [{ extends: "official", joker: "none", yahtzeeBonus: 0 }, 245.870775, 39.8208, { median: 247 }],
  ["basic", 229.6385, 31.9374, { median: 226, upperBonusRate: 0 }],
  ["sixteen-box", 263.601512, 67.1409, { median: 254 }],
  ["yatzy", 248.439989, 38.4964, { median: 249, max: 374 }],
])("optimal under %j has the reference mean and SD", { tags: ["slow"] }, async (rules, mean, sd, more) => {
  const found = await figures("optimal", rules);
  expect(Math.abs(found.mean - mean)).toBeLessThan(0.00001);
  expect(Math.abs(found.sd - sd)).toBeLessThan(0.001);
  expect(found).toMatchObject(more);
});

test("optimal under official has the reference distribution, and simulated games fit it", async () => {
  const found = await figures("optimal");
  expect(Math.abs(found.mean - 254.587729)).toBeLessThan(0.00001);
  expect(Math.abs(found.sd - 59.6079)).toBeLessThan(0.001);
  expect(found).toMatchObject({ min: 12, median: 248, max: 1575, ci95: null });
  expect(found.upperBonusRate).toBeCloseTo(0.6812, 4);
  expect([found.yahtzeeRate, found.categories.at(-1).zeroRate]).toEqual([expect.closeTo(0.337, 3), 0]);
  expect(1 - found.distribution.find(({ score }) => score === 299).cumulative).toBeCloseTo(0.143264, 5);
  expect(
    total(found.categories.map(({ mean }) => mean)) + 35 * found.upperBonusRate + found.yahtzeeBonusMean,
  ).toBeCloseTo(found.mean, 8);

  const games = 200_000;
  const [played] = (await bench({ agents: ["optimal"], games, seed: "fit" })).agents;
  const bands = ({ distribution }) => {
    const counts = Array(41).fill(0);
    for (const { score, probability } of distribution)
      counts[Math.max(0, Math.min(40, Math.floor(score / 10) - 12))] += probability * games;
    return counts;
  };
  const seen = bands(played);
  // 73.4 is chi-squared's 99.9th percentile at 40 degrees of freedom.
  expect(total(bands(found).map((due, band) => (seen[band] - due) ** 2 / due))).toBeLessThan(73.4);
  for (const rate of ["upperBonusRate", "yahtzeeRate", "yahtzeeBonusRate"])
    expect(played[rate]).toBeCloseTo(found[rate], 2);
  for (const [box, { zeroRate }] of found.categories.entries())
    expect(played.categories[box].zeroRate).toBeCloseTo(zeroRate, 2);
});

test.each([
  ["official", 214.46, 41.84],
  ["basic", 210.79, 32.69],
])("greedy under %s has the reference figures", async (rules, mean, sd) => {
  const found = await figures("greedy", rules);
  expect(found.mean).toBeCloseTo(mean, 1);
  expect(found.sd).toBeCloseTo(sd, 1);
  expect(found.median).toBe(208);
  const [played] = (await bench({ agents: ["greedy"], rules, games: 500_000, seed: 7 })).agents;
  expect(Math.abs(played.mean - mean)).toBeLessThan(0.2);
});

test.each([
  ["random", /moves by chance.*yahtzee-sim bench --agent random/],
  [`exec:node "${sandbox({ "bot.cjs": processBot() }).path("bot.cjs")}"`, /more than its card.*yahtzee-sim bench/],
])("exact refuses agent %# and points to bench", async (agent, reason) => {
  await expect(figures(agent)).rejects.toThrow(reason);
});
