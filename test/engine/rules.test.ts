import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readRuleFile } from "../../build/store/rule-files.js";
import { createGame, getRules, InputError, score } from "../../dist/index.js";
import { example, ROOT, sandbox } from "../support/cli";

const withBox = (box, name = "mine") => ({ extends: "yacht", define: { [name]: box } });
const ANY = { pays: "all-dice" };
const many = (count, box) => Object.fromEntries(Array.from({ length: count }, (_, at) => [`box ${at}`, box]));

test.each([
  [withBox({ needs: { groups: [3, 3] }, pays: 5 }), /"mine".*No roll of five dice meets "needs"/],
  [withBox({ needs: { sum: [31, 40] }, pays: 5 }), /"mine".*No roll/],
  [withBox({ needs: { runs: ["1237"] }, pays: 5 }), /"mine".*"runs"/],
  [withBox({ needs: { groups: [2], faces: [1] }, pays: 5 }), /"mine".*only one of "groups" and "faces"/],
  [withBox({ needs: { group: [2] }, pays: 5 }), /"mine".*Did you mean "groups"/],
  [withBox({ pays: "all-dice", plus: 171 }), /"mine".*"pays" and "plus" come to 201/],
  [withBox({}), /"mine".*"pays" must be a number, "all-dice" or "matching-dice"/],
  [withBox(ANY, "Sixes"), /upper boxes cannot be changed/],
  ...["Total", "upper_bonus", "pace", "undo", "keep", "r", "__proto__"].map((name) => [
    withBox(ANY, name),
    /That name is/,
  ]),
  ...["123", "a=b", "bell\u0007"].map((name) => [withBox(ANY, name), /A box's name is/]),
  [{ extends: "yacht", define: { "my box": ANY, "My-Box": ANY } }, /"My-Box".*twice/],
  [{ extends: "yacht", boxes: ["choice", "Choice"] }, /"boxes" has "choice" twice/],
  [{ extends: "yacht", boxes: ["choise"] }, /Did you mean "choice"/],
  [{ extends: "yacht", boxes: [] }, /"boxes" must be a list/],
  [{ extends: "yacht", define: many(9, { pays: 1 }) }, /"box 8" is one too many/],
  [{ extends: "yacht", define: many(10, ANY), boxes: Object.keys(many(10)) }, /"box 9".*solver's limit.*"pays"/],
  [{ extends: "yacht", rolls: 5 }, /"rolls" must be/],
  [{ extends: "yacht", dice: 7 }, /"dice" must be a whole number from 2 to 6/],
  [{ extends: "yacht", dice: 6, version: 2 }, /"dice" needs "version": 3/],
  [{ extends: "basic", dice: 4 }, /"full-house" of basic.*No roll of four dice.*leave the box out/],
  [{ extends: "official", dice: 6, joker: "free" }, /no "joker", which needs five dice/],
  [{ extends: "maxi-yatzy", yahtzeeBonus: 100 }, /no "yahtzeeBonus", which needs five dice/],
  [{ extends: "sixteen-box", dice: 6 }, /"bonus-yahtzee-1" needs five dice/],
  [withBox({ pays: 150, firstRoll: 51 }), /"firstRoll" come to 201/],
  [{ extends: "yacht", rolls: 2, version: 1 }, /"rolls" needs "version": 2/],
  [{ extends: "official", order: "top-down", joker: "free" }, /no "joker", which needs "order": "any"/],
  [
    { extends: "official", boxes: ["yahtzee"], yahtzeeBonus: 100 },
    /no "yahtzeeBonus", which needs all six upper boxes/,
  ],
  [{ extends: "sixteen-box", boxes: ["bonus-yahtzee-1"] }, /"bonus-yahtzee-1" needs a "yahtzee" box/],
  [{ ...getRules("yatzy"), yahtzeeBonus: 100 }, /takes no "yahtzeeBonus"/],
])("%j is refused", (rules, cause) => {
  expect(() => getRules(rules)).toThrow(cause);
  expect(() => getRules(rules)).toThrow(InputError);
});

test("a whole rule set is checked like a file, and a changed one is named as house rules", () => {
  const { define, rolls, order, ...stored } = getRules();
  expect(getRules(stored)).toBe(getRules());
  expect(getRules({ ...getRules(), upperBonus: 500 })).toMatchObject({ name: "official-house", upperBonus: 500 });
  expect(getRules({ ...getRules("basic"), boxes: ["chance"] }).boxes).toEqual(["chance"]);
  expect(getRules(Object.freeze({ ...getRules(), joker: "Forced" }))).toBe(getRules());
});

test("another card inherits neither a Joker nor a Yahtzee bonus", () => {
  expect(getRules({ extends: "official", order: "top-down" })).toMatchObject({ joker: "none", yahtzeeBonus: 0 });
});

test.each([
  ["yacht", "66661", "four-of-a-kind", 24],
  ["yacht", "66666", "full-house", 0],
  ["yacht", "23451", "large-straight", 0],
  ["yacht-dice", "66661", "four-of-a-kind", 25],
  ["yacht-dice", "66666", "full-house", 30],
  ["yacht-dice", "34566", "small-straight", 15],
])("under %s, %s in %s pays %i", (rules, dice, box, points) => {
  expect(score(dice, { rules }).find(({ category }) => category === box).points).toBe(points);
});

test("a box's own name beats a nickname and a key", () => {
  const rules = {
    extends: "official",
    boxes: ["ones", "chance", "aces", "c"],
    define: { aces: { pays: 7 }, c: { pays: 9 } },
  };
  expect(score("12345", { rules, card: "Aces=7, C=9" }).map(({ category }) => category)).toEqual(["ones", "chance"]);
});

test("top-down order takes only the first open box, and only cards filled from the top", () => {
  const rules = { extends: "basic", order: "top-down", rolls: 1 };
  expect(() => createGame({ rules }).step({ score: "twos" })).toThrow(/until ones is filled/);
  expect(() => createGame({ rules }).step({ keep: [] })).toThrow(/No rolls are left/);
  expect(() => score("12345", { rules, card: "twos=4" })).toThrow(/twos box opens only after ones/);
});

test("fewer rolls meet the same dice", () => {
  const [two, three] = [2, 3].map((rolls) => createGame({ seed: 7, rules: { extends: "basic", rolls } }));
  for (const game of [two, three])
    for (const action of [{ keep: [] }, { score: "ones" }, { keep: [] }]) game.step(action);
  expect([two.view().dice, two.view().rollsLeft]).toEqual([three.view().dice, 0]);
});

test("the example rule files open, and a key given twice does not", () => {
  const names = readdirSync(example("rules"));
  expect(names.map((name) => `${readRuleFile(example(`rules/${name}`)).name}.jsonc`)).toEqual(names);
  const { path } = sandbox({
    "twice.json": '{ "extends": "basic", "define": { "a": { "pays": 1 }, "a": { "pays": 2 } } }',
  });
  expect(() => readRuleFile(path("twice.json"))).toThrow(/"a" is there twice/);
});

test("a version 2 rule file opens, and its saved game and result open without it", async () => {
  const box = sandbox({ "house.json": readFileSync(join(ROOT, "test/samples/v2/house.json"), "utf8") });
  const [listed, played, { rules }] = await Promise.all([
    box.run("list rules --rules house.json"),
    box.run("play --rules house.json --seed 7", { input: "f\n5\n" }),
    box.json("bench --agent greedy random --rules house.json --games 50 --review --per-game --out o"),
  ]);
  expect(listed.stdout).toMatch(
    /2 rolls, top-down.*evens +every die 2, 4 or 6 +25.*full-house +three alike and a pair, any faces +all dice \+ 20/s,
  );
  expect(played.stdout).toMatch(/Roll 1 of 2.*scores 10 in Fives/s);
  rmSync(box.path("house.json"));
  expect((await box.run("play --resume", { input: "r\ne\n" })).stdout).toMatch(/E {2}Evens.*scores \d+ in Evens/s);
  expect(score("22446", { rules, card: "fives=5" })).toEqual([{ category: "evens", points: 25, yahtzeeBonus: 0 }]);
});

test("a box's name stays text in the CSVs and the page", async () => {
  const box = sandbox({
    "odd.json": JSON.stringify({
      extends: "basic",
      boxes: ["@sum(a)", "<b>"],
      define: { "@sum(a)": ANY, "<b>": { pays: 1 } },
    }),
  });
  await box.run("bench --agent random --rules odd.json --games 20 --review --per-game --out o");
  expect(box.read("o/games.csv")).toMatch(/^agent,game,total,'@sum\(a\),<b>,/);
  expect([box.csv("o/categories.csv")[0].category, box.read("o/report.html").includes(">&#60;b&#62;<")]).toEqual([
    "'@sum(a)",
    true,
  ]);
});

test("released TypeScript still compiles, and other cards can name their boxes", async () => {
  const box = sandbox({
    "types.ts": `import { type Agent, type AgentSetup, type Category, type Choice, type Rules, createGame, getRules, greedy, playGame, playTurn, score } from "yahtzee-sim";
      const pars: Record<Category, number> = ${JSON.stringify(Object.fromEntries([...getRules("sixteen-box").boxes, ...getRules("yatzy").boxes].map((name) => [name, 1])))};
      const choices = score("12345", { card: { ones: 3 } });
      choices.push({ category: "chance", points: pars.chance, yahtzeeBonus: 0 } satisfies Choice);
      const stored: Rules = getRules("basic");
      const [{ card }] = await playGame([greedy, { decide: () => ({ score: "ones" }) }], { rules: stored });
      export const points = card.chance ?? (await playTurn(createGame(), greedy));
      type Box = "evens" | "chance";
      const create = (setup: AgentSetup<Box>): Agent<Box> => ({ decide: (view) => (view.card.evens ? { score: "evens" } : greedy(setup).decide(view)) });
      await playGame<Box>([create, greedy], { rules: getRules<Box>({ extends: "basic", define: { evens: { needs: { faces: [2] }, pays: 9 } } }) });
      // @ts-expect-error
      createGame().step({ score: "evens" });`,
  });
  await box.run("init");
  expect(await box.typeCheck(".")).toMatchObject({
    code: 0,
    stdout: "",
  });
});

test("house rules that are written out again are not compiled again, unless they have changed", () => {
  const file = { extends: "official", upperBonus: 41 };
  const first = getRules(file);
  expect(getRules({ ...file })).toBe(first);
  file.upperBonus = 42;
  expect([getRules(file).upperBonus, first.upperBonus]).toEqual([42, 41]);
});
