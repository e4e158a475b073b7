/** The JSON lines that a process agent reads and writes. */

import type { Params } from "../agents/declaration.js";
import { quote } from "../common/text.js";
import type { View } from "../engine/agent.js";
import { agentSeed } from "../engine/deal.js";
import { MOST_ROLLS } from "../engine/dice.js";
import type { DealtGame } from "../engine/game.js";
import type { Rules } from "../engine/rules.js";
import { MOST_BOXES } from "../engine/rules.js";
import { MOST_SEATS } from "../engine/seating.js";
import type { Fault } from "../job/fault.js";

const [BRACKET, SPACE] = Buffer.from("] ");

const lineStart = (rules: Rules, params: Params): string =>
  `{"protocol":1,"rules":${JSON.stringify(rules)},"params":${JSON.stringify(params)},"views":[`;

/** A first line for a new copy of a process that is known to be served. */
export const lineWithoutViews = (rules: Rules, params: Params): Uint8Array<ArrayBuffer> =>
  Buffer.from(`${lineStart(rules, params)}]}\n`);

/** The version of what follows a served process's first reply: the messages of `gym/messages.ts`. */
const SERVED_FORMAT = 2;

/** The first reply of a Python file that calls `serve`, in place of actions. */
export interface Serving {
  serve: "policy" | "value";
  /** The parameters that its function takes, unless it takes any. */
  params?: string[];
  /** How many cards of others a policy sees. Format 1 had none. */
  opponents: number;
}

export function servingIn(line: string): Serving | undefined {
  if (!line.startsWith('{"serve"')) return undefined;
  try {
    const { serve, format, params, actions, opponents = 0 } = JSON.parse(line);
    const fits = Number.isInteger(opponents) && opponents >= 0 && opponents < MOST_SEATS;
    const known = !actions && fits && format >= 1 && format <= SERVED_FORMAT && ["policy", "value"].includes(serve);
    return known ? { serve, params: Array.isArray(params) ? params : undefined, opponents } : undefined;
  } catch {
    return undefined;
  }
}

/**
 * Writes the lines for one seat. `JSON.stringify` on every view would cost as much as a Python bot spends reading it,
 * so lines are pieced together from the bytes of parts that recur.
 */
export class RequestWriter {
  /** The end of each game's view, which lasts the turn. */
  private readonly turns = new Map<number, { agentSeed: number; bytes: Buffer }>();
  private readonly rolls: Buffer[] = [];
  private readonly choices: Buffer[] = [];

  /** `pairing` tells apart the same game and seat against different opponents. */
  constructor(
    private readonly pairing: string,
    private readonly params: Params,
  ) {}

  startBatch(): void {
    if (this.turns.size > 0) this.turns.clear();
  }

  line(games: readonly DealtGame[], seat: { view(game: DealtGame): View }): Uint8Array<ArrayBuffer> {
    const parts: Uint8Array[] = [Buffer.from(lineStart(games[0].tables.rules, this.params))];
    for (const game of games) this.addView(parts, game, seat.view(game));
    const line = new Uint8Array(parts.reduce((length, part) => length + part.length, 0) + 2);
    let at = 0;
    for (const part of parts) {
      line.set(part, at);
      // The last comma of a list is blanked when the bracket that closes it comes.
      if (part[0] === BRACKET) line[at - 1] = SPACE;
      at += part.length;
    }
    line.set(Buffer.from("]}\n"), at - 1);
    return line;
  }

  private addView(parts: Uint8Array[], game: DealtGame, view: View): void {
    const { dice, rollsLeft, choices } = view;
    const roll = game.roll * MOST_ROLLS + rollsLeft;
    this.rolls[roll] ??= Buffer.from(`{"dice":[${dice}],"rollsLeft":${rollsLeft},"choices":[`);
    if (view.refused)
      parts.push(Buffer.from(`{"refused":${JSON.stringify(view.refused)},`), this.rolls[roll].subarray(1));
    else parts.push(this.rolls[roll]);
    for (const choice of choices) {
      const key =
        (choice.points * 2 + Math.sign(choice.yahtzeeBonus)) * MOST_BOXES + game.tables.names.indexOf(choice.category);
      this.choices[key] ??= Buffer.from(`${JSON.stringify(choice)},`);
      parts.push(this.choices[key]);
    }
    parts.push(this.turnBytes(game, view));
  }

  private turnBytes({ number, seat, dealer, turnStarts }: DealtGame, view: View): Buffer {
    const known = this.turns.get(number);
    if (known && !turnStarts) return known.bytes;
    const seed = known?.agentSeed ?? agentSeed(dealer.seed, number, seat);
    const { round, open, card, upperTotal, yahtzeeBonus, total, opponents } = view;
    const ofTheTurn = { round, game: number, seat, open, card, upperTotal, yahtzeeBonus, total, opponents };
    const fields = `"id":"${number}:${seat}${this.pairing}","agentSeed":${seed},${JSON.stringify(ofTheTurn).slice(1)}`;
    const bytes = Buffer.from(`],${fields},`);
    this.turns.set(number, { agentSeed: seed, bytes });
    return bytes;
  }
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
  if (!Array.isArray(actions) && line.startsWith('{"serve"'))
    return malformed(
      "It is served by another release of the Python package. Run the pip install line that init --gym prints.",
    );
  if (!Array.isArray(actions)) return malformed('Its reply must be {"actions": [...]}, with an action for each view.');
  if (actions.length === views) return actions;
  return malformed(`It must give an action for each view, but gave ${actions.length} for ${views}.`);
}
