/** The name of a table, as plain data that can cross threads. `recipes.ts` says how each kind is made. */

import type { CardState } from "../engine/scorecard.js";
import type { Goal } from "./reaching/layout.js";

export type TableKind =
  | "solution"
  | "distributions"
  | "whole distributions"
  | "bonus chances"
  | "optimal outcome"
  | "targets"
  | "target outcome"
  | "endgame";

/** What some kinds of table are laid out for. */
export interface Details {
  goal: Goal;
  /** The target of a `target outcome`. */
  score: number;
  /** The card that an `optimal outcome` starts from, or the two of an `endgame`, the mover's first. */
  cards: CardState[];
}

/** A table to fill, for a sheet and all that it can lead to. */
export interface Solve<Kind extends TableKind = TableKind> extends Partial<Details> {
  kind: Kind;
  from: number;
}

/** A table's numbers: typed arrays and plain fields, which threads can share and a file can hold. */
export interface TableMemory {
  passState: Int32Array;
}

/** Under one rule set, equal keys mean equal tables. */
export const tableKey = ({ kind, goal, score, cards }: Solve): string =>
  goal?.key ?? (score === undefined && !cards ? kind : `${kind} ${JSON.stringify(score ?? cards)}`);
