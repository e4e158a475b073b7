import { readdirSync } from "node:fs";
import { beforeAll, expect, test } from "vitest";
import { greedy, playGame } from "../../dist/index.js";
import { slowBot } from "../support/bots";
import { expectRefusal, MAIN, sandbox } from "../support/cli";
import { total } from "../support/plain-rules.js";

const box = sandbox({ file: "" });
const COMMAND = "bench --agent greedy random --games 1001 --seed 007 --per-game --rules free-joker --review";
let first;
beforeAll(async () => {
  first = await box.runApart(`${COMMAND} --threads 1 --out t1`, { env: { CI: "1" } });
});

test("the terminal shows the rules, the seed, the figures, the verdict and the files, in 80 plain columns", () => {
  expect(first).toMatchObject({ code: 0, stderr: "" });
  expect(first.stdout).toMatch(
    /free-joker.*Seed +007.*1,001.*Mean ± 95%.*█.*greedy is better.*points a game.*replay.*Saved in t1/s,
  );
  expect(first.stdout).not.toContain("\u001b");
  expect(first.stdout.split("\n").filter((line) => line.length > 80 && !line.includes("yahtzee-sim"))).toEqual([]);
});

test("the CSVs are identical on 1, 2 and 5 threads", async () => {
  box.write("small.json", '{ "extends": "official", "boxes": ["fives", "sixes", "yahtzee", "chance"] }');
  for (const threads of [1, 2, 5]) {
    await box.run(`${COMMAND.replace("free-joker", "small.json")} --threads ${threads} --out small${threads}`);
    expect(box.csvs(`small${threads}`)).toEqual(box.csvs("small1"));
  }
  expect(Object.keys(box.csvs("small5"))).toEqual(
    ["categories", "comparisons", "distribution", "games", "leaks", "summary"].map((name) => `${name}.csv`),
  );
});

test("an agent's rows are the same alone, on the fast path", async () => {
  await box.run("bench --agent greedy --games 1,001 --seed 007 --per-game --rules free-joker --out alone");
  for (const name of ["games", "distribution", "categories"]) {
    expect(box.csv(`alone/${name}.csv`)).toEqual(box.csv(`t1/${name}.csv`).filter(({ agent }) => agent === "greedy"));
  }
  expect(box.csv("t1/summary.csv")[0]).toMatchObject(box.csv("alone/summary.csv")[0]);
});

test("the summary and the comparison follow from games.csv", async () => {
  const rows = box.csv("t1/games.csv");
  for (const { agent, game, total: score, ...parts } of rows)
    expect(total(Object.values(parts).map(Number))).toBe(Number(score));
  const own = rows.filter(({ agent }) => agent === "greedy");
  const scores = own.map((row) => Number(row.total));
  const mean = total(scores) / 1001;
  const sd = Math.sqrt(total(scores.map((score) => (score - mean) ** 2)) / 1000);
  const [summary] = JSON.parse(box.read("t1/result.json")).agents;
  expect(summary).toMatchObject({
    mean,
    sd: expect.closeTo(sd, 9),
    min: Math.min(...scores),
    max: Math.max(...scores),
    median: scores.toSorted((a, b) => a - b)[500],
    ci95: [
      expect.closeTo(mean - (1.962339 * sd) / Math.sqrt(1001), 5),
      expect.closeTo(mean + (1.962339 * sd) / Math.sqrt(1001), 5),
    ],
    upperBonusRate: own.filter((row) => row.upper_bonus === "35").length / 1001,
    yahtzeeBonusRate: own.filter((row) => row.yahtzee_bonus !== "0").length / 1001,
  });
  for (const { category, mean: points, zeroRate } of summary.categories) {
    const column = own.map((row) => Number(row[category.replaceAll("-", "_")]));
    expect([points, zeroRate]).toEqual([total(column) / 1001, column.filter((each) => each === 0).length / 1001]);
  }
  expect(scores[999]).toBe((await playGame(greedy, { rules: "free-joker", seed: "007", game: 1000 }))[0].total);
});

test("replay shows the game that bench counted, with the mistake that the review found", async () => {
  const [worst] = JSON.parse(box.read("t1/result.json")).agents[1].review.worst;
  const replayed = await box.json(worst.replay.replace("yahtzee-sim ", ""));
  expect(String(replayed.total)).toBe(
    box.csv("t1/games.csv").find(({ agent, game }) => agent === "random" && Number(game) === worst.game).total,
  );
  expect(Math.max(...replayed.decisions.map(({ loss }) => loss))).toBe(worst.loss);
  expect(replayed.optimalMean + replayed.luck - replayed.loss).toBeCloseTo(replayed.total, 3);
});

test("a reviewed class with long names fits 80 columns", { tags: ["slow"] }, async () => {
  const agents = [1, 2, 3, 4, 5, 6].map((at) => `a-student-with-quite-a-long-name-number-${at}=heuristic:chance=${at}`);
  const { stdout } = await box.run(["bench", "--agent", ...agents, "--games", "50", "--rules", "basic", "--review"]);
  expect(stdout).toMatch(/Mean ± 95% +Luck-free.*The largest leak/s);
  expect(stdout.split("\n").filter((line) => line.length > 80)).toEqual([]);
});

