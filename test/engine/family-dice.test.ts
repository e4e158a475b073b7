import jStat from "jstat";
import { expect, test } from "vitest";
import { Dealer } from "../../build/engine/deal.js";
import { getRules } from "../../dist/index.js";

const LARGEST = getRules({ extends: "maxi-yatzy", rolls: 4 });
const GAMES = 3000;
const faceIn = (thrown, die) => Math.floor(thrown / 6 ** die) % 6;

/** By game, turn and roll. */
function throwsUnder(rules, games, seat = 1) {
  const dealer = new Dealer("family", rules);
  return Array.from({ length: games }, (_, game) => {
    const hand = dealer.hand(seat, game + 1);
    return rules.boxes.map((_, turn) => hand.slice(turn * dealer.perTurn).slice(0, rules.rolls));
  });
}

test.each([
  "official",
  "sixteen-box",
  "maxi-yatzy",
  { extends: "yatzy", rolls: 4 },
  { extends: "basic", dice: 3, boxes: ["ones", "chance"] },
])("under %j, every die has the face that it has in the largest game", (option) => {
  const rules = getRules(option);
  const largest = throwsUnder(LARGEST, 70).map((turns) =>
    rules.boxes.map((_, turn) => turns[turn].slice(0, rules.rolls).map((thrown) => thrown % 6 ** rules.dice)),
  );
  expect(throwsUnder(rules, 70)).toEqual(largest);
});

test("the sixth die, the fourth roll and the last turns are fair, and independent of the rest", () => {
  const [games, otherSeat] = [1, 2].map((seat) => throwsUnder(LARGEST, GAMES, seat));
  const added = [
    [0, 0, 5],
    [3, 2, 5],
    [0, 3, 0],
    [0, 3, 5],
    [16, 0, 0],
    [19, 3, 4],
    [19, 3, 5],
  ];
  const pValues = added.flatMap(([turn, roll, die]) =>
    [games, otherSeat].flatMap((others) =>
      Array.from({ length: 20 * 4 * 6 }, (_, at) => [Math.floor(at / 24), Math.floor(at / 6) % 4, at % 6])
        .filter((other) => others !== games || String(other) !== String([turn, roll, die]))
        .map(([t, r, d]) => {
          const counts = Array(36).fill(0);
          for (let game = 0; game < GAMES; game++)
            counts[6 * faceIn(games[game][turn][roll], die) + faceIn(others[game][t][r], d)]++;
          const chi = counts.reduce((all, count) => all + (count - GAMES / 36) ** 2 / (GAMES / 36), 0);
          return 1 - jStat.chisquare.cdf(chi, 35);
        }),
    ),
  );
  expect(Math.min(...pValues) * pValues.length).toBeGreaterThan(0.001);
  expect(pValues.filter((p) => p < 0.05).length / pValues.length).toBeLessThan(0.09);
});
