import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { bench, exact, getRules, match } from "../../dist/index.js";
import { expectRefusal, sandbox, until } from "../support/cli";
import { cardTotal } from "../support/plain-rules.js";
import { PlainFinalSolver } from "../support/plain-solver.js";

const OFFICIAL = getRules();
const SMALL = {
  extends: "official",
  boxes: ["fives", "sixes", "full-house", "chance"],
  upperThreshold: 33,
  upperBonus: 20,
};
const reaching = (rules, score) => new PlainFinalSolver(rules, (total) => Number(total >= score));
const text = (card) =>
  Object.entries(card)
    .map(([box, points]) => `${box}=${points}`)
    .join();
const atLeast = ({ distribution }, least) =>
  distribution.reduce((all, row) => all + (row.score >= least ? row.probability : 0), 0);

/** Sixes, a straight and chance are open, with the upper bonus in doubt and a Joker to be had. */
const LATE = {
  ones: 3,
  twos: 6,
  threes: 9,
  fours: 12,
  fives: 15,
  "three-of-a-kind": 20,
  "four-of-a-kind": 0,
  "full-house": 25,
  "small-straight": 30,
  yahtzee: 50,
};
const SO_FAR = cardTotal(OFFICIAL, LATE);
const advise = (more, dice = "23466") => sandbox().json(`advise ${dice} --rolls-left 2 --card ${text(LATE)} ${more}`);

function expectChances({ moves, dice }, plain) {
  const turn = plain.turn(LATE);
  for (const { action, chance } of moves) expect(chance).toBeCloseTo(turn.value(action, dice, 2), 6);
  expect(moves.map(({ chance }) => chance)).toEqual(moves.map(({ chance }) => chance).sort((a, b) => b - a));
}

test.each([
  [40, "23466"],
  [110, "23466"],
  [230, "66666"],
])("advise --target, %i points short with %s, agrees with the plain solver on every move", async (short, dice) => {
  expectChances(await advise(`--target ${SO_FAR + short}`, dice), reaching(OFFICIAL, SO_FAR + short));
});

test("against finished opponents the chance of winning is exact, with a tie as half", async () => {
  const theirs = { ...LATE, sixes: 12, "large-straight": 40, chance: 21 };
  const best = cardTotal(OFFICIAL, theirs);
  const advice = await advise(`--opponent ${text(theirs)} 100`);
  expectChances(advice, new PlainFinalSolver(OFFICIAL, (total) => (Math.sign(total - best) + 1) / 2));
  expect(advice).toMatchObject({ exact: true, opponents: [{ total: best }, { total: 100 }] });
});

test("against an opponent still playing, the first move is the one that tactical makes", async () => {
  const box = sandbox();
  const { decisions, opponent } = await box.json(
    "replay --agent tactical --against greedy --seed 7 --game 3 --rules basic",
  );
  const { dice, card, action } = decisions.find(({ round }) => round === 11);
  const theirs = opponent.decisions.find(({ round }) => round === 11).card;
  const advice = await box.json(
    `advise ${dice.join("")} --rolls-left 2 --rules basic --card ${text(card)} --opponent ${text(theirs)} --endgame 0`,
  );
  expect([advice.moves[0].action, advice.exact]).toEqual([action, false]);
});

test("a target that is sure or lost leaves the moves in the order of the mean", async () => {
  const actions = ({ moves }) => moves.map(({ action }) => action);
  const [plain, sure, lost] = await Promise.all(
    ["--threads 1", `--target ${SO_FAR}`, "--target 9999"].map((more) => advise(more)),
  );
  expect([actions(sure), actions(lost)]).toEqual([actions(plain), actions(plain)]);
  expect([sure.moves.at(-1).chance, lost.moves[0].chance]).toEqual([1, 0]);
});

