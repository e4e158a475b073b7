/** Perfect play's figures, to set beside an agent's. */
import type { CardTally } from "../engine/card-tally.js";
import { Reach } from "./reach.js";
import type { Solver } from "./solver.js";
import { sheetsByTurn } from "./states.js";
import { OPTIMAL } from "./strategy.js";

export interface PerfectPlay {
  mean: number;
  cards: CardTally;
}

/** Following every state takes seconds. Those less likely than this are pooled, which takes a tenth of the time. */
const LEAST_CHANCE = 1 / 1500;

/**
 * The mean is exact, and the card figures nearly so. Unlikely states pass their chance on to their neighbours, which are
 * much like them, until one has enough to be followed.
 */
export async function perfectPlay(solver: Solver, pause: () => Promise<void>): Promise<PerfectPlay> {
  const reach = new Reach(solver.states(), solver.policy(OPTIMAL), solver.kernel64);
  const { reached, reachedPlain } = reach;
  for (const sheets of sheetsByTurn(solver.tables)) {
    let pooled = LEAST_CHANCE / 2;
    for (const sheet of sheets.filter((each) => solver.tables.unfilled(each) !== 0).sort((a, b) => a - b)) {
      reach.each(sheet, (state, upperTotal) => {
        if (reached[state] < LEAST_CHANCE) {
          pooled += reached[state];
          if (pooled < LEAST_CHANCE) return;
          pooled -= LEAST_CHANCE;
          reachedPlain[state] *= LEAST_CHANCE / reached[state];
          reached[state] = LEAST_CHANCE;
        }
        reach.leave(sheet, state, upperTotal);
      });
    }
    await pause();
  }
  return { mean: solver.solution().optimalMean, cards: reach.cards };
}
