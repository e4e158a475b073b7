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

  static async seat({ seats, rules, seed }: Setup): Promise<Bots> {
    const agents = seats.flatMap(({ bot }) => bot ?? []);
    return new Bots(await makeJob("bench", { agents, rules, seed }));
  }

  /** The agent for a seat in one game. A built-in one solves what it needs while the people play. */
  agentFor({ setup, game }: SavedGame, seat: number): Agent {
    const bot = setup.seats.slice(0, seat - 1).filter((each) => each.bot !== undefined).length;
    if (this.job.agents[bot].kind === "built-in" && !game.over)
      Promise.resolve(this.pool.agent(bot).decide(game.view())).catch(() => {});
    return this.pool.agent(bot);
  }

  get solving(): boolean {
    return this.pool.solving() !== undefined;
  }

  close(): Promise<void> {
    return this.pool.close();
  }
}
