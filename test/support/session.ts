import { Session } from "../../build/play/session.js";
import { getRules } from "../../dist/index.js";

/** A game of one person with real dice, unless told otherwise. */
export const sessionOf = (more = {}) =>
  new Session({
    rules: getRules(),
    seed: "7",
    game: 1,
    seats: [{ name: "Ann" }],
    folder: "",
    chosenSeed: false,
    coach: false,
    realDice: true,
    ...more,
  });

/** Plays turns with real dice, each scored at once in the first box on offer. The dice never make five alike. */
export function playTurns(session, turns) {
  for (let turn = 0; turn < turns && !session.game.over; turn++) {
    const dice = [1, 2, 3, 4, 5].map((die) => 1 + ((die * die * (turn + 1) + die + (turn >> 2)) % 6));
    if (session.awaitsDice) session.apply({ dice: [1 + (dice[1] % 6), ...dice.slice(1)] });
    session.apply({ score: session.choices[0].category });
  }
  return session;
}

/** Starts a game of real dice with a reroll, so that its holds are graded too. */
export function withReroll(session) {
  for (const step of [{ dice: [1, 2, 2, 4, 6] }, { keep: [] }]) session.apply(step);
  return session;
}
