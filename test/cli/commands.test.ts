import { normalize } from "node:path";
import { describe, expect, test } from "vitest";
import { parseAgents } from "../../build/bots/spec.js";
import { advise, getRules } from "../../dist/index.js";
import { moduleBot, processBot } from "../support/bots";
import { expectRefusal, sandbox } from "../support/cli";

const box = sandbox({ "house.json": '\ufeff{\r\n"extends": "Official", "yahtzeeBonus": 70, "joker": "FREE"\r\n}\r\n' });

test("score takes five arguments, and a house rule file as Windows saves it", async () => {
  const { rules, choices } = await box.json("score 3 3 3 3 3 --card Yahtzee=50 --rules house.json");
  expect(rules).toMatchObject({
    name: "house",
    upperThreshold: 63,
    upperBonus: 35,
    yahtzeeBonus: 70,
    joker: "free",
    boxes: getRules().boxes,
  });
  expect([choices.length, choices[2]]).toEqual([12, { category: "threes", points: 15, yahtzeeBonus: 70 }]);
});

test("advise prints what the library gives", async () => {
  const card = "aces=3,2s=6,3k=20,fh=25,ss=30,ls=0,sixes=24";
  expect((await box.json(`advise 4,4,5,5,6 --rolls-left 1 --card ${card}`)).moves).toEqual(
    advise("44556", { rollsLeft: 1, card }),
  );
  expect((await box.run(`advise 55555 --rolls-left 2 --card ${card}`)).stdout).toMatch(
    /official.*Loss\nscore 50 in yahtzee +[\d.]+ +0.00\n/s,
  );
});

test("list shows the agents with their parameters, and the rule sets", async () => {
  expect((await box.run("list")).stdout).toMatch(
    /random.*greedy.*heuristic.*optimal.*tactical.*chance=\d+.*official.*yatzy/s,
  );
  expect((await box.json("list agents --rules yatzy")).agents[2].params).toHaveProperty("two-pairs");
});

test("play --help explains each rule set in a line, and gives examples", async () => {
  expect(await box.run("play --help")).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/Examples:.*\n {2}sixteen-box +A Yahtzee opens/s),
  });
});

test.each([
  ["bnech", /Did you mean "bench"/],
  ["score 01234", /1 to 6, not 0/],
  ["advise 12345", /Give --rolls-left/],
  ["advise 12345 --rolls-left 3", /from 0 to 2/],
  ["match --agent greedy random --games 7", /must be even/],
  ["match --agent greedy", /two agents/],
  ["replay --agent greedy --game 1", /--seed/],
  ["list rule", /Did you mean "rules"/],
  ["score 12345 --rules nowhere.json", /nowhere.json: there is no such file/],
])("%s is refused", async (args, cause) => {
  expectRefusal(await box.run(args), cause);
});

test.each([
  ['{\n"extends" "official"}', /bad.json is not JSON.*colon expected in line 2/],
  ['{"extends": "official", "upperbonus": 1}', /bad.json: Unknown key "upperbonus". Did you mean "upperBonus"/],
  ['{"extends": "official", "upperThreshold": 127}', /bad.json: "upperThreshold" must be .* 1 to 126/],
])("the rule file %s is refused", async (text, cause) => {
  expectRefusal(await sandbox({ "bad.json": text }).run("score 12345 --rules bad.json"), cause);
});

test.each([
  [[], /must be an object/],
  [{}, /"extends" must name/],
  [{ extends: "basic", version: 4 }, /"version" is 4/],
  [{ extends: "basic", upperBonus: "35" }, /"upperBonus" must be/],
  [{ extends: "basic", yahtzeeBonus: 501 }, /0 to 500/],
  [{ extends: "basic", joker: null }, /"joker" must be/],
])("the house rules %j are refused", (rules, cause) => {
  expect(() => getRules(rules)).toThrow(cause);
});

describe("init and check", () => {
  test("init writes a bot that has its types and passes check, and overwrites nothing", async () => {
    const fresh = sandbox();
    expect((await fresh.run("init mine")).stdout).toContain("yahtzee-sim check ./mine/bot.ts");
    expect(await fresh.typeCheck("mine")).toMatchObject({
      code: 0,
      stdout: "",
    });
    expect(await fresh.run("check ./mine/bot.ts")).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/bot passed.*a move.*Repeats +yes/s),
    });
    fresh.write("mine/bot.ts", "precious");
    expectRefusal(await fresh.run("init mine"), /overwrites nothing/);
    expect(fresh.read("mine/bot.ts")).toBe("precious");
  });

  test("check catches a bot that ignores the forced Joker, and one that does not repeat itself", {
    tags: ["slow"],
  }, async () => {
    const { code, stdout } = await sandbox({
      "joker.mjs": "export default () => ({ decide: (view) => ({ score: view.open[0] }) });",
      "moody.mjs": moduleBot("if (view.rollsLeft > 0 && Math.random() < 0.5) return { keep: [] };"),
    }).run("check joker.mjs moody.mjs");
    expect(stdout).toMatch(
      /joker failed: illegal-move.*forced Joker must go in.*not ones.*moody passed.*Repeats +no.*random\(\).*1 of 2 passed/s,
    );
    expect(code).toBe(1);
  });
});

