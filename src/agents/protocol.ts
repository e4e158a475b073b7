/** The JSON lines that a process agent reads and writes. */
import { agentSeed } from "../engine/deal.js";
import { quote } from "../engine/errors.js";
import type { Game } from "../engine/game.js";
import type { Fault } from "./fault.js";

/** `pairing` tells apart the same game and seat against different opponents. */
export function requestLine(games: readonly Game[], pairing: string): string {
  const views = games.map((game) =>
    Object.assign(game.view(), {
      id: `${game.number}:${game.seat}${pairing}`,
      agentSeed: agentSeed(game.dealer.seed, game.number, game.seat),
    }),
  );
  return `${JSON.stringify({ protocol: 1, rules: games[0].tables.rules, views })}\n`;
}

/** The actions of a reply, unchecked; or what is wrong with it. */
export function parseReply(line: string, views: number): unknown[] | Omit<Fault, "game"> {
  const malformed = (message: string): Omit<Fault, "game"> => ({
    kind: "malformed-reply",
    message,
    answer: quote(line),
  });
  let actions: unknown;
  try {
    actions = JSON.parse(line)?.actions;
  } catch {
    return malformed("Its reply is not one line of JSON. Print anything else to stderr.");
  }
  if (!Array.isArray(actions)) return malformed('Its reply must be {"actions": [...]}, with an action for each view.');
  if (actions.length === views) return actions;
  return malformed(`It must give an action for each view, but gave ${actions.length} for ${views}.`);
}
