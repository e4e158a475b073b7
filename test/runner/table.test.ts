import { describe, expect, test } from "vitest";
import { Seating } from "../../build/engine/seating.js";
import { exact, greedy, heuristic, match, odds, playGame, tactical } from "../../dist/index.js";
import { moduleBot, processBot } from "../support/bots";
import { expectRefusal, sandbox } from "../support/cli";
import { exactShares } from "../support/exact-shares.js";

const rules = { extends: "basic", boxes: ["sixes", "large-straight", "chance"] };
const FILES = { "small.json": JSON.stringify(rules), "bot.mjs": moduleBot() };
const SMALL = "--rules small.json --seed 7";
const table = (agents, seats, more) => match({ agents, seats, rules, seed: 7, games: 600, ...more });
const holds = ({ ci95 }, truth) => ci95[0] <= truth && truth <= ci95[1];

test("every place meets every seat in a deal, and every order of play turns up about as often", () => {
  const seating = new Seating([0, 1, 2, 3]);
  const counts = new Map();
  for (let deal = 1; deal <= 6000; deal++) {
    expect(
      [0, 1, 2, 3]
        .map((rotation) => seating.placeAt(deal, rotation, 2))
        .sort()
        .join(),
    ).toBe("0,1,2,3");
    const order = seating.circleOf(deal).join();
    counts.set(order, (counts.get(order) ?? 0) + 1);
  }
  expect([counts.size, [...counts.values()].every((count) => Math.abs(count - 1000) < 120)]).toEqual([6, true]);
});

test("the shares are those of the same games, played one by one", async () => {
  const { ranking, pairs, seats } = await table(["tactical", "greedy", "heuristic"], 4, { games: 40 });
  const seating = new Seating([0, 1, 2, 2]);
  const won = [0, 1, 2].map(() => [0, 0, 0, 0]);
  for (let game = 1; game <= 10; game++) {
    for (let rotation = 0; rotation < 4; rotation++) {
      const seated = seating.agentsIn(game, rotation);
      const cards = await playGame(
        seated.map((agent) => [tactical, greedy, heuristic][agent]),
        { rules, seed: 7, game },
      );
      const winners = cards.filter(({ total }) => cards.every((other) => other.total <= total));
      for (const { seat } of winners) won[seated[seat - 1]][seat - 1] += 1 / winners.length;
    }
  }
  expect([seats, pairs]).toEqual([4, []]);
  for (const [agent, name] of ["tactical", "greedy", "heuristic"].entries()) {
    const row = ranking.find((each) => each.name === name);
    const shares = won[agent].map((wins) => wins / (agent === 2 ? 20 : 10));
    expect(row.seats.map(({ share }) => share)).toEqual(shares.map((share) => expect.closeTo(share, 12)));
    expect(row.share).toBeCloseTo(shares.reduce((a, b) => a + b) / 4, 12);
  }
});

test("the fast path, the driver and a review play the same games, whose intervals hold the exact shares", async () => {
  const agents = ["optimal", "greedy", "heuristic"];
  const [optimalScores, ...others] = (await exact({ agents, rules })).agents.map(({ distribution }) => distribution);
  const truths = exactShares([optimalScores, ...others, others[1]]);
  const [fast, reviewed] = [
    await table(agents, 4, { games: 4000 }),
    await table(agents, 4, { games: 4000, review: true }),
  ];
  for (const [agent, name] of agents.entries()) {
    const [plain, judged] = [fast, reviewed].map(({ ranking }) => ranking.find((row) => row.name === name));
    expect(judged.share).toBe(plain.share);
    expect([holds(plain, truths[agent]), holds(judged.review, truths[agent])]).toEqual([true, true]);
    expect(judged.review.ci95[1] - judged.review.ci95[0]).toBeLessThan(plain.ci95[1] - plain.ci95[0]);
  }
  const gap = reviewed.comparisons.find(({ a, b }) => a === "optimal" && b === "greedy");
  expect([gap.better, holds(gap, truths[0] - truths[1])]).toEqual(["optimal", true]);
});

test("one agent alone plays each deal once, and its seats are compared", async () => {
  const { ranking, seatComparisons, agents } = await table(["optimal"], 3, { games: 3000, review: true });
  expect(ranking[0].seats.map((seat) => holds(seat.review, 1 / 3))).toEqual([true, true, true]);
  expect(seatComparisons.map(({ a, b, better }) => [a, b, better])).toEqual([
    ["seat 1", "seat 2", null],
    ["seat 1", "seat 3", null],
    ["seat 2", "seat 3", null],
  ]);
  expect(agents[0].distribution.reduce((all, { games }) => all + games, 0)).toBe(9000);
});

