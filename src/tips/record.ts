/** The record of a search for tips: what `tips --json` prints. */

import type { Origin } from "../analysis/origin.js";
import type { Spot } from "../analysis/vocabulary/terms.js";
import type { Action } from "../engine/agent.js";
import type { Category } from "../engine/boxes.js";
import { actionOf, pointsOf } from "../engine/moves.js";
import { boxesIn, tablesFor } from "../engine/rule-tables.js";
import type { Failure } from "../job/fault.js";
import type { Interval } from "../stats/estimate.js";
import type { Study } from "./study.js";
import type { Tip } from "./tip.js";

/** A position in which a tip changes the move. The points are those written in a box, and null for a keep. */
export interface TipExample {
  dice: number[];
  rollsLeft: number;
  open: Category[];
  upperTotal: number;
  action: Action;
  points: number | null;
  /** The agent's own move, or else that of a tip that this one goes ahead of. */
  instead: Action;
  insteadPoints: number | null;
}

export interface ProvedTip {
  text: string;
  /** From 1: the order in which a player tries the tips. */
  place: number;
  /** What it adds to the tips before it, in points a game, and the luck-free mean with it and them. */
  gain: number;
  ci95: Interval;
  mean: number;
  example: TipExample | null;
}

export interface TipsRecord extends Origin {
  kind: "tips";
  version: 1;
  seed: string;
  /** The fresh games on which each tip was tested. They are the first of the seed. */
  games: number;
  seconds: number;
  /** What the tips go ahead of: an agent's name, or null for a sheet. It has no mean if it failed. */
  start: { name: string | null; mean: number | null };
  /** In the order in which to adopt them. */
  tips: ProvedTip[];
  /** For a sheet: what to keep where no tip applies, and where to score. */
  fallbacks: string[];
  /** For a sheet: each box's par, and how many times the difference from it counts in an upper box. */
  pars?: Record<string, number>;
  upperWeight?: number;
  /** The terms in the tips, and how ties are settled. */
  notes: string[];
  /** The bot that follows them, as `--agent` takes it. */
  agent: string | null;
  /** The command to run next, and why. */
  next: { purpose: string; command: string } | null;
  warnings: string[];
  failure?: Failure;
}

/** The decisions where the tip makes the best move and the list `others` does not, the smallest gain first. */
function showing(study: Study, tips: readonly Tip[], tip: Tip, others: readonly Tip[]): number[] {
  const { places } = study.follow(tips);
  const { losses } = study.follow(others);
  const rows = [...study.rowsOf(tip)].filter((row) => tips[places[row]] === tip && study.losses[tip.move][row] === 0);
  return rows.filter((row) => losses[row] > 0).sort((a, b) => losses[a] - losses[b]);
}

/** Of the decisions where the tip gains about as much as usual, the one whose card is quickest to describe. */
export function exampleOf(study: Study, tips: readonly Tip[], tip: Tip): TipExample | null {
  const { vocabulary } = study;
  const tables = tablesFor(vocabulary.rules);
  const others = [[], tips.filter((each) => each !== tip)].find((list) => showing(study, tips, tip, list).length > 0);
  if (!others) return null;
  const rows = showing(study, tips, tip, others);
  const openIn = ({ sheet }: Spot): number[] => boxesIn(tables.unfilled(sheet));
  const length = (spot: Spot): number => Math.min(openIn(spot).length, tables.names.length - openIn(spot).length);
  const spot = rows
    .slice(rows.length >> 2, Math.ceil(0.75 * rows.length))
    .map((row) => study.decision(row))
    .reduce((a, b) => (length(b) < length(a) ? b : a));
  const [move, instead] = [tips, others].map((list) => vocabulary.follow(list, spot) ?? spot.move);
  return {
    dice: [...tables.dice.faces[spot.roll]],
    rollsLeft: spot.rollsLeft,
    open: openIn(spot).map((box) => tables.names[box]),
    upperTotal: spot.upperTotal,
    action: actionOf(tables, move),
    points: pointsOf(tables, spot, move),
    instead: actionOf(tables, instead),
    insteadPoints: pointsOf(tables, spot, instead),
  };
}
