import type { Steps } from "../common/steps.js";

const FREE = 0;
const CLAIMED = 1;
const DONE = 2;
/** A part takes milliseconds at most. A claim this old belongs to a thread that was stopped. */
const ABANDONED_MS = 200;
const PARTS_A_STEP = 16;

/** A pass's state has a slot for each part, and then these: how many parts are done, and how many were asked for. */
export const COUNTERS = 2;

export const isDone = (passState: Int32Array, part: number): boolean => Atomics.load(passState, part) === DONE;

export const partsDone = (passState: Int32Array): number => Atomics.load(passState, passState.length - 2);

/** How far a pass has come, from 0 to 1; undefined if it is not under way. */
export function passProgress(passState: Int32Array): number | undefined {
  const [done, wanted] = passState.subarray(-2);
  return done < wanted ? done / wanted : undefined;
}

/** Fills a table in numbered parts, which are mostly sheets. Threads that share its state share the work. */
export interface Pass {
  isDone(part: number): boolean;
  /** This part and all that it needs, in an order in which they can be done. */
  partsFor(part: number): number[];
  /** Does the parts of `partsFor`. */
  through(parts: readonly number[]): Steps;
  /** All that a thread needs to help with these parts, if it can do so without a solver. */
  handout?(parts: readonly number[]): object;
}

export interface Order extends Pick<Pass, "partsFor"> {
  eachNeeded(part: number, visit: (needed: number) => void): void;
}

/** Works from the end of the game backwards. `work` must give the same result whichever thread runs it, or if two do. */
export class BackwardPass implements Pass {
  constructor(
    private readonly order: Order,
    private readonly passState: Int32Array,
    private readonly work: (part: number) => void,
  ) {}

  isDone(part: number): boolean {
    return isDone(this.passState, part);
  }

  partsFor(part: number): number[] {
    return this.order.partsFor(part);
  }

  /** It holds no claim between its steps, so it may be left at any of them. */
  *through(parts: readonly number[]): Steps {
    const { passState } = this;
    const done = partsDone(passState);
    const wanted = passState[passState.length - 1];
    // A thread that joins a pass cannot tell the parts in hand from those to come, so only the first counts them.
    passState[passState.length - 1] =
      done < wanted ? Math.max(wanted, parts.length) : done + parts.filter((part) => !this.isDone(part)).length;
    for (const [at, part] of parts.entries()) {
      if (Atomics.compareExchange(passState, part, FREE, CLAIMED) === FREE) this.finish(part);
      if (at % PARTS_A_STEP === 0) yield { label: "Solving", done: at / parts.length };
    }
    this.waitFor(parts[parts.length - 1]);
  }

  /** For a part whose work another has done along with its own. */
  markDone(part: number): void {
    Atomics.store(this.passState, part, DONE);
  }

  private finish(part: number): void {
    const { passState } = this;
    this.order.eachNeeded(part, this.waitFor);
    this.work(part);
    Atomics.add(passState, passState.length - 2, 1);
    this.markDone(part);
    Atomics.notify(passState, part);
  }

  private readonly waitFor = (part: number): void => {
    if (this.isDone(part)) return;
    Atomics.wait(this.passState, part, CLAIMED, ABANDONED_MS);
    if (!this.isDone(part)) this.finish(part);
  };
}
