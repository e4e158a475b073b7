/** What `--forgive` does with a bad answer: it asks once more, and then moves at random. */

import { moveMadeFor } from "../agents/random.js";
import { IllegalMoveError } from "../common/errors.js";
import { quote } from "../common/text.js";
import { Unreadable, type Wrapper } from "./seat-player.js";

const LONGEST_ANSWER = 2000;

/** The answer goes back to the bot, perhaps in a line of JSON, so it must be plain and short. */
function plainCopy(answer: unknown): unknown {
  if (typeof answer === "string") return answer.slice(0, LONGEST_ANSWER);
  try {
    const text = JSON.stringify(answer ?? null);
    return text.length <= LONGEST_ANSWER ? JSON.parse(text) : quote(answer);
  } catch {
    return quote(answer);
  }
}

export const forgiving: Wrapper = (inner, seat) => (game, answer) => {
  try {
    return inner(game, answer);
  } catch (error) {
    if (!(error instanceof IllegalMoveError)) throw error;
    const refused = { answer: plainCopy(error instanceof Unreadable ? error.answer : answer), why: error.message };
    return seat.refusalIn(game) ? { refused, move: moveMadeFor(game), random: true } : { refused };
  }
};
