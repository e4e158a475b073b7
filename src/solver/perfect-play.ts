/** Perfect play's figures, to set beside an agent's. */

import { range } from "../common/numbers.js";
import type { Steps } from "../common/steps.js";
import type { CardTally } from "../engine/card-tally.js";
import { WORKING_OUT } from "./outcome.js";
import { Reach } from "./reach.js";
import type { Solution } from "./solution.js";
import type { Solver } from "./solver.js";
import { sheetsByTurn } from "./states.js";
import { OPTIMAL } from "./strategy.js";

export interface PerfectPlay {
  mean: number;
  cards: CardTally;
}

/** Following every state takes seconds. Those less likely than this are pooled, which takes a fraction of the time. */
const LEAST_CHANCE = 1 / 4000;
/** States are pooled with others in which the upper bonus is about as likely, to within this many parts. */
const BONUS_BANDS = 12;

interface Reached {
  sheet: number;
  state: number;
  upperTotal: number;
}

/** The states that a turn starts from, with those that are much alike side by side. */
function inPoolingOrder(reach: Reach, { states, values }: Solution, sheets: number[]): Reached[] {
  const { rules } = states.tables;
  const bands = range(BONUS_BANDS + 1).map((): Reached[] => []);
  for (const sheet of sheets.filter((each) => states.tables.unfilled(each) !== 0).sort((a, b) => a - b)) {
    reach.each(sheet, (state, upperTotal) => {
      const bonusChance = (values[state] - values[states.first(sheet)]) / Math.max(1, rules.upperBonus);
      bands[Math.max(0, Math.round(bonusChance * BONUS_BANDS))].push({ sheet, state, upperTotal });
    });
  }
  return bands.flat();
}

/**
 * The mean is exact, and the card figures nearly so. Unlikely states pass their chance on to their neighbours, until one
 * has enough to be followed.
 */
export function* perfectPlay(solver: Solver): Steps<PerfectPlay> {
  yield* solver.prepare(OPTIMAL.solves ?? []);
  const reach = new Reach(solver.states(), solver.solution().planOf, solver.kernel64);
  const { reached, reachedPlain } = reach;
  for (const [turn, sheets] of sheetsByTurn(solver.tables).entries()) {
    let pooled = LEAST_CHANCE / 2;
    for (const { sheet, state, upperTotal } of inPoolingOrder(reach, solver.solution(), sheets)) {
      if (reached[state] < LEAST_CHANCE) {
        pooled += reached[state];
        if (pooled < LEAST_CHANCE) continue;
        pooled -= LEAST_CHANCE;
        reachedPlain[state] *= LEAST_CHANCE / reached[state];
        reached[state] = LEAST_CHANCE;
      }
      reach.leave(sheet, state, upperTotal);
    }
    yield { label: WORKING_OUT, done: turn / solver.tables.names.length };
  }
  return { mean: solver.solution().optimalMean, cards: reach.cards };
}
