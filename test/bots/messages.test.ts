import { expect, test } from "vitest";
import { moduleBot, processBot, slowBot } from "../support/bots";
import { expectRefusal, sandbox, UNIX } from "../support/cli";

const SMALL = { "small.json": '{ "extends": "basic", "boxes": ["sixes", "chance"] }' };

test("prose that comes only now and then is shown, and not put down to the size of a batch", async () => {
  const once =
    'if (views.length > 1 && !fs.existsSync("said")) { fs.writeFileSync("said", ""); console.log("Let me think."); }';
  const box = sandbox({ ...SMALL, "bot.cjs": processBot(once) });
  const { agents } = await box.json([
    "bench",
    "--agent",
    "exec:node bot.cjs",
    "--rules",
    "small.json",
    "--games",
    "50",
    "--threads",
    "1",
  ]);
  expect(agents[0].failure).toMatchObject({
    answer: '"Let me think."',
    message: expect.stringMatching(/not one line of JSON.*now and then/),
  });
  expect(agents[0].failure.message).not.toContain("--batch-size");
});

test("a slow bot that is far over its time limit is told how many games fit", async () => {
  const box = sandbox({ ...SMALL, "bot.mjs": slowBot(20) });
  const { message } = (await box.json("bench --agent bot.mjs --rules small.json --time-limit 0.3")).agents[0].failure;
  expect(Number(/Ask for --games (\d+),/.exec(message)[1])).toBeLessThanOrEqual(15);
  expect(message).not.toContain("--time-limit");
});

test.runIf(UNIX).each([
  [".\\bot.mjs", "a backslash does not part folders"],
  ["a\\b.mjs", "its path has a backslash"],
  ["a\nb.mjs", "has a line break"],
])("the path %j is refused with its cause", async (path, cause) => {
  const box = sandbox({ "bot.mjs": moduleBot(), "a\\b.mjs": moduleBot(), "a\nb.mjs": moduleBot() });
  expectRefusal(await box.run(["bench", "--agent", path]), cause);
});

test("an agent's own page has no warning about another", async () => {
  const box = sandbox({ ...SMALL, "bot.mjs": moduleBot() });
  await box.run("bench --agent ada=greedy bob=bot.mjs:secret=1 --rules small.json --games 5 --per-agent --out o");
  expect(box.read("o/agents/bob.html")).toContain("never read its parameter");
  expect(box.read("o/agents/ada.html")).not.toMatch(/bob|secret/);
});
