/** Works out why a thread stopped, and which bot stopped it. */

import type { Faulted } from "../analysis/played.js";
import { errorCode, messageOf, RunError } from "../common/errors.js";
import { tablesFor } from "../engine/rule-tables.js";
import { placeOf } from "../job/fault.js";
import type { Heartbeat } from "./heartbeat.js";
import type { PoolSetup } from "./task.js";
import { modulesOf } from "./task.js";
import type { StopReason } from "./watchdog.js";

/** A pool's reply where its modules may have affected each other, or any of them may be at fault. */
export const DOUBT = { doubt: true } as const;
export type Doubt = typeof DOUBT;

/** For each module in a thread. */
export const HEAP_MB = 512;

export const OUT_OF_MEMORY = {
  kind: "out-of-memory",
  message: `It used more than ${HEAP_MB} MB. Look for a list or cache that only grows.`,
} as const;

export function crashOf(error: unknown): StopReason {
  if (errorCode(error) === "ERR_WORKER_OUT_OF_MEMORY") return OUT_OF_MEMORY;
  const code = /^worker exited with code: (\d+)/.exec(messageOf(error))?.[1];
  if (!code) throw new RunError(`A thread failed: ${messageOf(error)}.`);
  return { kind: "exits", message: `It ended its thread with exit code ${code}.` };
}

/** Only a module can stop a thread, but for a time limit. So of several, any one may have. */
export function blame(setup: PoolSetup, { kind, message }: StopReason, heartbeat: Heartbeat): Faulted | Doubt {
  const modules = modulesOf(setup);
  if (kind !== "time-limit" && modules.length > 1) return DOUBT;
  const agent = kind === "time-limit" ? heartbeat.agent : modules[0];
  if (agent === undefined) throw new RunError(`A thread failed. ${message}`);
  const located = kind !== "time-limit" && agent === heartbeat.agent;
  const tables = tablesFor(setup.rules);
  const valueCard = heartbeat.valueCard(tables);
  const place = { ...placeOf(located ? heartbeat.position(tables) : undefined), ...(valueCard && { valueCard }) };
  return { agent, fault: { kind, message, ...place, log: heartbeat.logOf(agent) } };
}
