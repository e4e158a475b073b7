import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { stringify } from "csv-stringify/sync";
import { describe, expect, onTestFinished, test } from "vitest";
import { advise, bench, createGame, describe as describeView, playGame } from "../../dist/index.js";
import { moduleBot } from "../support/bots";
import { ROOT, sandbox } from "../support/cli";
import { standInModel } from "../support/stand-in-model.js";

const rules = { extends: "basic", boxes: ["sixes", "full-house", "chance"] };
const FILES = { "small.json": JSON.stringify(rules) };
const SMALL = "--rules small.json --seed 7";

/** It takes 15 ms a move, and notes each question with how many it has open. While "outage" exists, it fails in game 5. */
const WAITING = `import fs from "node:fs";
let open = 0;
export default () => ({ async decide(view) {
  if (view.game === 5 && view.round === 3 && fs.existsSync("outage")) throw new Error("no quota");
  fs.appendFileSync("asked", [view.game, view.seat, view.round, view.rollsLeft].join() + " " + ++open + "\\n");
  await new Promise((resolve) => setTimeout(resolve, 15));
  open--;
  return view.rollsLeft === 2 ? "keep " + view.dice[4] : view.choices[0].category;
} });`;
/** Without its count, nothing in its source could remember a game. */
const STATELESS = WAITING.replace(/let open = 0;|open--;/g, "").replace("++open", "1");
const askedIn = (box) =>
  box
    .read("asked")
    .trim()
    .split("\n")
    .map((line) => line.split(" "));

describe("words", () => {
  const viewAfter = (answer) => {
    const game = createGame({ seed: 7, dice: "22666" });
    game.step(answer);
    return game.view();
  };

  test.each([
    [["keep 6 6", "Keep 6, 6", " **keep 66**. "], { keep: [6, 6] }],
    [["reroll all", "Keep nothing"], { keep: [] }],
    [
      ["Full House", "score full-house", "score 25 in full-house", "FH", { score: "Full House" }],
      { score: "full-house" },
    ],
  ])("%j is %j", (answers, action) => {
    for (const answer of answers) expect(viewAfter(answer)).toEqual(viewAfter(action));
  });

  test.each([
    ["6", /no move/],
    ["keep the sixes", /which faces/],
    ["keep 5", /Cannot keep 5/],
    ["full hous", /Did you mean "full-house"/],
    ...["1)", "two 6", "3 x 6", "1 in 6"].map((answer) => [answer, /no move/]),
    ["Choice: 1", /would put 22 in chance, not 1/],
    ["score 40 in large straight", /would put 0 in large-straight, not 40/],
  ])("%s is refused", (answer, cause) => expect(() => viewAfter(answer)).toThrow(cause));

  test("a position in words has the rules, every card, the dice and the legal forms", async () => {
    const view = createGame({ seats: 2, card: [{ ones: 3 }, { chance: 21 }], dice: "22666", rollsLeft: 0 }).view();
    const text = describeView(view, "official");
    expect(text).toMatch(
      /bonus of 35.*Joker.*3 points.*Open: twos.*Opponent 1: 21 points.*2 2 6 6 6, with no rolls left.*full-house 25/s,
    );
    expect(text).not.toContain("reroll all");
    expect((await playGame({ decide: ({ choices }) => choices[0].category.toUpperCase() }, { rules }))[0].open).toEqual(
      [],
    );
  });
});

