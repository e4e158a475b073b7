/**
 * The finished games of slow agents, a line each. A thread writes one as soon as it ends, wherever its task has got to,
 * and takes it from here if it is ever to play that game again. So no finished game is paid for twice.
 */

import { appendFileSync, existsSync, readFileSync } from "node:fs";
import type { Slips } from "../analysis/played.js";
import { RunError } from "../common/errors.js";
import { fileReason } from "./atomic.js";

const VERSION = 1;

export interface SlowGame {
  /** The entry's agents, by place. */
  agents: number[];
  deal: number;
  rotation: number;
  moves: number[];
  /** By place. */
  players: (Slips & { secondsAMove: number })[];
}

const keyOf = (agents: readonly number[], deal: number, rotation: number): string => `${agents} ${deal} ${rotation}`;

/** A line that was cut short only means that its game is played again. */
function parsed(line: string): SlowGame[] {
  try {
    const { version, ...game } = JSON.parse(line);
    return version === VERSION ? [game] : [];
  } catch {
    return [];
  }
}

export const readSlowGames = (path: string): SlowGame[] =>
  existsSync(path) ? readFileSync(path, "utf8").split("\n").filter(Boolean).flatMap(parsed) : [];

export class SlowGames {
  private readonly known = new Map<string, SlowGame>();

  constructor(private readonly path: string) {
    for (const game of readSlowGames(path)) this.known.set(keyOf(game.agents, game.deal, game.rotation), game);
  }

  find(agents: readonly number[], deal: number, rotation: number): SlowGame | undefined {
    return this.known.size > 0 ? this.known.get(keyOf(agents, deal, rotation)) : undefined;
  }

  add(game: SlowGame): void {
    try {
      appendFileSync(this.path, `\n${JSON.stringify({ version: VERSION, ...game })}\n`);
    } catch (error) {
      throw new RunError(`Cannot write ${this.path}: ${fileReason(error)}.`);
    }
  }
}