test("a table stops when it is decided, and rounds its games up to whole deals", async () => {
  const decided = await table(["optimal", "random"], 3, { games: undefined, untilDecided: true });
  expect([decided.untilDecided.decided, decided.games, decided.comparisons[0].better]).toEqual([true, 300, "optimal"]);
  expect((await table(["optimal", "greedy"], 3, { games: 100 })).games).toBe(102);
});

describe("at the command line", () => {
  const box = sandbox({
    ...FILES,
    "process.cjs": processBot(),
    "bad.mjs": moduleBot('if (view.game === 3 && view.seat === 2) return { score: "no" };'),
  });

  test("a module and a process give the same files on any threads, and after a resume", {
    tags: ["slow"],
  }, async () => {
    const run = (agent, more) =>
      box.run([
        "match",
        "--agent",
        "greedy",
        `b=${agent}`,
        ...`--seats 3 ${SMALL} --per-game --review ${more}`.split(" "),
      ]);
    await run("bot.mjs", "--games 90 --out whole --threads 1");
    await run("bot.mjs", "--games 30 --out parts");
    await run("bot.mjs", "--games 90 --out parts --resume");
    await run("exec:node process.cjs", "--games 90 --out process");
    expect(box.csvs("parts")).toEqual(box.csvs("whole"));
    for (const file of ["games.csv", "seats.csv"]) expect(box.read(`process/${file}`)).toBe(box.read(`whole/${file}`));
    const rows = box.csv("whole/games.csv").filter(({ agent }) => agent === "greedy");
    const won = rows.filter((row) => Number(row.total) >= Number(row.opponent_total));
    const { share } = box.csv("whole/summary.csv")[0];
    expect(won.reduce((all, { winners }) => all + 1 / winners, 0) / 90).toBeCloseTo(Number(share), 12);
  });

  test("a failure and a costly move each have a command that shows them", async () => {
    const failed = await box.json(`match --agent greedy random bad.mjs --seats 4 ${SMALL} --games 40`);
    const { reproduce, position } = failed.agents[2].failure;
    expect((await box.json(reproduce.replace("yahtzee-sim ", ""))).failure.position).toEqual(position);
    const { agents } = await box.json(`match --agent greedy tactical optimal --seats 4 ${SMALL} --games 80 --review`);
    const [move] = agents[0].review.costliest;
    const { decisions, opponents } = await box.json(move.replay.replace("yahtzee-sim ", ""));
    expect([opponents.length, Math.max(...decisions.map(({ winLoss }) => winLoss))]).toEqual([
      3,
      expect.closeTo(move.winLoss, 9),
    ]);
  });

  test("tables are compared and tuned for", async () => {
    for (const [out, mine] of [
      ["a", "optimal"],
      ["b", "random"],
    ])
      await box.run(`match --agent mine=${mine} greedy --seats 4 ${SMALL} --games 2000 --out ${out}`);
    expect(await box.run("compare a b --fail-if-worse")).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("mine is surely worse against greedy"),
    });
    await box.run(`match --agent mine=optimal greedy --seats 3 ${SMALL} --games 30 --out c`);
    expectRefusal(await box.run("compare a c"), /tables of different sizes/);
    const { confirmation, best } = await box.json(
      `tune --agent heuristic:chance=0 --param chance=0..30 --against greedy --seats 3 ${SMALL} --games 3000`,
    );
    const again = await box.json(
      `match --agent ${best.agent} greedy --seats 3 ${SMALL} --games ${confirmation.games} --review`,
    );
    expect(confirmation.means[0]).toBeCloseTo(again.ranking.find(({ name }) => name !== "greedy").review.share, 9);
  });

  test.each([
    ["match --agent greedy random optimal heuristic --seats 3", /4 agents do not fit --seats 3/],
    ["match --agent greedy --seats 13", /--seats.* 2 to 12/],
    ["tune --agent heuristic --seats 3", /--seats needs --against/],
    ["odds --open y --total 100 --opponent open=y", /Opponent 1.*open=y,c upper=48 total=190/],
  ])("%s is refused", async (command, cause) => expectRefusal(await box.run(command), cause));

  test("an opponent can be given by its open boxes and totals", async () => {
    const { win } = odds({ rules, card: { sixes: 12 }, aim: "win", opponents: [{ chance: 22 }] });
    const typed = await box.json("odds --rules small.json --card sixes=12 --opponent open=sixes,ls total=22");
    expect(typed.win).toBe(win);
  });
});
