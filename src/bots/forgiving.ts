/** What `--forgive` does with a bad answer: it asks once more, and then moves at random. */

import { randomMove } from "../agents/random.js";
import { quote } from "../common/text.js";
import { agentDraws } from "../engine/deal.js";
import type { DealtGame } from "../engine/game.js";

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

/** Gives the move to make for the bot. After its first bad answer there is none, and the game waits to ask it again. */
export function forgive(game: DealtGame, answer: unknown, why: string): number | undefined {
  if (!game.refused) {
    game.refused = { answer: plainCopy(answer), why };
    return undefined;
  }
  // The draws depend on the position alone, so a replay makes the same move.
  const seed = `forgive:${game.dealer.seed}:${game.card.turns}:${game.rollsLeft}`;
  return randomMove(game, agentDraws(seed, game.number, game.seat));
}
