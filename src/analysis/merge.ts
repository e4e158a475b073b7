/** Joins the results of an entry's tasks into one, as if a single task had played all their deals. */

import { sum } from "../common/numbers.js";
import type { CardColumns } from "../engine/final-cards.js";
import { addLeakTally } from "./leaks/tally.js";
import type { Side, TaskResult } from "./played.js";
import { addTotals } from "./tally.js";

type Column = ArrayLike<number>;

/** Each column has `runs` runs of equal length, which are joined run by run. */
function joined<Joined extends Uint8Array | Uint16Array | Int32Array>(
  Type: new (length: number) => Joined,
  columns: Column[],
  runs = 1,
): Joined {
  const all = new Type(sum(columns.map(({ length }) => length)));
  let at = 0;
  for (let run = 0; run < runs; run++) {
    for (const column of columns) {
      const length = column.length / runs;
      for (let from = run * length; from < (run + 1) * length; from++) all[at++] = column[from];
    }
  }
  return all;
}

function joinedCards(parts: CardColumns[], seats: number): CardColumns {
  const columns = (name: keyof CardColumns): Column[] => parts.map((part) => part[name]);
  return {
    points: joined(Uint8Array, columns("points"), seats),
    upperTotals: joined(Uint8Array, columns("upperTotals"), seats),
    yahtzeeBonuses: joined(Uint16Array, columns("yahtzeeBonuses"), seats),
    totals: joined(Uint16Array, columns("totals"), seats),
  };
}

function joinedSide(parts: Side[], seats: number): Side {
  const [side, ...rest] = parts;
  const reviews = parts.flatMap(({ review }) => review ?? []);
  for (const more of rest) addTotals(side, more);
  for (const { leaks } of reviews.slice(1)) addLeakTally(reviews[0].leaks, leaks);
  return {
    ...side,
    scores: joined(
      Uint16Array,
      parts.map(({ scores }) => scores),
      seats,
    ),
    review: side.review && {
      ...side.review,
      luck: joined(
        Int32Array,
        reviews.map(({ luck }) => luck),
        seats,
      ),
    },
    moveRows: side.moveRows && parts.flatMap(({ moveRows = [] }) => moveRows),
    finalCards:
      side.finalCards &&
      joinedCards(
        parts.flatMap(({ finalCards }) => finalCards ?? []),
        seats,
      ),
  };
}

/** `parts` are in order of their deals. The first fault stands for the whole. */
export function mergeResults(parts: TaskResult[], rotations: number): TaskResult {
  const faulted = parts.find((part) => "fault" in part);
  if (faulted || parts.length === 1) return faulted ?? parts[0];
  const played = parts.filter((part) => "sides" in part);
  return {
    sides: played[0].sides.map((_, place) =>
      joinedSide(
        played.map(({ sides }) => sides[place]),
        rotations,
      ),
    ),
    seconds: sum(played.map(({ seconds }) => seconds)),
  };
}
