import { type Allocator, ints } from "./allocator.js";
import { type Endings, endingsFor } from "./endings.js";
import type { Kernel } from "./kernel.js";
import { LANES } from "./lanes.js";
import { planBytes, plannedMove } from "./plans.js";
import type { States } from "./states.js";
import type { ValueFunction } from "./value-function.js";

/** Room for the tables of `assembly/lockstep.ts` that have a fixed size, and for a thread's batch of games. */
const TABLE_BYTES = 384 * 1024;
const BATCH = { games: 1024, bytes: 768 * 1024 };

/**
 * A policy's plans, which threads may share. In order, `memory` holds the lockstep tables, where each state's
 * plan starts (or 0), the plans, and a lockstep workspace for each thread.
 */
export interface PlanMemory {
  /** The fast path needs this to be a shared `WebAssembly.Memory`. */
  memory: { buffer: ArrayBufferLike };
  /** Where the next plan goes, and where the room for plans ends. */
  next: Int32Array;
  end: number;
  /** Which workspaces are taken. */
  taken: Int32Array;
}

/** Where the parts of a `PlanMemory` start, and the size of a workspace, which ends with a spare plan for each game. */
export function planLayout(states: States): Record<"rows" | "blocks" | "starts" | "plans" | "workspace", number> {
  const bytes = planBytes(states.tables);
  const blocks = TABLE_BYTES + states.rowStarts.byteLength;
  const starts = blocks + states.blocks.byteLength;
  const plans = Math.ceil((starts + states.count * Int32Array.BYTES_PER_ELEMENT) / 256) * 256;
  return { rows: TABLE_BYTES, blocks, starts, plans, workspace: BATCH.bytes + BATCH.games * bytes };
}

/** Empties memory that no other thread is using, for another policy. */
export function clearPlans(states: States, { memory, next, taken }: PlanMemory): void {
  const { starts, plans } = planLayout(states);
  new Int32Array(memory.buffer, starts, states.count).fill(0);
  next[0] = plans;
  taken.fill(0);
}

/** `threads` is how many may play from it on the fast path. */
export function planMemory(states: States, from: Allocator, mostBytes: number, threads = 0): PlanMemory {
  const { plans: first, workspace } = planLayout(states);
  const bytes = planBytes(states.tables);
  // Two threads may plan the same states at once, so leave some room over.
  const end = first + Math.min(Math.ceil(states.count * 1.05), Math.floor(mostBytes / bytes)) * bytes;
  const memory = threads > 0 ? from.wasm(end + threads * workspace) : { buffer: from.bytes(end) };
  return { memory, next: ints(from, 1).fill(first), end, taken: ints(from, threads) };
}

/** A plan that is to be made, and the states in a row that it will serve. */
interface Wanted {
  sheet: number;
  upperTotal: number;
  first: number;
  count: number;
}

/** The best decisions under a value function, tabulated a few states at a time as play reaches them. */
export class Policy {
  readonly states: States;
  readonly endings: Endings;
  readonly bytes: Uint8Array;
  readonly planBytes: number;
  private readonly starts: Int32Array;
  /** The plans that will be made next, a lane each. */
  private waiting: Wanted[] = [];

  constructor(
    private readonly kernel: Kernel,
    private readonly valueFunction: ValueFunction,
    readonly shared: PlanMemory,
  ) {
    this.states = valueFunction.states;
    this.endings = endingsFor(this.states.tables.rules);
    this.bytes = new Uint8Array(shared.memory.buffer);
    this.starts = new Int32Array(shared.memory.buffer, planLayout(this.states).starts, this.states.count);
    this.planBytes = planBytes(this.states.tables);
  }

  get hasRoom(): boolean {
    return this.shared.next[0] < this.shared.end;
  }

  /** Where a state's plan starts in `bytes`; 0 if there is no room to store it. */
  start(sheet: number, upperTotal: number): number {
    const state = this.states.index(sheet, upperTotal);
    if (this.starts[state] === 0) this.planNow(sheet, upperTotal, state);
    return this.starts[state];
  }

  /** Hears that a state's plan will be asked for soon, so that it can share the kernel's lanes with others. */
  expect(sheet: number, upperTotal: number): void {
    const state = this.states.index(sheet, upperTotal);
    if (this.starts[state] !== 0 || !this.hasRoom || this.isWaiting(state)) return;
    const settled = this.states.first(sheet);
    const { slot, count } = this.valueFunction.treatsAlike
      ? this.states.alikeRunOf(sheet, state - settled)
      : { slot: state - settled, count: 1 };
    if (this.waiting.push({ sheet, upperTotal, first: settled + slot, count }) === LANES) this.planWaiting();
  }

  /** A state's plan without storing it. It holds until the next call. */
  temporaryPlan(sheet: number, upperTotal: number): Uint8Array {
    return this.kernel.using(this.valueFunction).planOf(sheet, upperTotal);
  }

  /** Plans up to `LANES` cards, and gives the kernel that has their plans. */
  planned(cards: readonly Pick<Wanted, "sheet" | "upperTotal">[]): Kernel {
    const kernel = this.kernel.using(this.valueFunction);
    for (const { sheet, upperTotal } of cards) kernel.add(sheet, upperTotal);
    kernel.plan();
    return kernel;
  }

  move(sheet: number, upperTotal: number, roll: number, rollsLeft: number): number {
    const start = this.start(sheet, upperTotal);
    const plan = start === 0 ? this.temporaryPlan(sheet, upperTotal) : this.bytes;
    return plannedMove(this.endings, plan, start, roll, rollsLeft);
  }

  private isWaiting(state: number): boolean {
    for (const { first, count } of this.waiting) if (state >= first && state < first + count) return true;
    return false;
  }

  /** A state that was not expected would have the lanes to itself. So its neighbours, which play may reach too, join it. */
  private planNow(sheet: number, upperTotal: number, state: number): void {
    if (!this.isWaiting(state)) {
      this.expect(sheet, upperTotal);
      const slot = state - this.states.first(sheet);
      const first = slot - (slot % LANES);
      for (const total of this.states.upperTotals(sheet).subarray(first, first + LANES)) this.expect(sheet, total);
    }
    if (this.waiting.length > 0) this.planWaiting();
  }

  private planWaiting(): void {
    const { waiting, starts } = this;
    const { next, end } = this.shared;
    this.waiting = [];
    const kernel = this.planned(waiting);
    const bytes = waiting.length * this.planBytes;
    let start = Atomics.add(next, 0, bytes);
    if (start + bytes > end) return;
    this.bytes.set(kernel.plans.subarray(0, bytes), start);
    for (const { first, count } of waiting) {
      for (let state = first; state < first + count; state++) Atomics.store(starts, state, start);
      start += this.planBytes;
    }
  }
}
