/**
 * Judges many games at once, as `reviewGame` judges one. Turns are taken in order of their states, so the kernel explains
 * each group of eight states once, however many turns start there. That bounds its work at one solve.
 */
import { THROWS_PER_TURN } from "../engine/deal.js";
import { FIRST_ROLL } from "../engine/dice.js";
import { isKeep } from "../engine/moves.js";
import { NO_TURN, sheetOf, type TurnLog, upperTotalOf } from "../engine/turn-log.js";
import { LANES } from "./kernel.js";
import type { Solution } from "./solution.js";
import type { States } from "./states.js";
import type { TurnPlan } from "./turn-plan.js";

export interface Judged {
  /** By game. Sums of single-precision values are exact in double precision, so their order does not matter. */
  luck: Float64Array;
  /** By step of the log. The best move is set only where there is a loss. */
  losses: Float64Array;
  bests: Uint16Array;
}

/** The log's turns, and each one's state, ordered by state. */
function turnsByState({ cards }: TurnLog, states: States): { order: Int32Array; stateOf: Int32Array } {
  const stateOf = new Int32Array(cards.length);
  const starts = new Int32Array(states.count + 1);
  for (let turn = 0; turn < cards.length; turn++) {
    if (cards[turn] === NO_TURN) continue;
    stateOf[turn] = states.index(sheetOf(cards[turn]), upperTotalOf(cards[turn]));
    starts[stateOf[turn] + 1]++;
  }
  for (let state = 0; state < states.count; state++) starts[state + 1] += starts[state];
  const order = new Int32Array(starts[states.count]);
  for (let turn = 0; turn < cards.length; turn++) if (cards[turn] !== NO_TURN) order[starts[stateOf[turn]]++] = turn;
  return { order, stateOf };
}

function judgeTurn(plan: TurnPlan, log: TurnLog, turn: number, toCome: number, judged: Judged): void {
  let [beforeRoll, luck] = [toCome, 0];
  for (let step = turn * THROWS_PER_TURN, rollsLeft = log.tables.rerolls; ; step++, rollsLeft--) {
    const roll = log.rolls[step];
    const move = log.moves[step];
    const best = plan.value(FIRST_ROLL + roll, roll, rollsLeft + 1);
    luck += best - beforeRoll;
    beforeRoll = plan.value(move, roll, rollsLeft);
    if (beforeRoll < best) {
      judged.losses[step] = best - beforeRoll;
      judged.bests[step] = plan.moveWorth(best, roll, rollsLeft);
    }
    if (!isKeep(move)) break;
  }
  judged.luck[(turn / log.turnsPerGame) | 0] += luck;
}

export function judgeTurns(solution: Solution, log: TurnLog): Judged {
  const { states, values } = solution;
  const steps = log.moves.length;
  const judged = { luck: new Float64Array(log.games), losses: new Float64Array(steps), bests: new Uint16Array(steps) };
  const { order, stateOf } = turnsByState(log, states);
  for (let at = 0; at < order.length; ) {
    const sheet = sheetOf(log.cards[order[at]]);
    const first = states.first(sheet);
    const slot = stateOf[order[at]] - first;
    const group = first + slot - (slot % LANES);
    const end = Math.min(group + LANES, first + states.upperTotals(sheet).length);
    const plan = solution.explainGroup(sheet, group - first);
    for (; at < order.length && stateOf[order[at]] < end; at++) {
      plan.lane = stateOf[order[at]] - group;
      judgeTurn(plan, log, order[at], values[stateOf[order[at]]], judged);
    }
  }
  return judged;
}
