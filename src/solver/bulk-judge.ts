/**
 * Judges many games at once, as `judgeGame` judges one. Turns are taken in order of their states, so the kernel explains
 * each state once, however many turns start there. That bounds its work at one solve.
 */

import { FIRST_ROLL } from "../engine/dice.js";
import { isKeep } from "../engine/moves.js";
import { moveAt, NO_TURN, rollAt, sheetOf, type TurnLog, upperTotalOf } from "../engine/turn-log.js";
import { inLanes, type SortedCards } from "./in-lanes.js";
import type { Solution } from "./solution.js";
import type { States } from "./states.js";
import type { TurnPlan } from "./turn-plan.js";

export interface Judged {
  /** By game. Sums of single-precision values are exact in double precision, so their order does not matter. */
  luck: Float64Array;
  /** By `turn * 3 + step`. The best move is set only where there is a loss. */
  losses: Float64Array;
  bests: Uint16Array;
  /** Only in full: the luck of each roll. The best move is then set everywhere. */
  lucks?: Float64Array;
}

// The fields of a sorted turn.
const STATE = 0;
const TURN = 1;
const ROLLS = 2;
const MOVES = 3;
const FIELDS = 4;

/** The log's turns in order of their states. Each takes its steps along, so that judging them reads memory in order. */
function turnsByState({ cards, rolls, moves }: TurnLog, states: States): Int32Array {
  const stateOf = cards.map((card) => (card === NO_TURN ? -1 : states.index(sheetOf(card), upperTotalOf(card))));
  const starts = new Int32Array(states.count + 1);
  for (let turn = 0; turn < cards.length; turn++) starts[stateOf[turn] + 1] += FIELDS;
  starts[0] = 0;
  for (let state = 0; state < states.count; state++) starts[state + 1] += starts[state];
  const sorted = new Int32Array(starts[states.count]);
  for (let turn = 0; turn < cards.length; turn++) {
    const state = stateOf[turn];
    if (state < 0) continue;
    const at = starts[state];
    starts[state] += FIELDS;
    sorted[at + STATE] = state;
    sorted[at + TURN] = turn;
    sorted[at + ROLLS] = rolls[turn];
    sorted[at + MOVES] = moves[turn];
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
    const roll = rollAt(sorted[at + ROLLS], step);
    const move = moveAt(sorted[at + MOVES], step);
    const best = plan.bestValue(roll, rerolls - step);
    luck += best - beforeRoll;
    if (judged.lucks) {
      // Of equal moves the one made is the best, but to keep all five is no better than to score them.
      const keepsAll = move === FIRST_ROLL + roll;
      judged.lucks[sorted[at + TURN] * 3 + step] = best - beforeRoll;
      judged.bests[sorted[at + TURN] * 3 + step] = keepsAll ? plan.moveWorth(best, roll, rerolls - step) : move;
    }
    beforeRoll = plan.value(move, roll, rerolls - step);
    if (beforeRoll < best) {
      judged.losses[sorted[at + TURN] * 3 + step] = best - beforeRoll;
      judged.bests[sorted[at + TURN] * 3 + step] = plan.moveWorth(best, roll, rerolls - step);
    }
    if (!isKeep(move)) return luck;
  }
}

export function judgeTurns(solution: Solution, log: TurnLog, inFull = false): Judged {
  const { states, values } = solution;
  const steps = log.cards.length * 3;
  const judged = {
    luck: new Float64Array(log.games),
    losses: new Float64Array(steps),
    bests: new Uint16Array(steps),
    lucks: inFull ? new Float64Array(steps) : undefined,
  };
  const sorted = turnsByState(log, states);
  const turns: SortedCards = {
    count: sorted.length / FIELDS,
    stateAt: (place) => sorted[place * FIELDS + STATE],
    cardAt(place) {
      const card = log.cards[sorted[place * FIELDS + TURN]];
      return { sheet: sheetOf(card), upperTotal: upperTotalOf(card) };
    },
  };
  const kernel = solution.kernel();
  const explain = (): ((lane: number) => TurnPlan) => kernel.explain();
  inLanes(kernel, solution, turns, explain, (planOf, lane, from, to) => {
    const plan = planOf(lane);
    for (let at = from * FIELDS; at < to * FIELDS; at += FIELDS) {
      const luck = judgeTurn(plan, sorted, at, values[sorted[at + STATE]], log.tables.rerolls, judged);
      judged.luck[(sorted[at + TURN] / log.turnsPerGame) | 0] += luck;
    }
  });
  return judged;
}
