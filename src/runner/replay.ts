import { AgentFault } from "../agents/fault.js";
import { Dealer } from "../engine/deal.js";
import { askAgent, drive, oneByOne } from "../engine/driver.js";
import { Game } from "../engine/game.js";
import { tablesFor } from "../engine/tables.js";
import type { Replay } from "../report/replay.js";
import { optimalMean, reviewGame } from "../solver/review.js";
import type { Job } from "./job.js";
import { Pool } from "./pool.js";
import { failureOf } from "./results/commands.js";
import { replayedSeat } from "./results/moves.js";

/** Plays one game, with the job's first agent in `seat` and any second in the other. A failure ends it early. */
export async function replayGame(job: Job, number: number, seat: number): Promise<Replay> {
  const seated = seat === 1 ? [...job.agents.keys()] : [1, 0];
  const game = new Game(tablesFor(job.rules), new Dealer(job.seed), number, seated.length);
  const pool = new Pool(job, 1);
  let failure: Replay["failure"];
  try {
    const agents = seated.map((agent) => pool.agent(agent));
    await drive(
      [game],
      agents.map((agent) => oneByOne((current) => askAgent(agent, current))),
    );
  } catch (error) {
    if (!(error instanceof AgentFault)) throw error;
    const { agent, fault } = error;
    failure = {
      agent: job.agents[agent].name,
      ...failureOf(job, agent, { ...fault, opponent: seated.find((other) => other !== agent) }),
    };
  } finally {
    await pool.close();
  }
  const decisions = reviewGame(game);
  const [own, opponent] = job.agents.map(({ name }, agent) =>
    replayedSeat(game, decisions, seated.indexOf(agent) + 1, name),
  );
  const { rules, seed } = job;
  return {
    rules,
    seed,
    game: number,
    optimalMean: optimalMean(rules),
    ...own,
    total: failure ? null : own.total,
    opponent,
    failure,
  };
}
