// Works out one turn in eight lanes. A lane is any one state, or for a target one number of points still needed.
// It knows no rules. The kernels write its tables, most of whose entries are byte offsets.
import { dice, keeps, paysFirstRoll, rerolls } from "./dice";
import { BY_POINTS, valueEndings } from "./turn/endings";
import { gather, OWN_STATES } from "./turn/futures";
import { alikeOf, GROUP, offeredIn, recordOf } from "./turn/lanes";
import { record, writePlans } from "./turn/plans";
import { average, choose, MEANS, meanOfTurn } from "./turn/rerolls";
import { score, scoreFirstRoll } from "./turn/scoring";
import { VALUES, WIDE } from "./turn/values";

export { setRules } from "./dice";
export { ENDING_FUTURE, ENDING_GAIN, ENDINGS, FIRST_ENDING, FUTURES } from "./turn/endings";
export { FACES, FLAGS, INDEX, SLOTS, UPPER_BONUS } from "./turn/futures";
export { GROUPS, RECORDS } from "./turn/lanes";
export { PLANS } from "./turn/plans";
export { LARGER, MEANS, RUNS, SMALLER, WAYS } from "./turn/rerolls";
export { DENSE_BOXES, FIRST_ROLL_OF, FIVE_ALIKE_ENDINGS, ROLLS_OF } from "./turn/scoring";
export { CHANCES, clearTargets, planTarget, planTargets, solveTarget } from "./turn/targets";
export { VALUES } from "./turn/values";

/** Where the tables of no fixed size may start. */
export const FREE: usize = __heap_base;

/** Returns the boxes on offer. */
function valueGroup(group: usize, lanes: usize): u32 {
  const boxes = gather(group, lanes);
  inline.always(valueEndings(boxes, 0, BY_POINTS));
  return boxes;
}

/** The expectation of the whole turn, played best, in `MEANS`. */
export function solve(group: usize, lanes: usize): void {
  meanOfTurn(group, valueGroup(group, lanes));
}

/** Solves full groups in their order, and gives each expectation to its state in the table. A full card is left at 0. */
export function solveGroups(groups: usize): void {
  for (let group: usize = 0; group < groups * GROUP; group += GROUP) {
    solve(group, 8);
    for (let lane: usize = 0; lane < 8; lane++) {
      const mean = offeredIn(recordOf(group, lane)) === 0 ? <f32>0 : load<f32>(lane * 4, MEANS);
      const state = load<u32>(lane * 4, OWN_STATES);
      for (let alike: usize = 0; alike < alikeOf(group, lane); alike++) store<f32>(state + alike * 4, mean);
    }
  }
}

/**
 * Gives each keep's value with one roll left, then with two and so on, in rows of which `VALUES` is the last. Keeping a
 * whole roll is worth its best move with a roll fewer, so the last row, which has only those, goes one roll further.
 */
export function explain(lanes: usize): void {
  const boxes = valueGroup(0, lanes);
  score(0, boxes);
  for (let before = rerolls; before > 0; before--) {
    average();
    memory.copy(VALUES - before * keeps * WIDE, VALUES, keeps * WIDE);
    choose(dice);
  }
  if (paysFirstRoll) scoreFirstRoll(0, boxes);
}

/** Writes each lane's best decisions to `PLANS`. */
export function plan(lanes: usize): void {
  record(valueGroup(0, lanes));
  writePlans();
}
