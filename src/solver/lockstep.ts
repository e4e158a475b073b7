import type { Dealer, SeatDeals } from "../engine/deal.js";
import type { FinalCards } from "../engine/final-cards.js";
import { boxMove } from "../engine/moves.js";
import { MOST_BOXES } from "../engine/rules.js";
import { packedStep, type TurnLog } from "../engine/turn-log.js";
import { NO_ENDING } from "./endings.js";
import { LANES } from "./lanes.js";
import { KEEP_ALL, largeKeeps, plannedKeep, ruleNumbers, type TakesRules } from "./plans.js";
import { type Policy, planLayout } from "./policy.js";
import { instantiate } from "./wasm.js";
import { LOCKSTEP } from "./wasm-code.js";

type Region = "SLOTS" | "WAYS" | "RECIPROCALS" | "FIRST_WAY" | "LARGE_KEEPS" | "ENDINGS" | "ROLL_AFTER";
type Column =
  "THROWS" | "POINTS" | "UPPER_TOTALS" | "YAHTZEE_BONUSES" | "TOTAL_POINTS" | "TURNS" | "TRACE" | "WORKSPACE";
interface Exports extends Record<Region | Column | "BATCH" | "TRACED_TURN", WebAssembly.Global>, TakesRules {
  setIndex(rows: number, blocks: number, starts: number, upperPart: number, shift: number): void;
  setHands(perTurn: number, perGame: number): void;
  play(workspace: number, size: number, turns: number, traced: boolean): void;
}

// The parts of a traced look-up.
const rollOf = (traced: number): number => traced & 0xffff;
const decisionOf = (traced: number): number => (traced >> 16) & 0xff;
const isScoredAtOnce = (traced: number): boolean => traced >> 24 !== 0;

/** The fast path for a tabulated policy. It feeds `assembly/lockstep.ts` with rule tables and dice. */
export class Lockstep {
  private readonly wasm: Exports;
  private readonly buffer: ArrayBufferLike;
  private workspace = 0;
  private spares = 0;
  /** The games whose plans find no room among the stored ones, and that wait for the kernel's lanes to fill. */
  private unstored: { game: number; sheet: number; upperTotal: number }[] = [];
  /** By game: 1 if such a plan has been made for this turn. */
  private readonly hasSpare: Uint8Array;

  constructor(private readonly policy: Policy) {
    const memory = policy.shared.memory as WebAssembly.Memory;
    this.buffer = memory.buffer;
    const lockstep = { expect: this.expect.bind(this), planFor: this.planFor.bind(this) };
    this.wasm = instantiate(LOCKSTEP, { env: { memory }, lockstep });
    this.hasSpare = new Uint8Array(this.wasm.BATCH.value);
    this.writeTables();
  }

  /** Plays one seat of a range of games into `cards`, from `start` on, and into any `log`. */
  play(dealer: Dealer, { seat, first, count }: SeatDeals, cards: FinalCards, start = 0, log?: TurnLog): void {
    const { states } = this.policy;
    const { taken, end } = this.policy.shared;
    const free = taken.findIndex((_, index) => Atomics.compareExchange(taken, index, 0, 1) === 0);
    if (free < 0) throw new Error("More threads are playing than the policy has workspaces.");
    this.workspace = end + free * planLayout(states).workspace;
    this.spares = this.workspace + this.wasm.WORKSPACE.value;
    this.wasm.setHands(dealer.perTurn, dealer.perGame);
    const batch: number = this.wasm.BATCH.value;
    for (let offset = 0; offset < count; offset += batch) {
      const size = Math.min(batch, count - offset);
      dealer.deal(seat, first + offset, size, this.shorts("THROWS", size * dealer.perGame));
      this.wasm.play(this.workspace, size, states.tables.names.length, log !== undefined);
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
    const turnWords = this.wasm.TRACED_TURN.value / 4;
    const trace = new Int32Array(this.buffer, this.workspace + this.wasm.TRACE.value, MOST_BOXES * batch * turnWords);
    const { turnsPerGame, stepsPerTurn, cards, steps } = log;
    const { box, tables } = this.policy.endings;
    const { dice, rerolls, paysFirstRoll } = tables;
    for (let game = 0; game < size; game++) {
      for (let round = 0, turn = (offset + game) * turnsPerGame; round < turnsPerGame; round++, turn++) {
        const at = (round * batch + game) * turnWords + 1;
        const ending = decisionOf(trace[at + (paysFirstRoll ? rerolls + 1 : rerolls)]);
        if (ending === NO_ENDING) break;
        // As in `plannedMove`.
        let last = paysFirstRoll && isScoredAtOnce(trace[at + rerolls + 1]) ? 0 : rerolls;
        while (last > (paysFirstRoll ? 1 : 0) && decisionOf(trace[at + last - 1]) === KEEP_ALL) last--;
        cards[turn] = trace[at - 1];
        for (let step = 0; step <= last; step++) {
          const roll = rollOf(trace[at + step]);
          const move = step === last ? boxMove(box[ending]) : plannedKeep(dice, decisionOf(trace[at + step]), roll);
          steps[turn * stepsPerTurn + step] = packedStep(roll, move);
        }
      }
    }
  }

  private expect(game: number, sheet: number, upperTotal: number): void {
    if (this.policy.hasRoom) this.policy.expect(sheet, upperTotal);
    else if (this.unstored.push({ game, sheet, upperTotal }) === LANES) this.planUnstored();
  }

  private planFor(game: number, sheet: number, upperTotal: number): number {
    if (this.unstored.length > 0) this.planUnstored();
    const start = this.hasSpare[game] ? 0 : this.policy.start(sheet, upperTotal);
    if (start !== 0) return start;
    if (!this.hasSpare[game]) {
      this.unstored.push({ game, sheet, upperTotal });
      this.planUnstored();
    }
    this.hasSpare[game] = 0;
    return this.spares + game * this.policy.planBytes;
  }

  /** Such a plan lasts one turn, in the game's own place in the workspace. */
  private planUnstored(): void {
    const { policy, unstored } = this;
    const { lanePlans } = policy.planned(unstored);
    for (const [lane, { game }] of unstored.entries()) {
      policy.bytes.set(lanePlans[lane], this.spares + game * policy.planBytes);
      this.hasSpare[game] = 1;
    }
    this.unstored = [];
  }

  /** Every thread writes the same bytes, so they need no lock. */
  private writeTables(): void {
    const { wasm, buffer } = this;
    const { states, endings, bytes } = this.policy;
    const { dice } = states.tables;
    const { rows, blocks, starts } = planLayout(states);
    const ints = (table: Region): Int32Array => new Int32Array(buffer, wasm[table].value);
    wasm.setRules(...ruleNumbers(states.tables));
    wasm.setIndex(rows, blocks, starts, states.upperPart, states.shift);
    new Int32Array(buffer, blocks).set(states.blocks);
    new Int32Array(buffer, rows).set(states.rowStarts);
    ints("SLOTS").set(states.slots);
    ints("WAYS").set(dice.ways);
    ints("RECIPROCALS").set(dice.ways.map((ways) => Math.ceil(2 ** 31 / ways)));
    ints("FIRST_WAY").set(dice.firstWay);
    new Uint16Array(buffer, wasm.LARGE_KEEPS.value).set(largeKeeps(dice));
    bytes.set(new Uint8Array(dice.after.buffer), wasm.ROLL_AFTER.value);
    const { box, points, upperPoints, yahtzeeBonus } = endings;
    const effect = (ending: number): number[] => {
      if (ending === NO_ENDING) return [0, 0, 0, 0];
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
