/** Starting and ending other processes, on any system. */
import { type ChildProcess, spawnSync } from "node:child_process";
import { constants } from "node:os";
import { finished } from "node:stream/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { errorCode } from "../common/errors.js";
import { option, phrase } from "../common/phrase.js";
import { type Lineup, spelled } from "../job/job.js";

const WINDOWS = process.platform === "win32";

/** On Windows, `python3` only opens the Store. */
export const PYTHON = WINDOWS ? "python" : "python3";

/** A process group of its own keeps our Ctrl-C from a process, and lets `killTree` reach its children. */
export const OWN_GROUP = { detached: !WINDOWS };

const TASKKILL_MS = 5000;

/** Kills a child, or this very process, and all that it started. */
export function killTree(root: ChildProcess | NodeJS.Process): void {
  const { pid } = root;
  if (pid === undefined) return;
  // Windows finds a tree only from a root that is alive, and soon gives the id of one that has ended to another process.
  const hasEnded = "signalCode" in root && (root.signalCode ?? root.exitCode) !== null;
  try {
    if (!WINDOWS) process.kill(-pid, "SIGKILL");
    else if (!hasEnded) spawnSync("taskkill", ["/pid", String(pid), "/t", "/f"], { timeout: TASKKILL_MS });
  } catch {
    // It has gone already.
  }
  // The root must end even where taskkill is missing or fails, since others wait for it.
  if ("signalCode" in root) root.kill("SIGKILL");
  else root.kill(pid, "SIGKILL");
}

const SHORTAGES: Record<string, string> = {
  EMFILE: "too many files are open. Raise ulimit -n",
  ENFILE: "the system has too many files open. Close other programs",
  EAGAIN: "too many processes are running. Raise ulimit -u",
  ENOMEM: "there is no memory left. Close other programs",
};

/** The message for a process that the system had no room for, which is no fault of the bot's. */
export function shortageOf(error: unknown, lineup: Lineup): string | undefined {
  const shortage = SHORTAGES[errorCode(error) ?? ""];
  return shortage && spelled(lineup, phrase`Cannot start a bot: ${shortage}, or use fewer ${option("threads")}.`);
}

const LAST_OUTPUT_MS = 200;

/** Waits for what an ended process left in its pipes, but not for long: a child of its own can hold them open. */
export async function lastOutput({ stdout, stderr }: ChildProcess): Promise<void> {
  const signal = AbortSignal.timeout(LAST_OUTPUT_MS);
  const streams = [stdout, stderr].filter((stream) => stream !== null);
  await Promise.allSettled(streams.map((stream) => finished(stream, { signal })));
  for (const stream of streams) stream.destroy();
}

const STOP_SIGNALS = ["SIGTERM", "SIGINT", "SIGHUP"] as const;
const STOP_MS = 1000;
/** The exit code after Ctrl-C on Windows, which sends that to every process of the console. */
const CONTROL_C_EXIT = 0xc000013a;

/**
 * A service manager stops us and our children together, in any order. So a process that ends on such a signal is not
 * blamed until our own has had time to come. A shell reports the signal as a code above 128.
 */
export async function allowForOurOwnStop(code: number | null, signal: string | null): Promise<void> {
  const signalled = STOP_SIGNALS.some((each) => each === signal || code === 128 + constants.signals[each]);
  if (signalled || code === CONTROL_C_EXIT) await sleep(STOP_MS);
}
