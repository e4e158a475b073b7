/** Long work is written once, as a generator. A caller runs it straight through, or stops between its steps. */

export interface Progress {
  label: string;
  /** From 0 to 1. */
  done: number;
}

export type Steps<Result = void> = Generator<Progress, Result>;

export function finished<Result>(steps: Steps<Result>): Result {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}
