import type { Mover } from "../engine/driver.js";
import type { DealtGame } from "../engine/game.js";
import type { Lineup } from "../job/job.js";
import type { GameSetup } from "../play/seats.js";
import { makeLineup } from "./options.js";
import { LocalExecutor } from "./threads/local-executor.js";

/** The bots that people play against. They think on threads of their own, as in a run. */
export class Opponents {
  private readonly executor: LocalExecutor;

  private constructor(readonly lineup: Lineup) {
    this.executor = new LocalExecutor(lineup);
  }

  static seat({ seats, rules, seed }: GameSetup, moveTimeout: number | undefined): Opponents {
    const agents = seats.flatMap(({ bot }) => bot ?? []);
    return new Opponents(makeLineup({ agents, rules, seed, moveTimeout }));
  }

  /**
   * Asks every bot for a trial move. A user's bot that cannot play so fails before anyone has spent a turn,
   * and a built-in one solves what it needs while the people play.
   */
  async warmUp(game: DealtGame): Promise<void> {
    const trial = (bot: number): Promise<number> => this.executor.mover(bot)(game.restarted());
    const bots = [...this.lineup.agents.entries()];
    for (const [bot, { kind }] of bots) if (kind !== "built-in") await trial(bot);
    for (const [bot, { kind }] of bots) if (kind === "built-in") trial(bot).catch(() => {});
  }

  /** The moves of a seat in one game. */
  moverFor({ seats }: GameSetup, seat: number): Mover {
    return this.executor.mover(seats.slice(0, seat - 1).filter(({ bot }) => bot !== undefined).length);
  }

  /** How far a solve is that holds up a bot, from 0 to 1. */
  solving(): number | undefined {
    return this.executor.solving();
  }

  close(): Promise<void> {
    return this.executor.close();
  }
}
