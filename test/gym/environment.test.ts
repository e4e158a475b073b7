import { readFileSync } from "node:fs";
import seedrandom from "seedrandom";
import { expect, test } from "vitest";
import { advise, createEnvironment, createGame, getRules } from "../../dist/index.js";
import { ROOT, sandbox } from "../support/cli";

function rowOf({ dice, rollsLeft, open, choices, upperTotal, card, total }, rules) {
  const faces = [1, 2, 3, 4, 5, 6];
  return [
    ...dice.flatMap((die) => faces.map((face) => Number(face === die))),
    ...faces.map((face) => dice.filter((die) => die === face).length / 5),
    ...[0, 1, 2].map((rolls) => Number(rolls === rollsLeft)),
    ...rules.boxes.map((box) => Number(open.includes(box))),
    ...rules.boxes.map((box) => (choices.find(({ category }) => category === box)?.points ?? 0) / 50),
    Math.min(1, upperTotal / rules.upperThreshold),
    Number(card.yahtzee > 0),
    total / 1000,
  ].map(Math.fround);
}

test.each([
  ["official", "yahtzee=50"],
  ["sixteen-box", "yahtzee=50,ones=2"],
  [{ extends: "yatzy", order: "top-down", rolls: 2 }, undefined],
  [{ extends: "basic", boxes: ["chance"] }, undefined],
])("the batched environment plays as single games do, under %j", (option, card) => {
  const [rules, size, random] = [getRules(option), 20, seedrandom("1")];
  const env = createEnvironment({ rules, size, card });
  env.reset({ seed: 7 });
  const games = Array.from({ length: size }, (_, at) => createGame({ rules, seed: 7, game: at + 1, card }));
  const numbers = games.map((_, at) => at + 1);
  for (let step = 0; step < 150; step++) {
    const [rows, before] = [env.observations(), games.map((game) => game.standings()[0].total)];
    const actions = games.map((game, at) => {
      if (game.over) {
        numbers[at] += size;
        games[at] = createGame({ rules, seed: 7, game: numbers[at], card });
        before[at] = games[at].standings()[0].total;
        return 0;
      }
      const view = game.view();
      const legal = rules.boxes.map((box) => Number(view.choices.some(({ category }) => category === box)));
      const slice = (array, width) => [...array.slice(at * width, (at + 1) * width)];
      expect(slice(rows, env.observationSize)).toEqual(rowOf(view, rules));
      expect(slice(env.masks, env.actionCount)).toEqual([...Array(32).fill(Math.min(1, view.rollsLeft)), ...legal]);
      const { category } = view.choices[Math.floor(random() * view.choices.length)];
      const keep = view.dice.filter((die) => die === view.dice[2]);
      game.step(view.rollsLeft > 0 ? { keep } : { score: category });
      const bits = view.dice.reduce((all, die, bit) => all + (die === view.dice[2] ? 2 ** bit : 0), 0);
      return view.rollsLeft > 0 ? bits : 32 + rules.boxes.indexOf(category);
    });
    env.step(actions);
    expect([...env.rewards]).toEqual(games.map((game, at) => game.standings()[0].total - before[at]));
    expect([...env.terminated]).toEqual(games.map(({ over }) => Number(over)));
  }
});

test("the environment refuses what is no action", () => {
  const env = createEnvironment({ size: 2 });
  expect(() => env.step([0, 0])).toThrow(/reset/);
  env.reset();
  expect(() => env.step([0])).toThrow(/2 actions/);
  expect(() => env.step([0, 45])).toThrow(/0 to 44/);
});

test("a game starts from a card, a view, or a card for each seat", () => {
  const played = createGame({ seed: 7 });
  played.step({ score: "fives" });
  const fromCard = createGame({ seed: 7, card: "fives=10" });
  expect(fromCard.view()).toEqual(played.view());
  played.step({ keep: [] });
  const fromView = createGame({ ...played.view(), seed: "another" });
  expect(fromView.view()).toEqual(played.view());
  expect(advise(fromView.view().dice, fromView.view())).toEqual(advise(played.view().dice, played.view()));
  expect(createGame({ card: ["ones=3,twos=4", "chance=9"] }).view()).toMatchObject({ seat: 2, round: 2, total: 9 });
  expect(() => createGame({ card: "ones=3", seats: 2 })).toThrow(/a card for each/);
});

test("init --gym writes a starter, and points pip at the Python package of this release", async () => {
  const box = sandbox();
  const folder = /pip install "?(.*?)"?\n/.exec((await box.run("init --gym")).stdout)[1];
  expect(box.read("train.py")).toContain("YahtzeeSim-v0");
  const { version } = JSON.parse(readFileSync(`${ROOT}/package.json`, "utf8"));
  expect(readFileSync(`${folder}/yahtzee_sim/_version.py`, "utf8")).toContain(`VERSION = "${version}"`);
});
