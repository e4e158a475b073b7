// A turn played for a target. The lanes are needs in a row, of the one sheet that has the first record.
import { BY_CHANCE, BY_CHANCE_THEN_POINTS, BY_POINTS_IF_SURE, ENDINGS, firstEnding, valueEndings } from "./endings";
import { offeredIn } from "./lanes";
import { record, writePlans } from "./plans";
import { MEANS, meanOfTurn } from "./rerolls";
import { score } from "./scoring";
import { DECISIONS, FIRST_ROLL, PLAN, ROLLS, WIDE } from "./values";

/** The best chance for each need of one load, which `SLICE` in reaching/kernel.ts sets. */
export const CHANCES: usize = memory.data(128 * 4, 64);
const UNSURE_DECISIONS: usize = memory.data(PLAN * 16, 64);

/** Fills `CHANCES` for this many needs. */
export function solveTarget(needs: usize, rerolls: i32): void {
  const boxes = offeredIn(0);
  for (let shift: usize = 0; shift < needs * 4; shift += WIDE) {
    inline.always(valueEndings(boxes, shift, BY_CHANCE));
    score(0, boxes);
    meanOfTurn(rerolls);
    v128.store(shift, v128.load(MEANS), CHANCES);
    v128.store(shift, v128.load(MEANS, 16), CHANCES + 16);
  }
}

/** Whether any ending is sure in any lane. The first lanes need the fewest points. */
function someSure(boxes: u32): bool {
  let best = f32x4.splat(0);
  for (let rest = boxes; rest !== 0; rest &= rest - 1) {
    for (let ending = firstEnding(ctz(rest)), end = firstEnding(ctz(rest) + 1); ending < end; ending++) {
      best = f32x4.pmax(best, v128.load(ending * WIDE, ENDINGS));
    }
  }
  return v128.any_true(f32x4.ge(best, f32x4.splat(1)));
}

/** Where no move is sure, `record` has picked no ending and kept all five dice. The decisions made before stand there. */
function restoreUnsure(rerolls: usize): void {
  for (let roll: usize = 0; roll < <usize>ROLLS; roll++) {
    let unsure = i16x8.splat(-1);
    for (let rollsLeft: usize = 0; rollsLeft <= rerolls; rollsLeft++) {
      const at = (roll * 3 + rollsLeft) * 16;
      const pick = v128.load(at, DECISIONS);
      unsure = v128.and(unsure, i16x8.eq(pick, i16x8.splat(rollsLeft === 0 ? 0 : <i16>FIRST_ROLL)));
      v128.store(at, v128.bitselect(v128.load(at, UNSURE_DECISIONS), pick, unsure), DECISIONS);
    }
  }
}

/** Plans for the best chance, from the futures `shift` bytes on. Among moves that are all lost or all sure, expected points decide. */
export function planTarget(shift: usize, rerolls: usize): void {
  const boxes = offeredIn(0);
  valueEndings(boxes, shift, BY_CHANCE_THEN_POINTS);
  record(boxes, rerolls);
  if (someSure(boxes)) {
    memory.copy(UNSURE_DECISIONS, DECISIONS, PLAN * 16);
    valueEndings(boxes, shift, BY_POINTS_IF_SURE);
    record(boxes, rerolls);
    restoreUnsure(rerolls);
  }
  writePlans();
}