test("odds gives the plain solver's chances from a card, in JSON and CSV alike", { tags: ["slow"] }, async () => {
  const box = sandbox();
  const { targets } = await box.json(`odds --card ${text(LATE)} --up-to 700 --out o`);
  for (const score of [SO_FAR + 20, SO_FAR + 100, SO_FAR + 300]) {
    expect(targets[score]).toMatchObject({ score, best: expect.closeTo(reaching(OFFICIAL, score).worth(LATE), 6) });
    expect(targets[score].optimal).toBeLessThan(targets[score].best);
  }
  // Three Yahtzees: of sixes with the upper bonus, as a straight, and of sixes in chance.
  const most = SO_FAR + 300 + 30 + 35 + 40 + 30;
  expect([targets[SO_FAR + 5].best, targets[most].best > 0, targets[most + 1].best]).toEqual([1, true, 0]);
  // The chances of each score or more add up to the mean.
  const mean = new PlainFinalSolver(OFFICIAL, (total) => total).worth(LATE);
  expect(targets.slice(1).reduce((all, { optimal }) => all + optimal, 0)).toBeCloseTo(mean, 4);
  expect(box.csv("o/odds.csv").map(({ best }) => Number(best))).toEqual(targets.map(({ best }) => best));
  expect(box.read("o/report.html")).toContain("Chance of each score or more");
});

test.each([
  [SMALL, 95],
  [{ ...SMALL, rolls: 2, order: "top-down" }, 50],
  [
    {
      extends: "official",
      boxes: ["ones", "yahtzee", "evens"],
      rolls: 1,
      define: { evens: { needs: { faces: [2, 4, 6] }, pays: 25 } },
    },
    27,
  ],
])(
  "under %j, exact and simulated games of target reach %i as often as the plain solver says",
  { tags: ["slow"] },
  async (rules, score) => {
    const agents = [`target:score=${score}`, "optimal"];
    const chance = reaching({ ...getRules(rules), custom: rules.define }, score).worth({});
    const [worked, played] = await Promise.all([
      exact({ agents, rules, target: score }),
      bench({ agents, rules, target: score, games: 20_000, seed: 7 }),
    ]);
    const [own, optimal] = worked.agents;
    expect([own.target.rate, atLeast(own, score), atLeast(own, 0)]).toEqual(
      [chance, chance, 1].map((each) => expect.closeTo(each, 6)),
    );
    expect(own.mean).toBeLessThanOrEqual(optimal.mean);
    expect(Math.abs(played.agents[0].target.rate - chance)).toBeLessThan(
      4 * Math.sqrt((chance * (1 - chance)) / 20_000),
    );
    expect(Math.abs(played.agents[0].mean - own.mean)).toBeLessThan((4 * own.sd) / Math.sqrt(20_000));
  },
);

test("target plays for the mean once its score is sure or lost, even within a turn", async () => {
  const { agents } = await exact({
    agents: ["optimal", "target:score=0", "target:score=5", "target:score=5000"],
    rules: SMALL,
  });
  for (const { mean } of agents) expect(mean).toBeCloseTo(agents[0].mean, 6);
  // A point weighs so little in the plain solver that it only breaks ties.
  const [{ mean }] = (await exact({ agents: ["target:score=20"], rules: { extends: "official", boxes: ["chance"] } }))
    .agents;
  const weighted = new PlainFinalSolver(
    getRules({ extends: "official", boxes: ["chance"] }),
    (total) => Number(total >= 20) + total * 1e-8,
  );
  expect(mean).toBeCloseTo((weighted.worth({}) - reaching(weighted.rules, 20).worth({})) * 1e8, 1);
});

test("target's games depend neither on other targets in the run nor on threads, and it plays matches", {
  tags: ["slow"],
}, async () => {
  const run = (agents, threads) => bench({ agents, rules: SMALL, games: 3000, seed: 7, threads });
  const [alone, together] = await Promise.all([
    run(["target:score=80"], 1),
    run(["target:score=80", "target:score=120"], 2),
  ]);
  expect(together.agents[0].distribution).toEqual(alone.agents[0].distribution);
  const { pairs } = await match({ agents: ["target:score=80", "random"], rules: SMALL, games: 200, seed: 7 });
  expect(pairs[0].better).toBe("target:score=80");
});

