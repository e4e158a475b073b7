import { FIRST_ROLL } from "../engine/dice.js";
import { boxMove } from "../engine/moves.js";
import { type Allocator, ints } from "./allocator.js";
import { type Endings, endingsFor } from "./endings.js";
import type { Kernel } from "./kernel.js";
import { LANES } from "./lanes.js";
import type { States } from "./states.js";
import { PLAN_BYTES } from "./turn-module.js";
import type { ValueFunction } from "./value-function.js";

/** Room for the tables of `assembly/lockstep.ts`, and for one thread's batch of games. */
const TABLE_BYTES = 1024 * 1024;
export const WORKSPACE_BYTES = 1280 * 1024;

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

const firstPlan = ({ count }: States): number =>
  Math.ceil((TABLE_BYTES + count * Int32Array.BYTES_PER_ELEMENT) / PLAN_BYTES) * PLAN_BYTES;

/** Empties memory that no other thread is using, for another policy. */
export function clearPlans(states: States, { memory, next, taken }: PlanMemory): void {
  new Int32Array(memory.buffer, TABLE_BYTES, states.count).fill(0);
  next[0] = firstPlan(states);
  taken.fill(0);
}

/** `threads` is how many may play from it on the fast path. */
export function planMemory(states: States, from: Allocator, mostBytes: number, threads = 0): PlanMemory {
  const first = firstPlan(states);
  // Two threads may plan the same states at once, so leave some room over.
  const end = first + Math.min(Math.ceil(states.count * 1.05), Math.floor(mostBytes / PLAN_BYTES)) * PLAN_BYTES;
  const memory = threads > 0 ? from.wasm(end + threads * WORKSPACE_BYTES) : { buffer: from.bytes(end) };
  return { memory, next: ints(from, 1).fill(first), end, taken: ints(from, threads) };
}

/** Where a plan holds its decision for a roll. */
const decisionAt = (roll: number, rollsLeft: number): number => roll * 3 + rollsLeft;
export const plannedKeep = (byte: number, roll: number): number => (byte === FIRST_ROLL ? byte + roll : byte);

/** The move that a plan makes, where the plan starts at `start`. */
export function plannedMove(
  endings: Endings,
  plan: Uint8Array,
  start: number,
  roll: number,
  rollsLeft: number,
): number {
  // Keeping all five to the end of the turn is scoring them now.
  let stage = rollsLeft;
  while (stage > 0 && plan[start + decisionAt(roll, stage)] === FIRST_ROLL) stage--;
  if (stage === 0) return boxMove(endings.box[plan[start + decisionAt(roll, 0)]]);
  return plannedKeep(plan[start + decisionAt(roll, rollsLeft)], roll);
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
    this.starts = new Int32Array(shared.memory.buffer, TABLE_BYTES, this.states.count);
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
    if (this.starts[state] !== 0 || this.shared.next[0] >= this.shared.end || this.isWaiting(state)) return;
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
    const kernel = this.kernel.using(this.valueFunction);
    for (const { sheet, upperTotal } of waiting) kernel.add(sheet, upperTotal);
    kernel.plan();
    const bytes = waiting.length * PLAN_BYTES;
    let start = Atomics.add(next, 0, bytes);
    if (start + bytes > end) return;
    this.bytes.set(kernel.plans.subarray(0, bytes), start);
    for (const { first, count } of waiting) {
      for (let state = first; state < first + count; state++) Atomics.store(starts, state, start);
      start += PLAN_BYTES;
    }
  }
}
