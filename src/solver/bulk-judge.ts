/**
 * Judges many games at once, as `judgeGame` judges one. Turns are taken in order of their states, so the kernel explains
 * each state once, however many turns start there. That bounds its work at one solve.
 */

import { isKeep } from "../engine/moves.js";
import { moveIn, NO_TURN, rollIn, sheetOf, type TurnLog, upperTotalOf } from "../engine/turn-log.js";
import { inLanes, type SortedCards } from "./in-lanes.js";
import type { Solution } from "./solution.js";
import type { States } from "./states.js";
import type { TurnPlan } from "./turn-plan.js";

export interface Judged {
  /** By game. Sums of single-precision values are exact in double precision, so their order does not matter. */
  luck: Float64Array;
  /** By step, as in the log. The best move is set only where there is a loss. */
  losses: Float64Array;
  bests: Uint16Array;
  /** Only in full: the luck of each roll. The best move is then set everywhere. */
  lucks?: Float64Array;
}

// The fields of a sorted turn. Its steps follow them.
const STATE = 0;
const TURN = 1;
const STEPS = 2;
/** A sort has at most this many piles, and not many more than it has turns. More states than that take two passes. */
const PILE_BITS = 20;

/** Where each pile starts, if each turn takes so many places. A turn's pile is its key plus one, and pile 0 takes none. */
function pileStarts(keys: Int32Array, piles: number, places: number): Int32Array {
  const starts = new Int32Array(piles + 1);
  for (let turn = 0; turn < keys.length; turn++) starts[keys[turn] + 1] += places;
  starts[0] = 0;
  for (let pile = 0; pile < piles; pile++) starts[pile + 1] += starts[pile];
  return starts;
}

/** The turns in order of the lowest bits of their states. */
function byLowBits(stateOf: Int32Array, bits: number): Int32Array {
  const keys = stateOf.map((state) => state & ((1 << bits) - 1));
  const starts = pileStarts(keys, 1 << bits, 1);
  const order = new Int32Array(keys.length);
  for (let turn = 0; turn < keys.length; turn++) order[starts[keys[turn]]++] = turn;
  return order;
}

/** The log's turns in order of their states. Each takes its steps along, so that judging them reads memory in order. */
function turnsByState({ cards, steps, stepsPerTurn }: TurnLog, states: States): Int32Array {
  const stateOf = cards.map((card) => (card === NO_TURN ? -1 : states.index(sheetOf(card), upperTotalOf(card))));
  const bits = Math.ceil(Math.log2(states.count));
  const pileBits = Math.min(PILE_BITS, Math.max(Math.ceil(bits / 2), Math.ceil(Math.log2(cards.length + 1)) + 3));
  const lowBits = Math.max(0, bits - pileBits);
  const order = lowBits > 0 ? byLowBits(stateOf, lowBits) : undefined;
  const piles = (states.count >> lowBits) + 1;
  const fields = STEPS + stepsPerTurn;
  const starts = pileStarts(order ? stateOf.map((state) => state >> lowBits) : stateOf, piles, fields);
  const sorted = new Int32Array(starts[piles]);
  for (let place = 0; place < cards.length; place++) {
    const turn = order ? order[place] : place;
    const state = stateOf[turn];
    if (state < 0) continue;
    const at = starts[state >> lowBits];
    starts[state >> lowBits] += fields;
    sorted[at + STATE] = state;
    sorted[at + TURN] = turn;
    for (let step = 0; step < stepsPerTurn; step++) sorted[at + STEPS + step] = steps[turn * stepsPerTurn + step];
  }
  return sorted;
}

/** Returns the turn's luck. `toCome` is the value of its state. */
function judgeTurn(
  plan: TurnPlan,
  sorted: Int32Array,
  at: number,
  toCome: number,
  rerolls: number,
  judged: Judged,
): number {
  let beforeRoll = toCome;
  let luck = 0;
  for (let step = 0; ; step++) {
    const roll = rollIn(sorted[at + STEPS + step]);
    const move = moveIn(sorted[at + STEPS + step]);
    const cell = sorted[at + TURN] * (rerolls + 1) + step;
    const best = plan.bestValue(roll, rerolls - step);
    luck += best - beforeRoll;
    if (judged.lucks) {
      // Of equal moves the one made is the best, but to keep all the dice is no better than to score them.
      judged.lucks[cell] = best - beforeRoll;
      judged.bests[cell] = plan.keepsAll(move) ? plan.moveWorth(best, roll, rerolls - step) : move;
    }
    beforeRoll = plan.value(move, roll, rerolls - step);
    if (beforeRoll < best) {
      judged.losses[cell] = best - beforeRoll;
      judged.bests[cell] = plan.moveWorth(best, roll, rerolls - step);
    }
    if (!isKeep(move)) return luck;
  }
}

export function judgeTurns(solution: Solution, log: TurnLog, inFull = false): Judged {
  const { states, values } = solution;
  const steps = log.steps.length;
  const fields = STEPS + log.stepsPerTurn;
  const judged = {
    luck: new Float64Array(log.games),
    losses: new Float64Array(steps),
    bests: new Uint16Array(steps),
    lucks: inFull ? new Float64Array(steps) : undefined,
  };
  const sorted = turnsByState(log, states);
  const turns: SortedCards = {
    count: sorted.length / fields,
    stateAt: (place) => sorted[place * fields + STATE],
    cardAt(place) {
      const card = log.cards[sorted[place * fields + TURN]];
      return { sheet: sheetOf(card), upperTotal: upperTotalOf(card) };
    },
  };
  const kernel = solution.kernel();
  const explain = (): ((lane: number) => TurnPlan) => kernel.explain();
  inLanes(kernel, solution, turns, explain, (planOf, lane, from, to) => {
    const plan = planOf(lane);
    for (let at = from * fields; at < to * fields; at += fields) {
      const luck = judgeTurn(plan, sorted, at, values[sorted[at + STATE]], log.tables.rerolls, judged);
      judged.luck[(sorted[at + TURN] / log.turnsPerGame) | 0] += luck;
    }
  });
  return judged;
}