describe("a slow agent", () => {
  const RUN = `bench --agent bot.mjs greedy ${SMALL} --games 8 --per-game`;

  test("is asked about as many games at once as allowed, once for each decision, with the same result", {
    tags: ["slow"],
  }, async () => {
    const [single, batched] = [0, 1].map(() => sandbox({ ...FILES, "bot.mjs": WAITING }));
    await Promise.all([
      single.runApart(`${RUN} --out o`),
      batched.runApart(`${RUN} --out o --batch-size 4 --threads 1`),
    ]);
    expect(batched.csvs("o")).toEqual(single.csvs("o"));
    const most = (box) => Math.max(...askedIn(box).map(([, open]) => Number(open)));
    expect([most(single), most(batched), askedIn(batched).length]).toEqual([1, 4, 8 * 6]);
  });

  test("is not asked again after an outage, but for the moves that it had not made", async () => {
    const box = sandbox({ ...FILES, "bot.mjs": STATELESS, outage: "" });
    const command = `${RUN} --out o --batch-size 4 --threads 1`;
    expect((await box.run(command)).code).toBe(1);
    const before = askedIn(box).map(([position]) => position);
    expect(new Set(before).size).toBe(before.length);
    rmSync(box.path("outage"));
    const { complete, agents } = await box.json(`${command} --resume`);
    const games = askedIn(box)
      .slice(before.length)
      .map(([position]) => position[0]);
    expect([complete, agents[0].earlierFailures, games.join("")]).toEqual([true, { throws: 1 }, "55"]);
  });

  test("is asked about no more games at once than allowed, on more threads than that", { tags: ["slow"] }, async () => {
    const counting = `import fs from "node:fs";
      export default () => ({ async decide({ choices }) {
        fs.appendFileSync("asked", "+");
        await new Promise((resolve) => setTimeout(resolve, 40));
        fs.appendFileSync("asked", "-");
        return choices[0].category;
      } });`;
    const box = sandbox({ ...FILES, "bot.mjs": counting });
    await box.run(`bench --agent bot.mjs ${SMALL} --games 24 --batch-size 2 --threads 4`);
    let open = 0;
    expect(Math.max(...[...box.read("asked")].map((sign) => (sign === "+" ? ++open : --open)))).toBe(2);
  });

  test("is checked in a few moves", async () => {
    const box = sandbox({ "bot.mjs": WAITING });
    const [{ ok, moves, repeats }] = (await box.json("check bot.mjs")).agents;
    expect([ok, repeats, moves <= 10, askedIn(box).length]).toEqual([true, null, true, moves]);
  });
});

test("a module that answers at once plays one game at a time, whatever the batch size", async () => {
  const guard =
    "if (view.round + view.rollsLeft === 3 && view.round === 1) current = view.game; if (current !== view.game) throw new Error();";
  const box = sandbox({ ...FILES, "bot.mjs": moduleBot(guard, "let current;") });
  expect((await box.run(`bench --agent bot.mjs ${SMALL} --games 20 --batch-size 8`)).code).toBe(0);
});

test("from two games, the luck-free mean is the optimal mean without the losses", async () => {
  const [{ review, ci95 }] = (await bench({ agents: ["heuristic"], games: 3, seed: 7, review: true })).agents;
  expect(review.mean).toBeCloseTo(review.optimalMean - review.holds.pointsPerGame - review.boxes.pointsPerGame, 2);
  expect(review.ci95[1] - review.ci95[0]).toBeLessThan(ci95[1] - ci95[0]);
});

