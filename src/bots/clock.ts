import { option, phrase } from "../common/phrase.js";
import { type Lineup, spelled } from "../job/job.js";

const TICK_MS = 25;
/** A longer gap between ticks means that this whole process was suspended, which is no bot's fault. */
const LONGEST_TICK = 0.25;

/** The clock that bots are timed by. It calls `tick` with the seconds since the last call, and returns its stop. */
export function startTicker(tick: (seconds: number) => void): () => void {
  let last = performance.now();
  const timer = setInterval(() => {
    const seconds = Math.min((performance.now() - last) / 1000, LONGEST_TICK);
    last = performance.now();
    tick(seconds);
  }, TICK_MS);
  return () => clearInterval(timer);
}
/** Seconds that a bot may take to load, or a process to give its first answer. */
export const startAllowance = (moveTimeout: number): number => Math.max(10, 6 * moveTimeout);

export function timeoutMessage(lineup: Lineup, seconds: number, starting: boolean): string {
  const waited = `${Number(seconds.toPrecision(3))} s`;
  const fix = spelled(lineup, phrase`If it is only slow, raise ${option("moveTimeout")}.`);
  return `It ${starting ? "did not start" : "gave no answer"} within ${waited}. ${fix}`;
}
