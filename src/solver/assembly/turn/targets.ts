// A turn played for a target. The lanes are needs in a row of the sheet that has the first record, or else any cards.
import { KEEP_ALL, MOST_PLAN, planBytes, planRow, rerolls, rolls } from "../dice";
import {
  BY_CHANCE,
  BY_CHANCE_THEN_POINTS,
  BY_LANE,
  BY_POINTS_IF_SURE,
  ENDINGS,
  FUTURES,
  firstEnding,
  LANE_POINTS,
  valueEndings,
} from "./endings";
import { offeredIn, recordOf } from "./lanes";
import { record, writePlans } from "./plans";
import { MEANS, meanOfTurn } from "./rerolls";
import { DECISIONS, nothing, WIDE } from "./values";

/** The best chance for each need of one load, which `SLICE` in reaching/kernel.ts sets. */
export const CHANCES: usize = memory.data(128 * 4, 64);
const UNSURE_DECISIONS: usize = memory.data(MOST_PLAN * 16, 64);

/** Fills `CHANCES` for this many needs. */
export function solveTarget(needs: usize): void {
  const boxes = offeredIn(0);
  for (let shift: usize = 0; shift < needs * 4; shift += WIDE) {
    inline.always(valueEndings(boxes, shift, BY_CHANCE));
    meanOfTurn(0, boxes);
    v128.store(shift, v128.load(MEANS), CHANCES);
    v128.store(shift, v128.load(MEANS, 16), CHANCES + 16);
  }
}

/** Whether any ending is sure in any lane. */
function someSure(boxes: u32): bool {
  let best = f32x4.splat(0);
  for (let rest = boxes; rest !== 0; rest &= rest - 1) {
    for (let ending = firstEnding(ctz(rest)), end = firstEnding(ctz(rest) + 1); ending < end; ending++) {
      best = f32x4.pmax(best, f32x4.pmax(v128.load(ending * WIDE, ENDINGS), v128.load(ending * WIDE, ENDINGS + 16)));
    }
  }
  return v128.any_true(f32x4.ge(best, f32x4.splat(1)));
}

/** Where no move is sure, `record` has picked no ending and kept all the dice. The decisions made before stand there. */
function restoreUnsure(): void {
  for (let roll: usize = 0; roll < rolls; roll++) {
    let unsure = i16x8.splat(-1);
    for (let row: usize = 0, at = roll * 16; at < planBytes * 16; row++, at += planRow * 16) {
      const pick = v128.load(at, DECISIONS);
      unsure = v128.and(unsure, i16x8.eq(pick, i16x8.splat(row === 0 || row > rerolls ? 0 : <i16>KEEP_ALL)));
      v128.store(at, v128.bitselect(v128.load(at, UNSURE_DECISIONS), pick, unsure), DECISIONS);
    }
  }
}

/** Plans for the best chance, from the futures `shift` bytes on. Among moves that are all lost or all sure, expected points decide. */
function planFrom(boxes: u32, shift: usize): void {
  valueEndings(boxes, shift, BY_CHANCE_THEN_POINTS);
  record(boxes);
  if (someSure(boxes)) {
    memory.copy(UNSURE_DECISIONS, DECISIONS, planBytes * 16);
    valueEndings(boxes, shift, BY_POINTS_IF_SURE);
    record(boxes);
    restoreUnsure();
  }
  writePlans();
}

export function planTarget(shift: usize): void {
  planFrom(offeredIn(0), shift);
}

/** Takes every ending from every lane, before each is given those of its own card. */
export function clearTargets(): void {
  for (let at: usize = 0; at < 2 * LANE_POINTS; at += 16) v128.store(at, nothing(), FUTURES);
}

export function planTargets(lanes: usize): void {
  let boxes: u32 = 0;
  for (let lane: usize = 0; lane < lanes; lane++) boxes |= offeredIn(recordOf(0, lane));
  planFrom(boxes, BY_LANE);
}
