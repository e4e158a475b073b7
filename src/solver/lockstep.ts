import type { SeatDeals } from "../engine/deal.js";
import { type Dealer, THROWS_PER_GAME } from "../engine/deal.js";
import { FIRST_ROLL, REROLL_TABLES } from "../engine/dice.js";
import type { FinalCards } from "../engine/final-cards.js";
import { boxMove } from "../engine/moves.js";
import { MOST_BOXES } from "../engine/rules.js";
import type { TurnLog } from "../engine/turn-log.js";
import { NO_ENDING } from "./endings.js";
import { type Policy, plannedKeep, WORKSPACE_BYTES } from "./policy.js";
import { PLAN_BYTES } from "./turn-module.js";
import { instantiate } from "./wasm.js";
import { LOCKSTEP } from "./wasm-code.js";

type Region = "BLOCKS" | "ROWS" | "SLOTS" | "WAYS" | "RECIPROCALS" | "FIRST_WAY" | "ENDINGS" | "ROLL_AFTER";
type Column =
  "THROWS" | "POINTS" | "UPPER_TOTALS" | "YAHTZEE_BONUSES" | "TOTAL_POINTS" | "TURNS" | "TRACE" | "WORKSPACE";
type Exports = Record<Region | Column | "BATCH" | "TRACED_TURN", WebAssembly.Global> & {
  play(
    workspace: number,
    size: number,
    turns: number,
    rerolls: number,
    upperPart: number,
    shift: number,
    traced: boolean,
  ): void;
};

/** The fast path for a tabulated policy. It feeds `assembly/lockstep.ts` with rule tables and dice. */
export class Lockstep {
  private readonly wasm: Exports;
  private readonly buffer: ArrayBufferLike;
  private workspace = 0;

  constructor(private readonly policy: Policy) {
    const memory = policy.shared.memory as WebAssembly.Memory;
    this.buffer = memory.buffer;
    const lockstep = { expect: policy.expect.bind(policy), planFor: this.planFor.bind(this) };
    this.wasm = instantiate(LOCKSTEP, { env: { memory }, lockstep });
    this.writeTables();
  }

  /** Plays one seat of a range of games into `cards`, from `start` on, and into any `log`. */
  play(dealer: Dealer, { seat, first, count }: SeatDeals, cards: FinalCards, start = 0, log?: TurnLog): void {
    const { tables, upperPart, shift } = this.policy.states;
    const { taken, end } = this.policy.shared;
    const free = taken.findIndex((_, index) => Atomics.compareExchange(taken, index, 0, 1) === 0);
    if (free < 0) throw new Error("More threads are playing than the policy has workspaces.");
    this.workspace = end + free * WORKSPACE_BYTES;
    const batch: number = this.wasm.BATCH.value;
    for (let offset = 0; offset < count; offset += batch) {
      const size = Math.min(batch, count - offset);
      dealer.deal(seat, first + offset, size, this.shorts("THROWS", size * THROWS_PER_GAME));
      this.wasm.play(this.workspace, size, tables.names.length, tables.rerolls, upperPart, shift, log !== undefined);
      if (log) this.collectTurns(log, offset, size);
      this.collect(cards, start + offset, size);
    }
    Atomics.store(taken, free, 0);
  }

  private collect(cards: FinalCards, offset: number, size: number): void {
    const { tables } = this.policy.states;
    const { totals, upperTotals } = cards;
    cards.points.set(this.bytes("POINTS", size * MOST_BOXES), offset * MOST_BOXES);
    cards.turns.set(this.bytes("TURNS", size), offset);
    cards.yahtzeeBonuses.set(this.shorts("YAHTZEE_BONUSES", size), offset);
    upperTotals.set(this.bytes("UPPER_TOTALS", size), offset);
    totals.set(this.shorts("TOTAL_POINTS", size), offset);
    for (let game = offset; game < offset + size; game++) totals[game] += tables.upperBonus(upperTotals[game]);
  }

  private collectTurns(log: TurnLog, offset: number, size: number): void {
    const batch: number = this.wasm.BATCH.value;
    const turnBytes: number = this.wasm.TRACED_TURN.value;
    const bytes = this.bytes("TRACE", MOST_BOXES * batch * turnBytes);
    const words = new Int32Array(this.buffer, bytes.byteOffset, bytes.length / 4);
    const { turnsPerGame, cards } = log;
    const { box, tables } = this.policy.endings;
    for (let game = 0; game < size; game++) {
      for (let round = 0, turn = (offset + game) * turnsPerGame; round < turnsPerGame; round++, turn++) {
        const at = (round * batch + game) * turnBytes;
        const ending = bytes[at + 5 + 2 * tables.rerolls];
        if (ending === NO_ENDING) break;
        // Keeping all five to the end of the turn is scoring them now.
        let last = tables.rerolls;
        while (last > 0 && bytes[at + 3 + 2 * last] === FIRST_ROLL) last--;
        cards[turn] = words[at >> 2];
        for (let step = 0; step <= last; step++) {
          const roll = bytes[at + 4 + 2 * step];
          log.setStep(
            turn,
            step,
            roll,
            step === last ? boxMove(box[ending]) : plannedKeep(bytes[at + 5 + 2 * step], roll),
          );
        }
      }
    }
  }

  /** A plan that finds no room among the stored ones lasts one turn, in the game's own place in the workspace. */
  private planFor(game: number, sheet: number, upperTotal: number): number {
    const start = this.policy.start(sheet, upperTotal);
    if (start !== 0) return start;
    const spare = this.workspace + this.wasm.WORKSPACE.value + game * PLAN_BYTES;
    this.policy.bytes.set(this.policy.temporaryPlan(sheet, upperTotal), spare);
    return spare;
  }

  /** Every thread writes the same bytes, so they need no lock. */
  private writeTables(): void {
    const { states, endings, bytes } = this.policy;
    const ints = (table: Region): Int32Array => new Int32Array(this.buffer, this.wasm[table].value);
    ints("BLOCKS").set(states.blocks);
    ints("ROWS").set(states.rowStarts);
    ints("SLOTS").set(states.slots);
    ints("WAYS").set(REROLL_TABLES.ways);
    ints("RECIPROCALS").set(REROLL_TABLES.ways.map((ways) => Math.ceil(2 ** 26 / ways)));
    ints("FIRST_WAY").set(REROLL_TABLES.firstWay);
    bytes.set(REROLL_TABLES.rollAfter, this.wasm.ROLL_AFTER.value);
    const { box, points, upperPoints, yahtzeeBonus } = endings;
    const effect = (ending: number): number[] => {
      if (ending === NO_ENDING) return [0, 0, -1, 0];
      const sums = (points[ending] + yahtzeeBonus[ending]) | (yahtzeeBonus[ending] << 16);
      return [endings.sheetAfter(0, ending) | (upperPoints[ending] << 24), sums, box[ending], points[ending]];
    };
    ints("ENDINGS").set(box.flatMap((_, ending) => effect(ending)));
  }

  private bytes(column: Column, length: number): Uint8Array {
    return new Uint8Array(this.buffer, this.workspace + this.wasm[column].value, length);
  }

  private shorts(column: Column, length: number): Uint16Array {
    return new Uint16Array(this.buffer, this.workspace + this.wasm[column].value, length);
  }
}
