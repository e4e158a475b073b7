import type { Steps } from "../../common/steps.js";
import { paced } from "../../runner/paced.js";
import { whileSolving } from "../progress.js";
import type { Screen } from "./screen.js";

/** Runs work that can take seconds, with a bar. Ctrl-C stops it, and leaves the table as usual. */
export function solving<Result>(screen: Screen, steps: Steps<Result>): Promise<Result> {
  let done: number | undefined;
  const work = paced(steps, {
    signal: screen.signal,
    onProgress(progress): void {
      done = progress.done;
    },
  });
  return whileSolving(
    () => done,
    () => screen.unlessInterrupted(work),
  );
}
