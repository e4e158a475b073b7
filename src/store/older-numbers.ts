/** Up to version 3, runs numbered their moves, sheets and kinds of move for five dice and 16 boxes. */

import { MOVE_KINDS, POINTS_IN } from "../analysis/leaks/move-kinds.js";
import { packDecision } from "../analysis/leaks/samples.js";
import type { LeakTally } from "../analysis/leaks/tally.js";
import { range } from "../common/numbers.js";
import type { CardColumns } from "../engine/final-cards.js";
import { boxMove } from "../engine/moves.js";
import type { RuleTables } from "../engine/rule-tables.js";
import { MOST_BOXES } from "../engine/rules.js";

const BOXES = 16;
const KEEPS = 462;
const KINDS = POINTS_IN + 2 * BOXES;
const SCORED = 1 << BOXES;

export const updatedMove = (move: number): number => (move < KEEPS ? move : boxMove(move - KEEPS));
const updatedKind = (kind: number): number => (kind < POINTS_IN + BOXES ? kind : kind + MOST_BOXES - BOXES);

const piecesOf = (numbers: ArrayLike<number>, size: number): number[][] =>
  range(numbers.length / size).map((piece) => range(size).map((at) => numbers[piece * size + at]));

const byNewMixUp = <Old, New>(record: Record<number, Old>, update: (old: Old) => New): Record<number, New> =>
  Object.fromEntries(
    Object.entries(record).map(([key, old]) => [
      updatedKind(Math.floor(Number(key) / KINDS)) * MOVE_KINDS + updatedKind(Number(key) % KINDS),
      update(old),
    ]),
  );

export function updateNumbers({ scoredFlag }: RuleTables, leaks: LeakTally): void {
  const sheetOf = (old: number): number => (old & SCORED ? (old ^ SCORED) | scoredFlag : old);
  const decision = ([card, rest]: number[], extra: (old: number) => number): number[] =>
    packDecision(sheetOf(card), rest & 255, (rest >> 8) & 3, updatedMove((rest >> 10) & 511), extra(rest >> 19));
  for (const each of leaks.worst)
    Object.assign(each, { sheet: sheetOf(each.sheet), move: updatedMove(each.move), best: updatedMove(each.best) });
  // A review of 0.1.0 has none of the rest, and starts again.
  if (!leaks.byMixUp) return;
  leaks.byMixUp = byNewMixUp(leaks.byMixUp, (cost) => cost);
  leaks.samples = byNewMixUp(leaks.samples, (packed) =>
    piecesOf(packed, 8).flatMap((sample) => [...decision(sample, updatedMove), ...sample.slice(2), 0]),
  );
  leaks.early = piecesOf(leaks.early, 2).flatMap((packed) => decision(packed, (missed) => updatedKind(missed - 1) + 1));
}

export const updatedCards = (cards: CardColumns): CardColumns => ({
  ...cards,
  points: piecesOf(cards.points, BOXES).flatMap((points) => range(MOST_BOXES).map((box) => points[box] ?? 0)),
});
