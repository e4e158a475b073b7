// Each way of saving time, against the plain way.
import { expect, test } from "vitest";
import { bench, getRules, greedy, match, optimal, playGame, random, target } from "../../dist/index.js";
import { moduleBot } from "../support/bots";
import { sandbox, withCache } from "../support/cli";

const SMALL = { extends: "official", boxes: ["fives", "sixes", "full-house", "yahtzee", "chance"], upperThreshold: 33 };
const scoresOf = ({ distribution }) => distribution.flatMap(({ score, games }) => Array(games).fill(score));
const ascending = (scores) => scores.toSorted((a, b) => a - b);

test.each(["official", "sixteen-box", { extends: "yatzy", rolls: 2, order: "top-down" }])(
  "random plays the same games without views: %j",
  async (rules) => {
    const plain = [];
    for (let game = 1; game <= 1500; game++) plain.push((await playGame(random, { rules, seed: 7, game }))[0].total);
    const { agents } = await bench({ agents: ["random"], rules, games: 1500, seed: 7, threads: 1 });
    expect(scoresOf(agents[0])).toEqual(ascending(plain));
  },
);

test.each(Object.entries({ optimal, greedy }))("so does %s against random", async (name, agent) => {
  const plain = [];
  for (let game = 1; game <= 100; game++) {
    plain.push((await playGame([agent, random], { rules: SMALL, seed: 7, game }))[0].total);
    plain.push((await playGame([random, agent], { rules: SMALL, seed: 7, game }))[1].total);
  }
  const { agents } = await match({ agents: [name, "random"], rules: SMALL, games: 200, seed: 7, threads: 1 });
  expect(scoresOf(agents[0])).toEqual(ascending(plain));
});

const SIX_DICE = { extends: "maxi-yatzy", boxes: ["fives", "sixes", "tower", "chance"], upperThreshold: 33 };
const FIRST_ROLL = { extends: "generala", boxes: ["sixes", "straight", "poker", "generala"], rolls: 4 };

test.each([
  [SMALL, 130],
  [SMALL, 60],
  [SIX_DICE, 170],
  [FIRST_ROLL, 65],
])("target plans many games at once as it plans each alone: %j for %i", async (rules, score) => {
  const aiming = (setup) => target({ ...setup, params: { score } });
  const plain = [];
  for (let game = 1; game <= 600; game++) plain.push((await playGame(aiming, { rules, seed: 7, game }))[0].total);
  const { agents } = await bench({ agents: [`target:score=${score}`], rules, games: 600, seed: 7, threads: 1 });
  expect(scoresOf(agents[0])).toEqual(ascending(plain));
});

test("tactical plays and is reviewed in batches as it is through its views", async () => {
  const box = sandbox({ "views.mjs": 'export { tactical as default } from "yahtzee-sim";' });
  const run = { rules: SMALL, games: 90, seats: 3, seed: 7, threads: 1, review: true };
  const [direct, plain] = await Promise.all(
    ["tactical", box.path("views.mjs")].map((agent) => match({ ...run, agents: [`t=${agent}`, "greedy"] })),
  );
  const figures = ({ agents, ranking }) => [
    agents.map(({ distribution, review }) => [distribution, review.winLoss]),
    ranking,
  ];
  expect(JSON.stringify(direct.ranking)).toMatch(/luck|review/i);
  expect(figures(direct)).toEqual(figures(plain));
});

test("a round robin asks a value bot about each card once, and plays as its pairs do alone", {
  tags: ["slow"],
}, async () => {
  const value = `import fs from "node:fs";
    export function value({ open }) {
      if (open.join() === "chance") fs.appendFileSync(new URL("asked", import.meta.url), "x");
      return 15 * open.length;
    }`;
  const box = sandbox({ "value.mjs": value, "bot.mjs": moduleBot() });
  const run = { rules: { extends: "basic", boxes: ["sixes", "full-house", "yahtzee", "chance"] }, games: 60, seed: 7 };
  const agents = [box.path("value.mjs"), "target:score=70", box.path("bot.mjs"), "greedy"];
  const { pairs } = await match({ ...run, agents });
  expect(box.read("asked")).toBe("x");
  for (const [at, pair] of [
    [0, [0, 1]],
    [1, [0, 2]],
    [3, [1, 2]],
    [4, [1, 3]],
  ]) {
    const [alone] = (await match({ ...run, agents: pair.map((each) => agents[each]) })).pairs;
    expect(pairs[at].seats).toEqual(alone.seats);
  }
});

test("a target's exact figures are the same to the last digit on any number of threads", {
  tags: ["slow"],
}, async () => {
  const rules = { extends: "official", boxes: getRules().boxes.filter((box) => !box.includes("kind")) };
  const box = sandbox({ "eleven.json": JSON.stringify(rules) });
  withCache("off");
  const figures = (threads) =>
    box.json(`exact --agent target:score=230 --rules eleven.json --threads ${threads} --out o${threads}`);
  const [one, three] = [await figures(1), await figures(3)];
  expect(three.agents).toEqual(one.agents);
});

test("so is a large endgame's chance", { tags: ["slow"] }, async () => {
  const rules = { extends: "basic", boxes: ["fives", "sixes", ...getRules().boxes.slice(6)] };
  const box = sandbox({ "nine.json": JSON.stringify(rules) });
  withCache("off");
  const odds = (threads) =>
    box.json(["odds", "--rules", "nine.json", "--opponent", "", "--endgame", "9", "--threads", threads]);
  const [one, three] = [await odds("1"), await odds("3")];
  expect([three.win, one.win]).toEqual([one.win, expect.closeTo(0.493092, 5)]);
});
