import { expect, test } from "vitest";
import { Dealer } from "../../build/engine/deal.js";
import { drive, oneByOne } from "../../build/engine/driver.js";
import { DealtGame } from "../../build/engine/game.js";
import { tablesFor } from "../../build/engine/rule-tables.js";
import { createGame, getRules, greedy, IllegalMoveError, playGame, playTurn } from "../../dist/index.js";

const firstBox = { decide: (view) => ({ score: view.choices[0].category }) };

test("each face comes up 10,000 ± 400 times in 60,000 dice", () => {
  const counts = [0, 0, 0, 0, 0, 0, 0];
  for (let number = 1; number <= 4000; number++) {
    const game = createGame({ seed: "fair", game: number });
    for (let roll = 0; roll < 3; roll++) {
      for (const face of game.view().dice) counts[face]++;
      if (roll < 2) game.step({ keep: [] });
    }
  }
  for (const count of counts.slice(1)) expect(Math.abs(count - 10_000)).toBeLessThan(400);
});

test("the two throws of one draw are independent", () => {
  const dealer = new Dealer("pairs", getRules());
  const cells = Array(36).fill(0);
  for (let game = 1; game <= 1500; game++) {
    const throws = dealer.hand(1, game);
    for (let at = 0; at < 48; at += 2) cells[(throws[at] % 6) * 6 + Math.floor(throws[at + 1] / 1296)]++;
  }
  // 66.6 is chi-squared's 99.9th percentile at 35 degrees of freedom.
  expect(cells.reduce((sum, seen) => sum + (seen - 1000) ** 2 / 1000, 0)).toBeLessThan(66.6);
});

test("a turn's dice depend on neither earlier decisions, the rules, nor the other seats", () => {
  const [hasty, slow] = [
    createGame({ seed: 7, game: 70 }),
    createGame({ seed: "7", game: 70, rules: "yatzy", seats: 2 }),
  ];
  hasty.step({ score: "chance" });
  for (const action of [{ keep: [] }, { keep: [] }, { score: "ones" }, { score: "ones" }]) slow.step(action);
  expect(slow.view()).toMatchObject({ seat: 1, round: 2, dice: hasty.view().dice });
});

test("kept dice stay, and the rest are the first of the same throw", () => {
  for (let game = 1; game <= 50; game++) {
    const [keeper, roller] = [createGame({ seed: "k", game }), createGame({ seed: "k", game })];
    const keep = keeper.view().dice.slice(2);
    keeper.step({ keep });
    roller.step({ keep: [] });
    const [fresh, all] = [keeper.view().dice, roller.view().dice];
    const take = (dice, face) => expect(dice.splice(dice.indexOf(face), 1)).toEqual([face]);
    for (const face of keep) take(fresh, face);
    for (const face of fresh) take(all, face);
    expect(all).toHaveLength(3);
  }
});

test.each([
  [{ keep: [6, 6, 6, 6, 6] }, /Cannot keep 6 6 6 6 6/],
  [{ keep: [0] }, /faces from 1 to 6/],
  [{ keep: "66" }, /faces from 1 to 6/],
  [{ score: "chance" }, /already filled/],
  [{ score: "sixs" }, /Did you mean "sixes"/],
  [{ score: "bonus-yahtzee-1" }, /locked/],
  [{ keep: [], score: "ones" }, /either/],
  [undefined, /either/],
])("refuses %j with its reason, and changes nothing", (action, reason) => {
  const game = createGame({ seed: 7, rules: "sixteen-box" });
  game.step({ score: "chance" });
  const before = game.view();
  expect(() => game.step(action)).toThrow(reason);
  expect(() => game.step(action)).toThrow(IllegalMoveError);
  expect(game.view()).toEqual(before);
});

test("keeping all five uses up a roll, and there is no fourth", () => {
  const game = createGame({ seed: 7 });
  const { dice } = game.view();
  game.step({ keep: dice });
  game.step({ keep: dice });
  expect(game.view()).toMatchObject({ dice, rollsLeft: 0 });
  expect(() => game.step({ keep: [] })).toThrow(/No rolls are left/);
});

test("playTurn plays one seat's turn", async () => {
  const game = createGame({ seed: 7, seats: 3 });
  const actions = await playTurn(game, greedy);
  expect(Object.keys(game.standings()[0].card)).toEqual([actions.at(-1).score]);
  expect(game.view()).toMatchObject({ seat: 2, round: 1, opponents: [{ seat: 1 }, { seat: 3 }] });
});

test("an agent that answers with promises plays the same game", async () => {
  const patient = { decide: async (view) => firstBox.decide(view) };
  const cards = await playGame([firstBox, patient, firstBox], { seed: 3 });
  expect(cards).toEqual(await playGame([patient, firstBox, patient], { seed: 3 }));
  expect(cards.map(({ open }) => open)).toEqual([[], [], []]);
});

test("the driver stays synchronous while its players do", () => {
  const games = [1, 2, 3].map((number) => new DealtGame(tablesFor(getRules()), new Dealer("7", getRules()), number, 2));
  const player = oneByOne((game) => game.step(firstBox.decide(game.view())));
  expect(drive(games, ({ seat }) => [player, player][seat - 1])).toBeUndefined();
  expect(games.map(({ over }) => over)).toEqual([true, true, true]);
});

test("under sixteen-box, only a player who scored a Yahtzee gets 16 turns", async () => {
  const lengths = new Set();
  for (let game = 1; game <= 30; game++) {
    for (const { card } of await playGame([greedy, greedy], { rules: "sixteen-box", seed: 1, game })) {
      lengths.add(`${card.yahtzee}: ${Object.keys(card).length}`);
    }
  }
  expect([...lengths].sort()).toEqual(["0: 13", "50: 16"]);
});
