import { describe, expect, test } from "vitest";
import { moduleBot, processBot } from "../support/bots";
import { sandbox } from "../support/cli";

// In game 2 it errs once and mends that. In game 3 it errs twice.
const SLIPS = `if (view.round === 1 && view.rollsLeft === 2 && (view.game === 3 || (view.game === 2 && !view.refused))) return "banana";
  if (view.refused && !(view.refused.answer === "banana" && /no move/.test(view.refused.why))) throw new Error("no reason");`;
const SMALL = "--rules small.json --seed 7";
const box = sandbox({
  "small.json": '{ "extends": "basic", "boxes": ["sixes", "full-house", "chance"] }',
  "bot.mjs": moduleBot(SLIPS),
  "bot.cjs": processBot(SLIPS),
  "oops.cjs": processBot('if (view.game === 5 && view.round === 2 && view.rollsLeft === 0) console.log("oops");'),
  "throws.mjs": moduleBot("throw new Error()"),
  "babbles.mjs": moduleBot('return "I would rather not.";'),
});
const program = (file) => `other=exec:node ${file}`;

test("asks again, then moves at random, and the counts stand wherever the score does", async () => {
  const flags = `${SMALL} --games 6 --forgive --out o`.split(" ");
  const { stdout } = await box.run(["bench", "--agent", "bot.mjs", program("bot.cjs"), "throws.mjs", ...flags]);
  const [module, other, throws] = JSON.parse(box.read("o/result.json")).agents;
  const forgiven = { moves: 54, badAnswers: 3, randomMoves: 1, cutOff: 0 };
  expect([module.forgiven, other.forgiven, other.mean]).toEqual([forgiven, forgiven, module.mean]);
  expect(throws.failure.kind).toBe("throws");
  expect(box.csv("o/summary.csv")[0]).toMatchObject({ moves: "54", bad_answers: "3", random_moves: "1" });
  for (const text of [stdout, box.read("o/report.html"), (await box.run("compare o o")).stdout])
    expect(text).toContain("bot: 3 bad answers in 54 moves, and 1 made at random");
});

test("a replay makes the same random move and marks it, and without the flag the bot fails", async () => {
  await box.run(`bench --agent bot.mjs ${SMALL} --games 3 --forgive --per-game --per-move --out r`);
  const { total, forgiven, decisions } = await box.json(`replay --agent bot.mjs ${SMALL} --game 3 --forgive`);
  expect([String(total), forgiven.randomMoves]).toEqual([box.csv("r/games.csv")[2].total, 1]);
  const madeBy = box.csv("r/moves.csv").flatMap((row) => (row.game === "3" ? row.made_by : []));
  expect([madeBy, decisions.map((each) => each.madeBy)]).toEqual(Array(2).fill(["random", ...Array(8).fill("agent")]));
  expect((await box.json(`replay --agent bot.mjs ${SMALL} --game 3`)).failure.kind).toBe("malformed-reply");
});

test.each([2, 3])("at a table of %i it slips in each seat", async (seats) => {
  const { agents } = await box.json(
    `match --agent bot.mjs greedy --seats ${seats} ${SMALL} --games ${3 * seats} --forgive`,
  );
  expect(agents[0].forgiven).toEqual({ moves: 27 * seats, badAnswers: 3 * seats, randomMoves: seats, cutOff: 0 });
});

test("a stray line counts against only the view that gets it, whatever the batch size", async () => {
  const results = [];
  for (const size of ["1", "256"]) {
    const flags = `${SMALL} --games 12 --forgive --threads 1 --batch-size ${size}`.split(" ");
    const [{ forgiven, distribution }] = (await box.json(["bench", "--agent", program("oops.cjs"), ...flags])).agents;
    results.push({ forgiven, distribution });
  }
  expect(results[0].forgiven).toEqual({ moves: 108, badAnswers: 2, randomMoves: 1, cutOff: 0 });
  expect(results[1]).toEqual(results[0]);
});

describe("a bot whose every answer is unreadable", () => {
  test("fails its check, and one with a few such answers passes. Both show one", async () => {
    const { code, stdout } = await box.run("check babbles.mjs bot.mjs --forgive --rules small.json");
    expect(code).toBe(1);
    expect(stdout).toMatch(
      /babbles failed.*is no move.*Answer +"I would rather not.".*bot passed.*Such as +"banana": /s,
    );
  });

  test("has the moves that were made for it as its only leak", async () => {
    const [{ review }] = (await box.json(`bench --agent babbles.mjs ${SMALL} --games 60 --forgive --review`)).agents;
    expect([review.leaks.map(({ habit }) => habit), review.worst]).toEqual([[expect.stringMatching(/at random/)], []]);
    expect(review.madeForIt.pointsPerGame).toBeCloseTo(review.holds.pointsPerGame + review.boxes.pointsPerGame, 9);
  });
});
