import { setImmediate, setTimeout } from "node:timers/promises";
import { describeThrown } from "./module.js";

/** The most that a thread waits for timers in all, since a bot may keep one going for ever. */
const PATIENCE_MS = 500;

/** Catches what a module throws outside its moves: from a timer, or by leaving a promise rejected. */
export class StrayErrors {
  /** Ends the wait for a move, which the error may have left unanswered. */
  onError: ((error: unknown) => void) | undefined;
  private caught: { error: unknown } | undefined;
  private patience = PATIENCE_MS;

  constructor() {
    for (const event of ["uncaughtException", "unhandledRejection"]) {
      process.on(event, (error) => {
        // A bot with a handler of its own has dealt with it.
        if (process.listenerCount(event) > 1) return;
        this.caught ??= { error };
        this.onError?.(error);
      });
    }
  }

  /** Lets the promises and timers that are pending run, and gives the first error since the last call. */
  async settle(): Promise<{ error: unknown } | undefined> {
    await setImmediate();
    while (this.patience > 0 && process.getActiveResourcesInfo().includes("Timeout")) {
      const began = performance.now();
      await setTimeout(2);
      await setImmediate();
      this.patience -= performance.now() - began;
    }
    const { caught } = this;
    this.caught = undefined;
    if (caught) this.patience = PATIENCE_MS;
    return caught;
  }
}

export const describeStray = (error: unknown): string =>
  `${describeThrown(error)} This came from a timer or a promise that it left behind.`;
