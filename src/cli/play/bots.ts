import type { Agent } from "../../engine/agent.js";
import { type Job, makeJob } from "../../runner/job.js";
import { Pool } from "../../runner/pool.js";
import type { SavedGame, Setup } from "./saved-game.js";

/** The bots at the table. They think on a thread of their own, as in a run. */
export class Bots {
  private readonly pool: Pool;

  private constructor(readonly job: Job) {
    this.pool = new Pool(job, 1);
  }

  static async seat({ seats, rules, seed }: Setup, moveTimeout: number | undefined): Promise<Bots> {
    const agents = seats.flatMap(({ bot }) => bot ?? []);
    return new Bots(await makeJob("bench", { agents, rules, seed, moveTimeout }));
  }

  /**
   * Asks every bot for a trial move. A user's bot that cannot play so fails before anyone has spent a turn,
   * and a built-in one solves what it needs while the people play.
   */
  async warmUp({ game }: SavedGame): Promise<void> {
    const trial = async (bot: number): Promise<unknown> => this.pool.agent(bot).decide(game.restarted().view());
    const bots = [...this.job.agents.entries()];
    for (const [bot, { kind }] of bots) if (kind !== "built-in") await trial(bot);
    for (const [bot, { kind }] of bots) if (kind === "built-in") trial(bot).catch(() => {});
  }

  /** The agent for a seat in one game. */
  agentFor({ seats }: Setup, seat: number): Agent {
    return this.pool.agent(seats.slice(0, seat - 1).filter(({ bot }) => bot !== undefined).length);
  }

  get solving(): boolean {
    return this.pool.solving() !== undefined;
  }

  close(): Promise<void> {
    return this.pool.close();
  }
}
