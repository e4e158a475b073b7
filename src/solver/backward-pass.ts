import { type Tables, YAHTZEE_SCORED } from "../engine/tables.js";
import { eachNextSheet, sheetsByTurn } from "./states.js";

const FREE = 0;
const CLAIMED = 1;
const DONE = 2;
/** The slots after the sheets': how many sheets are done, and how many were asked for. */
const DONE_COUNT = 2 * YAHTZEE_SCORED;
const WANTED_COUNT = DONE_COUNT + 1;
/** A sheet takes microseconds. A claim this old belongs to a thread that was stopped. */
const ABANDONED_MS = 200;

export const sharedInts = (length: number): Int32Array =>
  new Int32Array(new SharedArrayBuffer(length * Int32Array.BYTES_PER_ELEMENT));

/** The shared record of which sheets a backward pass has done. */
export const newLedger = (): Int32Array => sharedInts(WANTED_COUNT + 1);

/** How far a pass has come, from 0 to 1; undefined if it is not under way. */
export function ledgerProgress(ledger: Int32Array): number | undefined {
  return ledger[DONE_COUNT] < ledger[WANTED_COUNT] ? ledger[DONE_COUNT] / ledger[WANTED_COUNT] : undefined;
}

/**
 * Works through sheets from the end of the game backwards. Threads that share a ledger share the work,
 * so each sheet is done once. `work` must give the same result whichever thread runs it.
 */
export class BackwardPass {
  constructor(
    private readonly tables: Tables,
    private readonly ledger: Int32Array,
    private readonly work: (sheet: number) => void,
  ) {}

  isDone(sheet: number): boolean {
    return Atomics.load(this.ledger, sheet) === DONE;
  }

  /** Does this sheet and all that it can lead to. */
  reach(from: number): void {
    const sheets = sheetsByTurn(this.tables, from).reverse().flat();
    this.ledger[WANTED_COUNT] = Math.max(this.ledger[WANTED_COUNT], sheets.length);
    for (const sheet of sheets) {
      if (Atomics.compareExchange(this.ledger, sheet, FREE, CLAIMED) === FREE) this.finish(sheet);
    }
    this.waitFor(from);
  }

  private finish(sheet: number): void {
    eachNextSheet(this.tables, sheet, this.waitFor);
    this.work(sheet);
    Atomics.store(this.ledger, sheet, DONE);
    Atomics.notify(this.ledger, sheet);
    Atomics.add(this.ledger, DONE_COUNT, 1);
  }

  private readonly waitFor = (sheet: number): void => {
    if (this.isDone(sheet)) return;
    Atomics.wait(this.ledger, sheet, CLAIMED, ABANDONED_MS);
    if (!this.isDone(sheet)) this.finish(sheet);
  };
}
