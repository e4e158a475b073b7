/** Works out which bot stopped a thread. */
import { placeOf } from "../analysis/fault.js";
import type { Faulted, Lineup } from "../analysis/job.js";
import { errorCode, messageOf, RunError } from "../common/errors.js";
import { quote } from "../common/text.js";
import { tablesFor } from "../engine/rule-tables.js";
import type { Heartbeat } from "./heartbeat.js";
import { describeThrown } from "./module.js";
import type { Alarm } from "./watchdog.js";

export const HEAP_MB = 512;

/** A task whose thread was stopped or died. `stack` is that of the error that killed it. */
export interface ThreadStop extends Alarm {
  heartbeat: Heartbeat;
  stack?: string;
}

export function crashOf(error: unknown): Omit<ThreadStop, "heartbeat"> {
  if (errorCode(error) === "ERR_WORKER_OUT_OF_MEMORY") {
    const message = `It used more than ${HEAP_MB} MB. Look for a list or cache that only grows.`;
    return { kind: "out-of-memory", message, sure: false };
  }
  const code = /^worker exited with code: (\d+)/.exec(messageOf(error))?.[1];
  if (code) return { kind: "exits", message: `It ended its thread with exit code ${code}.`, sure: false };
  const message = describeThrown(error, `It threw ${quote(error)}.`);
  return { kind: "throws", message, sure: false, stack: (error as Error | undefined)?.stack };
}

const isModule = ({ agents }: Lineup, agent: number): boolean => agents[agent].kind === "module";

/** Modules share threads, so the stray timer or leak of one can bring down the task of another. */
export const hasOtherSuspects = (job: Lineup, playing: readonly number[], { sure }: ThreadStop): boolean =>
  !sure && job.agents.some((_, agent) => isModule(job, agent) && !playing.includes(agent));

/** Blames the module whose file the error names, else the agent that ran last. */
export function blame(
  job: Lineup,
  playing: readonly number[],
  { kind, message, sure, heartbeat, stack }: ThreadStop,
): Faulted {
  const suspects = [heartbeat.agent, ...playing].filter(
    (agent) => playing.includes(agent) && (sure || isModule(job, agent)),
  );
  const agent = suspects.find((each) => stack?.includes(job.agents[each].target)) ?? suspects[0];
  if (agent === undefined) throw new RunError(`A thread failed. ${message}`);
  const where =
    kind === "time-limit" || agent !== heartbeat.agent ? undefined : heartbeat.position(tablesFor(job.rules));
  return { agent, fault: { kind, message, ...placeOf(where), log: heartbeat.logOf(agent) } };
}
