/** What passes between the pool and its threads. */
import type { MessagePort } from "node:worker_threads";
import type { View } from "../../engine/agent.js";
import type { SharedWork } from "../../solver/workshop.js";
import type { Faulted, Job, Task } from "../job.js";

export interface ThreadData {
  job: Job;
  shared: SharedWork;
}

/** A single move, for a game that the main thread runs. `fresh` makes the agent anew, as for a new game. */
export interface Question extends Pick<Task, "agents" | "secondsLeft"> {
  view: View;
  fresh: boolean;
}

export type Answer = { move: number } | Faulted;

export interface Envelope {
  work: Task | Question;
  pulse: SharedArrayBuffer;
  /** Leads to the process agents, which the main thread owns so that it can always end them. */
  port?: MessagePort;
}

/** A line for a process agent. `restart` first ends the copy that is running. */
export interface ProcessRequest {
  agent: number;
  line: Uint8Array;
  views: number;
  restart: boolean;
}
