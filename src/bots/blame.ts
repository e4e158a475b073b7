/** Works out why a thread stopped, and which bot stopped it. */

import type { Faulted } from "../analysis/played.js";
import { errorCode, messageOf, RunError } from "../common/errors.js";
import { tablesFor } from "../engine/rule-tables.js";
import { placeOf } from "../job/fault.js";
import type { Heartbeat } from "./heartbeat.js";
import type { PoolSetup } from "./task.js";
import { modulesOf } from "./task.js";
import type { StopReason } from "./watchdog.js";

/** For each module in a thread. */
export const HEAP_MB = 512;

export const OUT_OF_MEMORY = {
  kind: "out-of-memory",
  message: `It used more than ${HEAP_MB} MB. Look for a list or cache that only grows.`,
} as const;

export function crashOf(error: unknown, heartbeat: Heartbeat): StopReason {
  if (errorCode(error) === "ERR_WORKER_OUT_OF_MEMORY") return { ...OUT_OF_MEMORY, sure: false };
  const code = /^worker exited with code: (\d+)/.exec(messageOf(error))?.[1];
  if (!code) throw new RunError(`A thread failed: ${messageOf(error)}.`);
  const sure = heartbeat.stage === "moving" || heartbeat.stage === "loading";
  return { kind: "exits", message: `It ended its thread with exit code ${code}.`, sure };
}

/** Blames the agent that ran last, if that can have done it, and else a module. */
export function blame(setup: PoolSetup, { kind, message, sure }: StopReason, heartbeat: Heartbeat): Faulted {
  const modules = modulesOf(setup);
  const agent = sure || modules.includes(heartbeat.agent) ? heartbeat.agent : modules[0];
  if (agent === undefined) throw new RunError(`A thread failed. ${message}`);
  const located = kind !== "time-limit" && agent === heartbeat.agent;
  const tables = tablesFor(setup.rules);
  const valueCard = heartbeat.valueCard(tables);
  const place = { ...placeOf(located ? heartbeat.position(tables) : undefined), ...(valueCard && { valueCard }) };
  return {
    agent,
    fault: { kind, message, ...place, log: heartbeat.logOf(agent) },
    unsure: !sure && modules.length > 1,
  };
}
