/** What a thread is told: who plays in its pool, and which games to play next. */

import type { Params } from "../agents/declaration.js";
import type { Tip } from "../analysis/tips/tip.js";
import type { Deals, Job, Lineup } from "../job/job.js";

/** What a pool of threads needs to know: a whole job, or for single moves only its lineup. */
export interface PoolSetup extends Lineup, Partial<Omit<Job, keyof Lineup>> {
  /** The agents that play in this pool. */
  playing: number[];
  /** Keeps what the bots print off stderr. */
  quiet?: boolean;
}

export const modulesOf = ({ agents, playing }: PoolSetup): number[] =>
  playing.filter((agent) => agents[agent].kind === "module");

/** The users' bots. Any of them may turn out to be a value bot. */
export const botsOf = ({ agents, playing }: PoolSetup): number[] =>
  playing.filter((agent) => agents[agent].kind !== "built-in");

/** Lists of tips to play ahead of an agent. The result has a side for each. */
export interface TipTask {
  lists: readonly (readonly Tip[])[];
  /** They go ahead of the fallbacks, and no agent is asked. */
  whole: boolean;
  /** Asks for a study of the one list, in place of its luck. */
  study?: boolean;
}

/** One entry over one range of deals. */
export interface Task extends Deals {
  agents: number[];
  /** In place of the first agent's own, for one of a tuner's tries. */
  params?: Params;
  tips?: TipTask;
  /** What is left of each agent's time limit. */
  secondsLeft: number[] | null;
}