test("replay shows the card, which adds up to the total", async () => {
  const command = "replay --agent greedy --rules basic --seed 7 --game 3";
  const [{ stdout }, { total, decisions }] = await Promise.all([box.run(command), box.json(command)]);
  const card = stdout.slice(stdout.lastIndexOf("\nCard\n"));
  const chance = decisions.find(({ action }) => action.score === "chance").points;
  expect(card).toMatch(new RegExp(`chance +${chance}\\b.*Total +${total}\\b`, "s"));
});

test("replay goes straight to a far game, also of a match", async () => {
  const cards = await playGame([greedy, greedy], { rules: "basic", seed: 7, game: 9e8 });
  const { stdout } = await box.run(
    "replay --agent greedy --against greedy --seat 2 --rules basic --seed 7 --game 900,000,000",
  );
  expect(stdout).toMatch(
    new RegExp(`Total ${cards[0].total} = 229.64 .*Seat 2: greedy\n.*Total ${cards[1].total} = `, "s"),
  );
});

test("one game has no NaN, equal agents played identically, and the recorded command repeats the run", async () => {
  const { stdout } = await box.run("bench --agent greedy greedy --games 1 --out single");
  const result = JSON.parse(box.read("single/result.json"));
  expect(stdout + Object.values(box.csvs("single")) + box.read("single/report.html")).not.toMatch(
    /NaN|undefined|Infinity/,
  );
  expect(result).toMatchObject({
    agents: [{ sd: null, ci95: null }, { name: "greedy#2" }],
    comparisons: [{ difference: 0, verdict: "played identically" }],
  });
  await box.run(`${result.command.replace("yahtzee-sim ", "")} --out repeated`);
  expect(box.csvs("repeated")).toEqual(box.csvs("single"));
});

test("each run gets a new folder, and --force leaves nothing of the run that it replaces", {
  tags: ["slow"],
}, async () => {
  const fresh = sandbox();
  await fresh.run("bench --agent greedy --games 9 --seed ../x --per-game");
  await fresh.run("bench --agent greedy --games 9 --seed ../x");
  const [folder, ...others] = readdirSync(fresh.path("results"));
  expect([folder, others]).toEqual(["bench-greedy-official-..-x", [`${folder}-2`]]);
  await fresh.run(`exact --agent greedy --rules basic --out results/${folder} --force`);
  expect(readdirSync(fresh.path(`results/${folder}`))).toEqual([
    "categories.csv",
    "comparisons.csv",
    "distribution.csv",
    "report.html",
    "result.json",
    "summary.csv",
  ]);
  expect(fresh.csv(`results/${folder}/distribution.csv`)[0].games).toBe("");
});

test("text that a spreadsheet would run stays text", async () => {
  await box.run(["bench", "--agent", '@a,"b"=greedy', "--seed", "=1+1", "--games", "2", "--per-game", "--out", "text"]);
  expect(box.csv("text/summary.csv")).toMatchObject([{ agent: '\'@a,"b"', seed: "'=1+1" }]);
  expect(box.csv("text/games.csv")[1]).toMatchObject({ agent: '\'@a,"b"', game: "2" });
});

test("a closed pipe is not a crash, and the files are still written", async () => {
  const running = box.start("bench --agent greedy --games 1_000 --out piped");
  running.child.stdout.destroy();
  expect(await running.done).toMatchObject({ code: 0, stderr: "" });
  expect(box.csv("piped/summary.csv")[0].games).toBe("1000");
});

test.runIf(process.platform === "linux")(
  "a terminal gets a bar with the rate and the time left",
  { tags: ["slow"] },
  async () => {
    box.write("slow.mjs", slowBot(5));
    const { stdout } = await box.launch("script", [
      "-qec",
      `node ${MAIN} bench --agent slow.mjs --games 400 --threads 1`,
      "/dev/null",
    ]).done;
    expect(stdout).toMatch(/Playing [█░]{20} \d+% [\d,]+ games, [\d.]+k?\/s, [\d.]+ \w+ left/);
  },
);

test.each([
  ["--agent gredy", /Did you mean "greedy"/],
  ["--agent greedy --rules oficial", /Did you mean "official"/],
  ["--agent ./nope.ts", /no bot file/],
  ["--games 5", /Name at least one agent/],
  ...["0", "-5", "1.5", "1e30"].map((games) => [
    `--agent greedy --games ${games}`,
    /--games must be a whole number from 1/,
  ]),
  ["--agent greedy --games abc", /--games must be a number/],
  ["--agent greedy --games 1.000", /ambiguous/],
  ["--agent greedy --games", /games/],
  ["--agent greedy --games 5 --games 6", /given twice/],
  ["--agent greedy --gmaes 5", /Did you mean "--games"/],
  ["--agent greedy --json=yes", /takes no value/],
  ["--agent greedy --threads 9999", /--threads must be/],
  ["--agent greedy --move-timeout 0", /above 0/],
  ["--agent greedy --games 1e9 --out file/x", /Cannot write to the folder/],
  ["--agent greedy --games 1e9 --out t1", /--force/],
  ["--agent greedy --resume", /needs --out/],
])("bench %s is refused", async (args, cause) => {
  expectRefusal(await box.run(`bench ${args}`), cause);
});
