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