test("check tries the Joker with every face", { tags: ["slow"] }, async () => {
  const tempted =
    'if (view.dice[0] === 6 && view.open.includes("chance") && "yahtzee" in view.card) return { score: "chance" };';
  const { agents } = await sandbox({ "bot.mjs": moduleBot(tempted) }).json("check bot.mjs");
  expect(agents[0].failure.message).toMatch(/must go in sixes/);
});

test("check tells a bot that keeps its own card how to run, and shows a load error once", {
  tags: ["slow"],
}, async () => {
  const own = `if (view.round === 1) left = [...view.open];
    const [box] = left.splice(left.findIndex((each) => view.choices.some(({ category }) => category === each)), 1);
    return { score: box.toString() };`;
  const fresh = sandbox({ "own.cjs": processBot(own, "let left = [];"), "bad.cjs": "(" });
  const [both, single] = await Promise.all([
    fresh.run(["check", "exec:node own.cjs", "exec:node bad.cjs"]),
    fresh.run(["check", "exec:node own.cjs", "--batch-size", "1"]),
  ]);
  expect(both.stdout).toMatch(
    /own failed.*keep its own card.*--batch-size 1.*bad failed: cannot-load\n(?!.*Position)/s,
  );
  expect([both.stderr, single.code]).toEqual(["", 0]);
});

test("a folder or a pattern stands for the bots in it", async () => {
  const files = ["class/ann.mjs", "class/bo/bot.mjs", "class/bo/helper.mjs", "class/_shared.mjs", "class/notes.txt"];
  const fresh = sandbox(Object.fromEntries(files.map((name) => [name, moduleBot()])));
  const sources = async (typed) => (await parseAgents([fresh.path(typed)])).map(({ source }) => normalize(source));
  expect(await sources("class")).toEqual(files.slice(0, 2).map(fresh.path));
  expect(await sources("c*/*/b*.mjs:x=1")).toEqual([`${fresh.path(files[1])}:x=1`]);
  await expect(sources("class/*.py")).rejects.toThrow(/no bot file/);
});

test("init beside a local install writes no path of this machine", async () => {
  const fresh = sandbox({ "node_modules/yahtzee-sim/package.json": "{}" });
  await fresh.run("init mine");
  expect(JSON.parse(fresh.read("mine/tsconfig.json")).compilerOptions).not.toHaveProperty("paths");
});

test("check accepts a process that keeps state for each id", { tags: ["slow"] }, async () => {
  const counting = processBot(
    "seen[view.id] = (seen[view.id] ?? 0) + 1; if (view.rollsLeft > 0 && seen[view.id] % 7 === 0) return { keep: [] };",
    "const seen = {};",
  );
  const { agents } = await sandbox({ "bot.cjs": counting }).json(["check", "exec:node bot.cjs"]);
  expect(agents).toMatchObject([{ ok: true, repeats: true }]);
});

test("replay agrees with bench on a bot that rearranges its view", { tags: ["slow"] }, async () => {
  const fresh = sandbox({
    "bot.mjs": moduleBot(
      "view.open.push(view.open.shift()); if (view.rollsLeft === 0) return { score: view.open[0] };",
    ),
  });
  const flags = "--agent bot.mjs --seed 1 --rules basic";
  expect((await fresh.json(`replay ${flags} --game 1`)).total).toBe(
    (await fresh.json(`bench ${flags} --games 1`)).agents[0].mean,
  );
});

test.each([
  ["bench --agent @x=optimal '@x=random", /one name in the CSVs/],
  [
    "advise 11111 --rolls-left 1 --rules zero.json --open ones --upper 20 --total 90 --yahtzee-scored",
    /pays 0, so it never scores/,
  ],
])("%s would mislead, and is refused", async (args, cause) => {
  const zero = { extends: "official", define: { yahtzee: { needs: { groups: [5] }, pays: 0 } } };
  expectRefusal(await sandbox({ "zero.json": JSON.stringify(zero) }).run(args), cause);
});

test("an opponent's card that the shell has split at its spaces is one card", async () => {
  const line = "odds --rules short.json --opponent";
  const box = sandbox({ "short.json": '{"extends": "basic", "boxes": ["ones", "twos", "chance"]}' });
  expect((await box.json(`${line} ones=3, twos=6`)).win).toBe((await box.json(`${line} ones=3,twos=6`)).win);
});
