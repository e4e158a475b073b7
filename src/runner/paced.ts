import { setImmediate } from "node:timers/promises";
import type { Progress, Steps } from "../common/steps.js";

const SLICE_MS = 20;

export interface Pacing {
  onProgress?(progress: Progress): void;
  signal?: AbortSignal;
}

/** Runs long work on this thread, and lets it draw, hear signals and serve other threads meanwhile. */
export async function paced<Result>(steps: Steps<Result>, { onProgress, signal }: Pacing = {}): Promise<Result> {
  for (let pauseAt = performance.now() + SLICE_MS; ; ) {
    const step = steps.next();
    if (step.done) return step.value;
    if (performance.now() < pauseAt) continue;
    onProgress?.(step.value);
    await setImmediate();
    signal?.throwIfAborted();
    pauseAt = performance.now() + SLICE_MS;
  }
}

/** Waits for some work, or gives undefined as soon as the signal stops it. */
export async function unlessAborted<Result>(work: Promise<Result>, signal?: AbortSignal): Promise<Result | undefined> {
  let stop = (): void => {};
  const stopped = new Promise<undefined>((resolve) => {
    stop = () => resolve(undefined);
  });
  if (signal?.aborted) stop();
  signal?.addEventListener("abort", stop);
  return Promise.race([stopped, work]).finally(() => signal?.removeEventListener("abort", stop));
}