test.each([8, 20])(
  "no luck-free interval of a perfect bot's %i games reaches above the optimal mean",
  async (games) => {
    const box = sandbox({ ...FILES, "bot.mjs": 'export { optimal as default } from "yahtzee-sim";' });
    const { stdout } = await box.run(`bench --agent bot.mjs ${SMALL} --games ${games} --review --out o`);
    const [{ review }] = JSON.parse(box.read("o/result.json")).agents;
    expect([review.ci95[1], review.ci95[0] < review.optimalMean - 1]).toEqual([review.optimalMean, true]);
    expect(stdout).toContain(`–${review.optimalMean.toFixed(2)})`);
    expect(box.read("o/report.html")).toMatch(/luck-free<\/span> mean score of [\d.]+ <span class="whole">\(/);
  },
);

describe("--per-move", () => {
  const box = sandbox({ ...FILES, "bot.mjs": moduleBot() });

  test("has every decision as advise judges it, in words that replay the game", async () => {
    await box.run("bench --agent random --seed 7 --games 3 --per-move --per-game --out m");
    const rows = box.csv("m/moves.csv").filter(({ game }) => game === "3");
    const game = createGame({ seed: 7, game: 3 });
    for (const { dice, rolls_left, card, move, loss } of rows) {
      expect([dice, Number(rolls_left)]).toEqual([game.view().dice.join(""), game.view().rollsLeft]);
      const words = ({ action }) =>
        action.score ? `score ${action.score}` : action.keep.length ? `keep ${action.keep.join(" ")}` : "reroll all";
      expect(Number(loss)).toBeCloseTo(
        advise(dice, { card, rollsLeft: Number(rolls_left) }).find((each) => words(each) === move).loss,
        3,
      );
      game.step(move);
    }
    const net = rows.reduce((all, { luck, loss }) => all + Number(luck) - Number(loss), 254.5877);
    expect([game.over, net]).toEqual([true, expect.closeTo(Number(box.csv("m/games.csv")[2].total), 1)]);
  });

  test("quotes the names of boxes as the CSV library does", async () => {
    const define = { 'big "six"': { pays: 6 }, "@any": { pays: "all-dice" } };
    box.write("odd.json", JSON.stringify({ extends: "basic", boxes: [...Object.keys(define), "chance"], define }));
    await box.run("bench --agent random --rules odd.json --seed 7 --games 9 --per-move --out odd");
    const rows = box.csv("odd/moves.csv");
    expect(box.read("odd/moves.csv")).toBe(stringify(rows, { header: true }));
    expect([rows.some(({ card }) => card.startsWith("'@any")), rows.some(({ card }) => card.startsWith("@"))]).toEqual([
      true,
      false,
    ]);
  });

  test.each(["bench --agent optimal bot.mjs", "match --agent optimal greedy --seats 3"])(
    "%s writes the same bytes on any threads and after a resume",
    { tags: ["slow"] },
    async (line) => {
      const command = `${line} ${SMALL} --per-move --force`;
      await box.run(`${command} --games 90 --threads 1 --out whole`);
      await box.run(`${command} --games 30 --out parts`);
      await box.run(`${line} ${SMALL} --per-move --games 90 --out parts --resume`);
      expect(box.read("parts/moves.csv")).toBe(box.read("whole/moves.csv"));
      const perfect = box.csv("whole/moves.csv").filter(({ agent }) => agent === "optimal");
      expect([perfect.length > 270, perfect.filter(({ move, best, loss }) => move !== best || loss !== "0")]).toEqual([
        true,
        [],
      ]);
    },
  );
});

test("the bot that init --llm of 0.4.0 wrote waits out a rate limit, and keeps its key out of every result", async () => {
  const key = "secret-key-123";
  const refuse = ({ model, key }, count) =>
    model === "gone" ? [401, { error: `bad ${key}` }] : count % 7 === 0 ? [429, {}] : undefined;
  const model = await standInModel({ refuse });
  onTestFinished(model.close);
  const box = sandbox(FILES);
  box.write("bot.ts", readFileSync(join(ROOT, "test/samples/0.4.0-llm/bot.ts")));
  const agents = ["small", "gone"].map((name) => `./bot.ts:url=${model.url},model=${name}`).join(" ");
  const { stdout, stderr } = await box.runApart(`bench --agent ${agents} ${SMALL} --games 4 --forgive --out o`, {
    env: { LLM_API_KEY: key },
  });
  const [small, gone] = JSON.parse(box.read("o/result.json")).agents;
  expect([small.forgiven.moves, gone.failure.message]).toEqual([36, expect.stringContaining("401")]);
  expect(model.requests[0]).toMatchObject({ path: "/v1/chat/completions", key: `Bearer ${key}` });
  expect(
    [stdout, stderr, ...["result.json", "report.html", "checkpoint.json"].map((name) => box.read(`o/${name}`))].join(),
  ).not.toContain(key);
});
