/**
 * The exact score distribution of play for a target. Its moves depend on the points so far, so each need of each
 * state is planned and carried forward by itself. Threads find the ways from different sheets at once, and take turns
 * to carry them, so the result is the same to the last digit on any number of threads.
 */

import type { Steps } from "../../common/steps.js";
import type { Pass } from "../backward-pass.js";
import { WORKING_OUT } from "../outcome.js";
import { type States, sheetsByTurn } from "../states.js";
import { Carrier, type ForwardMemory, type Ways } from "./carry.js";
import type { WayFinder } from "./ways.js";

// The slots of the pass's state. They count sheets, in the order of play.
const CLAIMED = 0;
/** How many parts a thread has started to carry. */
const STARTED = 1;
const CARRIED = 2;
const WANTED = 3;
/** A part that nobody has carried for this long belongs to a thread that was stopped. */
const ABANDONED_MS = 2000;
/** How many parts a thread may hold while it waits to carry them. */
const MOST_HELD = 16;

export class TargetForwardPass implements Pass {
  /** `first` is the first part of its turn. */
  private readonly parts: { turn: number; sheet: number; first: number }[] = [];
  private readonly carrier: Carrier;
  private readonly held = new Map<number, Ways>();

  constructor(
    states: States,
    private readonly memory: ForwardMemory,
    private readonly newFinder: () => WayFinder,
  ) {
    for (const [turn, sheets] of sheetsByTurn(states.tables).entries()) {
      const first = this.parts.length;
      for (const sheet of sheets) this.parts.push({ turn, sheet, first });
    }
    this.carrier = new Carrier(states, memory);
  }

  /** No part is of use without the rest. */
  isDone(): boolean {
    return this.carried === this.parts.length;
  }

  partsFor(): number[] {
    return this.parts.map(({ sheet }) => sheet);
  }

  *through(): Steps {
    const { memory, parts, held } = this;
    const finder = this.newFinder();
    memory.passState[WANTED] = parts.length;
    while (!this.isDone()) {
      const { carried } = this;
      const part = this.claim(carried) ?? this.wait(carried);
      if (part !== undefined) held.set(part, finder.waysFrom(parts[part].turn, parts[part].sheet));
      this.carryHeld();
      yield { label: WORKING_OUT, done: carried / parts.length };
    }
  }

  private get carried(): number {
    return Atomics.load(this.memory.passState, CARRIED);
  }

  /** The next part, if the turn before it is carried. */
  private claim(carried: number): number | undefined {
    const { passState } = this.memory;
    for (let part = Atomics.load(passState, CLAIMED); ; part++) {
      if (!(this.parts[part]?.first <= carried) || this.held.size >= MOST_HELD) return undefined;
      if (Atomics.compareExchange(passState, CLAIMED, part, part + 1) === part) return part;
    }
  }

  /** Waits for another thread to carry a part, or returns it if none does. */
  private wait(part: number): number | undefined {
    if (this.held.has(part)) return undefined;
    return Atomics.wait(this.memory.passState, CARRIED, part, ABANDONED_MS) === "timed-out" ? part : undefined;
  }

  private carryHeld(): void {
    const { passState } = this.memory;
    for (const part of [...this.held.keys()].sort((a, b) => a - b)) {
      if (part > this.carried) return;
      if (Atomics.compareExchange(passState, STARTED, part, part + 1) === part) {
        this.carrier.carry(this.parts[part].turn, this.parts[part].sheet, this.held.get(part) as Ways);
        Atomics.store(passState, CARRIED, part + 1);
        Atomics.notify(passState, CARRIED);
      }
      this.held.delete(part);
    }
  }
}