test("bench --target ranks by the rate, with the paired interval of the games themselves", {
  tags: ["slow"],
}, async () => {
  const box = sandbox({ "small.json": JSON.stringify(SMALL) });
  const run = "bench --agent optimal target:score=110 --rules small.json --seed 7 --per-game --out o";
  await box.run(`${run} --games 1000`);
  expect((await box.run(`${run} --games 2000 --target 110 --resume`)).stderr).toContain("starts again");
  expectRefusal(await box.run(`${run} --target 100 --resume`), /ran with --target 110/);
  const { agents, comparisons } = await box.json(`${run} --games 4000 --target 110 --resume`);
  const [a, b] = agents.map(({ name }) =>
    box
      .csv("o/games.csv")
      .filter(({ agent }) => agent === name)
      .map(({ total }) => Number(total >= 110)),
  );
  const gaps = a.map((hit, game) => hit - b[game]);
  const mean = gaps.reduce((all, gap) => all + gap) / 4000;
  const half = 1.9606 * Math.sqrt(gaps.reduce((all, gap) => all + (gap - mean) ** 2, 0) / 3999 / 4000);
  expect(comparisons[0]).toMatchObject({
    better: "target:score=110",
    ci95: [expect.closeTo(mean - half, 5), expect.closeTo(mean + half, 5)],
  });
  expect([agents.map(({ rank }) => rank), agents[0].mean > agents[1].mean]).toEqual([[2, 1], true]);
  expect((await box.run("compare o o")).stderr).toContain("judges only by the mean");
  expect(Number(box.csv("o/summary.csv")[1].target_rate)).toBe(b.filter(Boolean).length / 4000);
});

test("advise takes just the open boxes, and gives the points to come unless it has the total", async () => {
  const short = (more) =>
    sandbox().json([
      "advise",
      "23466",
      "--rolls-left",
      "2",
      "--open",
      "Sixes large straight, c",
      ...`--upper 45 --yahtzee-scored${more}`.split(" "),
    ]);
  const [whole, withTotal, toCome] = await Promise.all([advise("--threads 1"), short(` --total ${SO_FAR}`), short("")]);
  expect(withTotal.moves).toEqual(whole.moves);
  expect(toCome.moves[0].expected).toBeCloseTo(whole.moves[0].expected - SO_FAR, 9);
});

test.each([
  ["bench --agent target", /needs a score/],
  ["bench --agent target:points=3", /no parameter "points"/],
  ["bench --agent target:score=2.5", /whole number/],
  ["advise 11111 --rolls-left 1 --target 200 --opponent 100", /Give one/],
  ["advise 11111 --rolls-left 1 --opponent ones=9", /Opponent 1: The ones box cannot hold 9/],
  ["advise 11111 --rolls-left 1 --open c --target 200", /Add --total/],
  ["advise 11111 --rolls-left 1 --open c --card ones=3", /in place of --card/],
  ["advise 11111 --rolls-left 1 --open y --yahtzee-scored", /needs a filled box/],
  ["advise 11111 --rolls-left 1 --open 1,2,3,4,5 --upper 7", /0, 6, 12, 18, 24, 30/],
  ["advise 11111 --rolls-left 1 --open c --upper 70 --total 80", /from 105/],
  ["advise 11111 --rolls-left 1 --upper 3", /goes with --open/],
  ["odds --rules wide.json --up-to 7000", /would take [\d.]+ GB, and the limit is 3 GB/],
  ["bench --rules wide.json --agent target:score=3000 target:score=6000 target:score=100", /the limit is 3 GB/],
])("%s is refused", async (args, cause) => {
  expectRefusal(
    await sandbox({ "wide.json": '{"extends": "official", "yahtzeeBonus": 500, "upperBonus": 500}' }).run(args),
    cause,
  );
});

test("Ctrl-C stops a solve that holds up a run, which can then be resumed", { tags: ["slow"] }, async () => {
  const box = sandbox();
  const command = "bench --agent target:score=170 --rules yacht --games 50 --seed 7";
  const running = box.start(`${command} --out o --threads 1`);
  await until(() => existsSync(box.path("o")));
  running.child.kill("SIGINT");
  expect(await running.done).toMatchObject({ code: 130, stdout: expect.stringContaining("Stopped after 0 of") });
  expect(await box.json(`${command} --out o --resume`)).toMatchObject({ games: 50, complete: true });
});

test("the best chances under free-joker are the published ones", { tags: ["slow"] }, async () => {
  const { targets } = await sandbox().json("odds --rules free-joker --up-to 500");
  const known = {
    150: [99.7939, 99.12],
    200: [91.0806, 86.36],
    250: [54.1889, 48.37],
    300: [17.6032, 14.33],
    350: [9.7593, 7.24],
    400: [4.9327, 3.84],
    500: [0.9978, 0.72],
  };
  for (const [score, [best, optimal]] of Object.entries(known)) {
    expect([targets[score].best * 100, targets[score].optimal * 100]).toEqual([
      expect.closeTo(best, 3),
      expect.closeTo(optimal, 2),
    ]);
  }
});
