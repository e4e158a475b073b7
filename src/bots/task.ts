/** What a thread is told: who plays in its pool, and which games to play next. */

import type { Params } from "../agents/declaration.js";
import type { Answer, Refusal, SeatAnswers } from "../analysis/answers.js";
import type { Conduct, Faulted } from "../analysis/played.js";
import type { GameSnapshot } from "../engine/game.js";
import type { Deals, Job, Lineup } from "../job/job.js";
import { isProcess } from "../job/job.js";

/** What a pool of threads needs to know: a whole job, or for single moves only its lineup. */
export interface PoolSetup extends Lineup, Partial<Omit<Job, keyof Lineup>> {
  /** The agents that play in this pool. */
  playing: number[];
  /** The modules among them that play apart: each is loaded in another process, and asked from here. */
  apart?: number[];
  /** Keeps what the bots print off stderr. */
  quiet?: boolean;
  /** Where the pools of one run hand each other tables. */
  runFolder?: string;
  /** How many games a thread may ask a module about at once. */
  overlap?: number;
}

/** The modules that the pool's own threads load. */
export const modulesOf = ({ agents, playing, apart = [] }: PoolSetup): number[] =>
  playing.filter((agent) => agents[agent].kind === "module" && !apart.includes(agent));

/** The users' bots. Any of them may turn out to be a value bot. */
export const botsOf = ({ agents, playing }: PoolSetup): number[] =>
  playing.filter((agent) => agents[agent].kind !== "built-in" && agents[agent].kind !== "llm");

/** Whether a thread must ask another process for this agent's moves. */
export const isOutside = ({ agents, apart = [] }: PoolSetup, agent: number): boolean =>
  isProcess(agents[agent]) || apart.includes(agent);

/** One of those who play in a task. */
export interface Seat {
  /** Its place in the lineup. */
  agent: number;
  /** In place of the agent's own. */
  params?: Params;
}

export const seatsOf = (agents: readonly number[]): Seat[] => agents.map((agent) => ({ agent }));

/** What every request to a thread has. */
export interface ThreadRequest {
  seats: Seat[];
  /** By seat: what is left of its agent's time limit. */
  secondsLeft?: number[];
}

export const agentsIn = ({ seats }: ThreadRequest): number[] => seats.map(({ agent }) => agent);

/** A range of deals for some seats to play. Each deal is played once for each seat, and the order of the seats turns each time. */
export interface Task extends ThreadRequest, Deals {
  /** What the log has of these games. Without it, its agents are known to be too quick to be worth logging. */
  answers?: SeatAnswers[];
  /** For a feature that plays the games in its own way: a file of ours that exports an `Extension`, and its input. */
  extension?: { file: string; input: unknown };
}

/** Asks the one seat for its next move in a game that is run elsewhere. */
export interface MoveRequest extends ThreadRequest {
  game: GameSnapshot;
  /** The bad answer that the seat has already given in this position. */
  refused?: Refusal;
  /** It is the first request of this game. */
  fresh: boolean;
  /** Asks for all the moves up to the end of the turn. */
  wholeTurn?: boolean;
}

export type MoveResult = { answers: Answer[]; seconds: number; conduct: Conduct; remembers: boolean } | Faulted;

/** Asks a thread to load the seats' agents, and to say what it has found out about the first. */
export interface LoadRequest extends ThreadRequest {
  load: true;
}

/** Only a value bot has `values`. */
export type LoadResult = ({ values?: Float32Array } & Conduct) | Faulted;
