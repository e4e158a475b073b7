import { range } from "../../common/numbers.js";
import type { Rules } from "../../engine/rules.js";
import { packaged } from "../../paths.js";
import type { TargetMemory } from "../../solver/target/layout.js";

/** Fewer chances than this are worked out sooner than a thread starts. */
const CELLS_A_THREAD = 400_000;

/** Solves for a target on several threads. A small table is left to the solver that first reads it. */
export async function solveTargets(
  rules: Rules,
  targets: TargetMemory,
  most: number,
  signal?: AbortSignal,
): Promise<void> {
  const count = Math.min(most, Math.floor(targets.cells / CELLS_A_THREAD));
  if (targets.cells < 2 * CELLS_A_THREAD) return;
  const { Piscina } = await import("piscina");
  const threads = new Piscina({
    filename: packaged("runner/threads/target-worker.js"),
    minThreads: count,
    maxThreads: count,
    execArgv: [],
    recordTiming: false,
  });
  try {
    await Promise.all(
      range(count).map(() => threads.run({ rules, targets }, { signal: signal && AbortSignal.any([signal]) })),
    );
  } finally {
    await threads.destroy();
  }
}
