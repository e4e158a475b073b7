import type { Steps } from "../common/steps.js";
import { type RuleTables, YAHTZEE_SCORED } from "../engine/rule-tables.js";
import { type Allocator, ints } from "./allocator.js";
import { eachNextSheet, sheetsByTurn } from "./states.js";

const FREE = 0;
const CLAIMED = 1;
const DONE = 2;
/** The slots after the sheets': how many sheets are done, and how many were asked for. */
const DONE_COUNT = 2 * YAHTZEE_SCORED;
const WANTED_COUNT = DONE_COUNT + 1;
/** A sheet takes microseconds. A claim this old belongs to a thread that was stopped. */
const ABANDONED_MS = 200;
const SHEETS_A_STEP = 16;

/** The record of which sheets a backward pass has done. */
export const newPassState = (from: Allocator): Int32Array => ints(from, WANTED_COUNT + 1);

/** How far a pass has come, from 0 to 1; undefined if it is not under way. */
export function passProgress(passState: Int32Array): number | undefined {
  return passState[DONE_COUNT] < passState[WANTED_COUNT] ? passState[DONE_COUNT] / passState[WANTED_COUNT] : undefined;
}

/**
 * Works through sheets from the end of the game backwards. Threads that share its state share the work,
 * so each sheet is done once. `work` must give the same result whichever thread runs it.
 */
export class BackwardPass {
  constructor(
    private readonly tables: RuleTables,
    private readonly passState: Int32Array,
    private readonly work: (sheet: number) => void,
  ) {}

  isDone(sheet: number): boolean {
    return Atomics.load(this.passState, sheet) === DONE;
  }

  /** This sheet and all that it can lead to, the last turns first. */
  sheetsFrom(from: number): number[] {
    return sheetsByTurn(this.tables, from).reverse().flat();
  }

  /** Does the sheets of `sheetsFrom`. It holds no claim between its steps, so it may be left at any of them. */
  *through(sheets: readonly number[]): Steps {
    this.passState[WANTED_COUNT] = Math.max(this.passState[WANTED_COUNT], sheets.length);
    for (const [at, sheet] of sheets.entries()) {
      if (Atomics.compareExchange(this.passState, sheet, FREE, CLAIMED) === FREE) this.finish(sheet);
      if (at % SHEETS_A_STEP === 0) yield { label: "Solving", done: at / sheets.length };
    }
    this.waitFor(sheets[sheets.length - 1]);
  }

  private finish(sheet: number): void {
    eachNextSheet(this.tables, sheet, this.waitFor);
    this.work(sheet);
    Atomics.store(this.passState, sheet, DONE);
    Atomics.notify(this.passState, sheet);
    Atomics.add(this.passState, DONE_COUNT, 1);
  }

  private readonly waitFor = (sheet: number): void => {
    if (this.isDone(sheet)) return;
    Atomics.wait(this.passState, sheet, CLAIMED, ABANDONED_MS);
    if (!this.isDone(sheet)) this.finish(sheet);
  };
}
