import { beforeAll, describe, expect, test } from "vitest";
import { exact, match } from "../../dist/index.js";
import { moduleBot } from "../support/bots";
import { expectRefusal, sandbox } from "../support/cli";
import { total } from "../support/plain-rules.js";

const rules = { extends: "basic", boxes: ["sixes", "full-house", "large-straight", "chance"] };
const box = sandbox({
  "small.json": JSON.stringify(rules),
  "sixes.mjs": moduleBot(),
  "broken.mjs": "export default () => ({ decide: () => 7 });",
});
const play = (out, agents, more) => match({ agents, rules, games: 2000, seed: 7, out: box.path(out), ...more });
const width = ([low, high]) => high - low;
const holds = ([low, high], truth) => low < truth && truth < high;
const saved = {};

/** Of the first of two agents that ignore each other. */
async function exactShare(agents) {
  const [own, other] = (await exact({ agents, rules })).agents.map(({ distribution }) => distribution);
  return total(
    own.flatMap((a) => other.map((b) => (a.probability * b.probability * (Math.sign(a.score - b.score) + 1)) / 2)),
  );
}

beforeAll(async () => {
  saved.weak = await play("weak", ["mine=greedy", "optimal"], { review: true, perGame: true });
  saved.strong = await play("strong", ["mine=tactical", "optimal"], { review: true, perGame: true });
});

describe("a reviewed match", () => {
  test("narrows the interval around the exact share, and leaves the plain share as it was", async () => {
    const [{ share, ci95, review }] = saved.weak.pairs;
    expect(holds(review.ci95, await exactShare(["greedy", "optimal"]))).toBe(true);
    expect(width(review.ci95)).toBeLessThan(width(ci95) / 2);
    expect((await play("plain", ["mine=greedy", "optimal"], { perGame: true })).pairs[0]).toMatchObject({
      share,
      ci95,
    });
    expect(box.csv("weak/matches.csv")).toMatchObject([{ luck_free_share: String(review.share) }]);
  });

  test("gives a verdict where the plain share has none", () => {
    const [{ ci95, better }] = saved.strong.pairs;
    expect([holds(ci95, 0.5), better]).toEqual([true, "mine"]);
  });

  test("charges plain tactical nothing, and another agent what its costliest move cost in the replay", async () => {
    const [own, { review }] = saved.strong.agents;
    expect(own.review).toMatchObject({ yardstick: "tactical", winLoss: 0, costliest: [] });
    expect(total(review.winLossByTurn.map(({ winLoss }) => winLoss))).toBeCloseTo(review.winLoss, 12);
    const { game, seat, winLoss } = review.costliest[0];
    const line = `replay --agent optimal --against tactical --rules small.json --seed 7 --game ${game} --seat ${seat}`;
    const { decisions, race, total: scored } = await box.json(line);
    expect(Math.max(...decisions.map((each) => each.winLoss))).toBeCloseTo(winLoss, 9);
    const { totals, winChance } = race.at(-1);
    expect([race.length, totals[seat - 1], winChance]).toEqual([8, scored, (Math.sign(totals[1] - totals[0]) + 1) / 2]);
  });

  test("lists each card in games.csv, with its seat and its opponent's total", () => {
    const own = box.csv("weak/games.csv").filter(({ agent }) => agent === "mine");
    const won = (seat) => own.filter((row) => row.seat === seat && Number(row.total) > Number(row.opponent_total));
    expect([own.length, own[0].opponent, won("1").length, won("2").length]).toEqual([
      2000,
      "optimal",
      ...saved.weak.pairs[0].seats.map(({ wins }) => wins),
    ]);
  });

  test("ranks a round robin with a user's bot alike on any threads, and after a resume", {
    tags: ["slow"],
  }, async () => {
    const line = "match --agent ./sixes.mjs greedy tactical --rules small.json --seed 7 --review --per-game";
    const { ranking } = await box.json(`${line} --games 300 --threads 1 --out one`);
    await box.run(`${line} --games 110 --threads 3 --out three`);
    await box.run(`${line} --games 300 --threads 3 --out three --resume`);
    expect(box.csvs("three")).toEqual(box.csvs("one"));
    expect(ranking.map(({ name }) => name)).toEqual(["tactical", "greedy", "sixes"]);
    expect(total(ranking.map(({ review }) => review.share))).toBeCloseTo(1.5, 12);
  });

  test("is decided sooner than a plain one", async () => {
    const until = (review) => match({ agents: ["tactical", "optimal"], rules, seed: 7, untilDecided: true, review });
    expect((await until(true)).games).toBeLessThan((await until(false)).games / 4);
  });
});

describe("compare on matches", () => {
  test("sets an agent's luck-free shares against each other, and gates on them", async () => {
    const means = [saved.strong, saved.weak].map(({ pairs }) => pairs[0].review.share);
    expect((await box.json("compare strong weak")).comparisons).toMatchObject([
      { opponents: ["optimal"], method: "luck-free", means, better: "mine (strong)" },
      { opponents: ["mine"], changedOpponents: ["mine"], better: "optimal (weak)" },
    ]);
    expect(await box.run("compare strong weak --fail-if-worse")).toMatchObject({
      code: 1,
      stderr: "mine is surely worse against optimal in weak than in strong.\n",
    });
    expect((await box.run("compare weak strong --fail-if-worse")).code).toBe(0);
  });

  test("pairs the deals of one seed, and leaves out the games of an agent that failed", async () => {
    await play("before", ["mine=greedy", "heuristic", "rival=random"], { perGame: true, games: 200 });
    await play("after", ["mine=greedy", "heuristic", `rival=${box.path("broken.mjs")}`], { perGame: true, games: 200 });
    const { code, stdout } = await box.run("compare before after --fail-if-worse --json");
    expect([code, JSON.parse(stdout).comparisons]).toMatchObject([
      1,
      [
        { opponents: ["heuristic"], method: "paired", verdict: "played identically" },
        { opponents: ["mine"], method: "paired", verdict: "played identically" },
      ],
    ]);
    expectRefusal(await box.run("compare before weak"), /no opponent in common/);
  });
});
