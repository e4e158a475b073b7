// The library's calls, once they are warm, over the positions of real games.
import { advise, createGame, getRules, heuristic, odds, optimal, playGame, score } from "../dist/index.js";
import { best, row } from "./measure.js";

const agent = heuristic({ rules: getRules() });
const views = [];
for (let number = 1; number <= 100; number++) {
  const game = createGame({ seed: "bench", game: number });
  while (!game.over) {
    views.push(game.view());
    game.step(agent.decide(views.at(-1)));
  }
}
const late = views.filter(({ round }) => round === 12);

for (const [what, cases, call] of [
  ["score", views, ({ dice, card }) => score(dice, { card })],
  [
    "score, with house rules",
    views,
    ({ dice, card }) => score(dice, { card, rules: { extends: "official", upperBonus: 40 } }),
  ],
  ["advise", views, (view) => advise(view.dice, view)],
  ["advise with a target, two boxes open", late, (view) => advise(view.dice, { ...view, target: 250 })],
  ["odds, two boxes open", late, ({ card }) => odds({ card })],
  ["playGame(optimal)", late, (_, at) => playGame(optimal, { seed: "bench", game: at + 1 })],
]) {
  const seconds = await best(4, () => Promise.all(cases.map(call)));
  row(what, `${((seconds / cases.length) * 1e6).toFixed(0)} µs`);
}
