// Works out one turn in eight lanes. A lane is any one state, or for a target one number of points still needed.
// It knows no rules. The kernels write its tables, most of whose entries are byte offsets.
import { BY_POINTS, valueEndings } from "./turn/endings";
import { gather, OWN_STATES } from "./turn/futures";
import { alikeOf, GROUP, offeredIn, recordOf } from "./turn/lanes";
import { record, writePlans } from "./turn/plans";
import { average, choose, MEANS, meanOfTurn } from "./turn/rerolls";
import { score } from "./turn/scoring";
import { EXPLAINED, KEEPS, VALUES, WIDE } from "./turn/values";

export { ENDING_FUTURE, ENDING_GAIN, ENDINGS, FIRST_ENDING, FUTURES } from "./turn/endings";
export { FACES, FLAGS, INDEX, SLOTS, UPPER_BONUS } from "./turn/futures";
export { GROUPS, RECORDS } from "./turn/lanes";
export { PLANS } from "./turn/plans";
export { LARGER, MEANS, RUNS, SMALLER, WAYS } from "./turn/rerolls";
export { DENSE_BOXES, FIRST_ROLL_OF, FIVE_ALIKE_ENDINGS, ROLLS_OF } from "./turn/scoring";
export { CHANCES, planTarget, solveTarget } from "./turn/targets";
export { EXPLAINED } from "./turn/values";

/** Where the tables of no fixed size may start. */
export const FREE: usize = __heap_base;

/** Returns the boxes on offer. */
function valueGroup(group: usize, lanes: usize): u32 {
  const boxes = gather(group, lanes);
  inline.always(valueEndings(boxes, 0, BY_POINTS));
  return boxes;
}

/** The expectation of the whole turn, played best, in `MEANS`. */
export function solve(group: usize, lanes: usize, rerolls: i32): void {
  score(group, valueGroup(group, lanes));
  meanOfTurn(rerolls);
}

/** Solves full groups in their order, and gives each expectation to its state in the table. A full card is left at 0. */
export function solveGroups(groups: usize, rerolls: i32): void {
  for (let group: usize = 0; group < groups * GROUP; group += GROUP) {
    solve(group, 8, rerolls);
    for (let lane: usize = 0; lane < 8; lane++) {
      const mean = offeredIn(recordOf(group, lane)) === 0 ? <f32>0 : load<f32>(lane * 4, MEANS);
      const state = load<u32>(lane * 4, OWN_STATES);
      for (let alike: usize = 0; alike < alikeOf(group, lane); alike++) store<f32>(state + alike * 4, mean);
    }
  }
}

/** Fills `EXPLAINED`. Keeping a whole roll is worth its best move with a roll fewer, so it goes one roll further. */
export function explain(lanes: usize, rerolls: usize): void {
  score(0, valueGroup(0, lanes));
  for (let reroll: usize = 0; reroll < rerolls; reroll++) {
    average();
    memory.copy(EXPLAINED + reroll * KEEPS * WIDE, VALUES, KEEPS * WIDE);
    choose(5);
  }
  if (rerolls < 2) memory.copy(EXPLAINED + rerolls * KEEPS * WIDE, VALUES, KEEPS * WIDE);
}

/** Writes each lane's best decisions to `PLANS`. */
export function plan(lanes: usize, rerolls: usize): void {
  record(valueGroup(0, lanes), rerolls);
  writePlans();
}
