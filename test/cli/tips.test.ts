import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { beforeAll, describe, expect, test } from "vitest";
import { moduleBot, processBot } from "../support/bots";
import { launchChromium } from "../support/browsers.js";
import { example, expectRefusal, has, ROOT, sandbox } from "../support/cli";

const SLOW = { tags: ["slow"] };
const SMALL = "--rules small.json --games 300 --seed 7";
const box = sandbox({
  "small.json": '{"extends": "basic", "boxes": ["fives", "sixes", "full-house", "large-straight", "chance"]}',
  "bot.ts": readFileSync(example("starter.ts"), "utf8"),
  "value.ts": readFileSync(example("starter-value.ts"), "utf8"),
  "sixes.mjs": moduleBot(),
  "sixes.cjs": processBot(),
  "common.cjs": moduleBot("if (setup.random() < 0.2 && view.rollsLeft) return { keep: [] };")
    .replace("export default", "exports.default =")
    .replace("decide", "async decide"),
  "own-card.mjs": `export default ({ rules }) => {
    const open = [...rules.boxes];
    return { decide: ({ rollsLeft }) => (rollsLeft > 0 ? { keep: [] } : { score: open.pop() }) };
  };`,
  "broken.mjs": moduleBot('if (view.round === 3) throw new Error("gave up");'),
});

/** The luck-free mean that the command printed under the tips gives. */
async function confirmed({ next }) {
  const { agents } = await box.json(next.command.replace("yahtzee-sim ", ""));
  return agents[0].review.mean;
}

describe("tips for a module", () => {
  let found;
  beforeAll(async () => {
    found = await box.json(`tips --agent ./bot.ts:enough=20 --count 2 ${SMALL} --out mine`);
  });

  test("each surely gains, on top of those before it", () => {
    const { start, tips, agent } = found;
    expect([agent, tips.map(({ place }) => place).sort()]).toEqual([join("mine", "bot.ts"), [1, 2]]);
    for (const [at, { gain, ci95, mean, example: shown }] of tips.entries()) {
      expect(ci95[0]).toBeGreaterThan(0);
      expect(gain).toBeCloseTo(mean - (tips[at - 1] ?? start).mean, 6);
      expect(shown.action).not.toEqual(shown.instead);
    }
    expect(box.csv("mine/tips.csv").map(({ text }) => text)).toEqual(tips.map(({ text }) => text));
  });

  test("the bot that it writes has the mean that it prints, with the original's parameters", async () => {
    expect(await confirmed(found)).toBeCloseTo(found.tips[1].mean, 6);
  });

  test("no later run destroys that bot", async () => {
    const code = box.read("mine/bot.ts");
    expectRefusal(await box.run(`tips --agent mine/bot.ts ${SMALL} --out mine --force`), /which it needs/);
    expectRefusal(await box.run(`tips ${SMALL} --out . --force`), /bot.ts is no file of an earlier run/);
    await box.run(`bench --agent greedy ${SMALL} --out mine --force`);
    expect(box.read("mine/bot.ts")).toBe(code);
  });
});

test("a whole strategy is the same on any threads, and its bot has its mean", { tags: ["slow"] }, async () => {
  const one = await box.json(`tips --count 3 ${SMALL} --threads 1`);
  const three = await box.json(`tips --count 3 ${SMALL} --threads 3`);
  expect(three.tips).toEqual(one.tips);
  expect([one.tips.length > 0, one.fallbacks.length, Object.keys(one.pars)]).toEqual([true, 2, one.rules.boxes]);
  expect(await confirmed(one)).toBeCloseTo(one.tips[2].mean, 6);
});

test("optimal gets none", async () => {
  expect(await box.json(`tips --agent optimal ${SMALL}`)).toMatchObject({ tips: [], agent: null });
});

test("a bot that keeps its own card is told so", async () => {
  const { code, stderr } = await box.run(`tips --agent own-card.mjs ${SMALL}`);
  expect([code, stderr.replace(/\s+/g, " ")]).toEqual([1, expect.stringMatching(/already filled.*keeps its own card/)]);
});

test.each([
  ["--count 0", /--count must be a whole number from 1 to 30/],
  ["--games 5", /--games must be a whole number from 100/],
  ["--agent greedy random", /one agent/],
])("%s is refused", async (flags, cause) => {
  expectRefusal(await box.run(`tips ${flags}`), cause);
});

test("a bot that fails by itself is not blamed on its card", SLOW, async () => {
  const { failure } = await box.json(`tips --agent broken.mjs ${SMALL}`);
  expect(failure).toMatchObject({
    message: expect.not.stringContaining("own card"),
    reproduce: expect.stringContaining("replay"),
  });
});

test.each(["greedy", "random", "common.cjs"])("the bot written for %s has the mean printed", SLOW, async (agent) => {
  const found = await box.json(`tips --agent ${agent} --count 1 ${SMALL}`);
  expect(await confirmed(found)).toBeCloseTo(found.tips[0].mean, 6);
});

test("a process gets the words that a module gets, and a value bot is pointed to tune", SLOW, async () => {
  const flags = `--count 2 ${SMALL}`.split(" ");
  const [module, process, value] = [
    await box.json(["tips", "--agent", "sixes.mjs", ...flags]),
    await box.json(["tips", "--agent", "exec:node sixes.cjs", ...flags]),
    await box.json(["tips", "--agent", "value.ts", ...flags]),
  ];
  expect(process).toMatchObject({ tips: module.tips, agent: null });
  expect(value).toMatchObject({ agent: null, next: { command: expect.stringContaining("tune --agent value.ts") } });
});

test("the first tip mends most of a fault planted in perfect play", SLOW, async () => {
  const agent = `${ROOT}test/support/planted-faults.mjs:fault=zero-yahtzee`;
  const { start, tips } = await box.json(["tips", "--agent", agent, "--count", "1", "--games", "1000", "--seed", "1"]);
  expect(tips[0].gain).toBeGreaterThan(0.75 * (254.59 - start.mean));
  expect(tips[0].text).toMatch(/turn 6 or earlier/);
});

test("the code has its types, beside the bot that init wrote", SLOW, async () => {
  const fresh = sandbox({ "family.jsonc": '{ "extends": "generala" }' });
  await fresh.run("init");
  await fresh.run("tips --agent bot.ts --count 4 --games 300 --seed 1 --rules basic --out mine");
  await fresh.run("tips --count 6 --games 300 --seed 1 --rules family.jsonc --out sheet");
  fresh.write("all.json", '{"extends": "./tsconfig.json", "files": ["mine/bot.ts", "sheet/bot.ts"]}');
  const checked = await fresh.typeCheck("all.json");
  expect(checked).toMatchObject({ code: 0, stdout: "" });
});

test.runIf(has("chromium"))("a sheet of the most and the longest tips prints on one page", SLOW, async () => {
  const { tipsFiles } = await import("../../build/tips/report/report.js");
  const found = await box.json(`tips --count 1 ${SMALL}`);
  const [text, note] = ["If no open face shows twice, ".repeat(3), "A run is faces in a row. ".repeat(4)];
  const browser = await launchChromium();
  const page = await browser.newPage();
  for (const count of [12, 20, 30]) {
    const tips = Array(count).fill({ ...found.tips[0], text });
    box.write("sheet.html", tipsFiles({ ...found, tips, notes: Array(4).fill(note) })["report.html"]);
    await page.goto(pathToFileURL(box.path("sheet.html")).href);
    for (const format of ["Letter", "A4"]) {
      const pdf = await page.pdf({ format, margin: { top: "1cm", bottom: "1cm", left: "1cm", right: "1cm" } });
      expect.soft(pdf.toString("latin1").match(/\/Type \/Page\b/g), `${count} ${format}`).toHaveLength(1);
    }
  }
  await browser.close();
});

describe("a bot that tips wrote is never lost", () => {
  const FILES = { "four.json": '{ "extends": "basic", "boxes": ["fives", "sixes", "full-house", "chance"] }' };
  const SMALL = "--rules four.json --count 1 --games 200 --seed 7";

  test("not to a bot that needs it, however deep the import", async () => {
    const box = sandbox(FILES);
    await box.run(`tips --agent random ${SMALL} --out a`);
    box.write("b/bot.ts", 'export { default } from "../a/bot.ts";');
    const before = box.read("a/bot.ts");
    expectRefusal(await box.run(`tips --agent b/bot.ts ${SMALL} --out a --force`), "which it needs");
    expect(box.read("a/bot.ts")).toBe(before);
  });

  test("nor to a search that writes no bot", async () => {
    const box = sandbox(FILES);
    await box.run(`tips --agent random ${SMALL} --out t`);
    const edited = `${box.read("t/bot.ts")}// mine\n`;
    box.write("t/bot.ts", edited);
    expect(await box.json(`tips --agent optimal ${SMALL} --out t --force`)).toMatchObject({ agent: null });
    expect(box.read("t/bot.ts")).toBe(edited);
  });
});

test("a second round gives one list in front of the original bot, unless the first was edited", async () => {
  const first = await box.json(`tips --agent ./bot.ts:enough=20 --count 1 ${SMALL} --out round1`);
  const second = await box.json(`tips --agent round1/bot.ts --count 1 ${SMALL} --out round2`);
  expect([second.start, second.tips.length]).toEqual([first.start, 2]);
  expect(box.read("round2/bot.ts").match(/import original from .*/g)).toEqual(['import original from "../bot.ts";']);
  const [{ name, review }] = (await box.json(second.next.command.replace("yahtzee-sim ", ""))).agents;
  expect([name, review.mean]).toEqual(["bot+tips", expect.closeTo(second.tips.at(-1).mean, 6)]);
  box.write("round1/bot.ts", box.read("round1/bot.ts").replace("import type", "void 0;\nimport type"));
  expect((await box.json(`tips --agent round1/bot.ts --count 1 ${SMALL} --out round3`)).start.name).toBe("bot+tips");
});
