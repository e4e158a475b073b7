/** Changes one filled box. The game's steps are taken again around it, so all that follows meets the corrected card. */

import { IllegalMoveError } from "../common/errors.js";
import type { Category } from "../engine/boxes.js";
import { titleOf } from "../notation/box-names.js";
import { GameRecord, type Step, type Taken } from "./game-record.js";
import { bonusTurnPoints, mayEarnBonus } from "./score-pad.js";

export interface Correction {
  seat: number;
  box: string;
  /** The box that it should have been, which may be the same. */
  to: string;
  points: number;
  /** Whether the turn earned a Yahtzee bonus. Left out, that stays as it was, if it can. */
  yahtzeeBonus?: boolean;
}

/** Why a seat's boxes cannot be corrected, if they cannot. */
export function whyFixed({ setup, seats }: GameRecord, seat: number): string | undefined {
  if (!setup.realDice) return "These dice are dealt, so every entry is right. To take a move back, use undo.";
  const { name, bot } = seats[seat - 1];
  return bot === undefined ? undefined : `${name} is a bot, and its moves stand.`;
}

/** The steps of the turn that filled a box. */
function turnOfBox({ steps, seats }: GameRecord, seat: number, box: string): Taken[] {
  const { round } = steps.find((each) => each.seat === seat && each.written?.box === box) ?? {};
  if (!round) throw new IllegalMoveError(`${seats[seat - 1].name} has nothing in ${titleOf(box)} to correct.`);
  return steps.filter((each) => each.seat === seat && each.round === round);
}

/** What the dice of the turn that filled a box would have paid in another, if they are known and may go there. */
export function pointsByDice(record: GameRecord, { seat, box, to }: Omit<Correction, "points">): number | undefined {
  const { tables } = record.game;
  const [{ round }] = turnOfBox(record, seat, box);
  const last = record.played.findLast((move) => move.seat === seat && move.round === round);
  const target = tables.boxNamed.get(to) ?? -1;
  if (!last || !tables.listed(tables.legal(last.card.sheet, last.roll)).includes(target)) return undefined;
  return tables.points(last.card.sheet, last.roll, last.rollsLeft, target);
}

/** Whether the turn that filled a box earned a Yahtzee bonus; undefined if it could not have. */
export function earnedBonus(record: GameRecord, seat: number, box: string): boolean | undefined {
  const turn = turnOfBox(record, seat, box);
  const before = record.steps.findLast((each) => each.seat === seat && each.round > 0 && each.round < turn[0].round);
  if (!before || !mayEarnBonus({ ...before.card, tables: record.game.tables })) return undefined;
  return turn.some(({ written }) => written?.yahtzeeBonus);
}

/** A turn keeps its dice if they fit the new entry, and its Yahtzee bonus if five alike do. */
function rewritten(before: GameRecord, turn: Taken[], correction: Correction): Step[] {
  const { seat, box, to, points, yahtzeeBonus } = correction;
  const { tables } = before.game;
  const earned = Boolean(earnedBonus(before, seat, box));
  if (pointsByDice(before, correction) === points && (yahtzeeBonus ?? earned) === earned)
    return [...turn.slice(0, -1).map(({ step }) => step), { score: to as Category }];
  const fits = bonusTurnPoints(tables, tables.boxNamed.get(to) ?? 0).includes(points);
  if (yahtzeeBonus && !fits)
    throw new IllegalMoveError(
      `Five alike cannot make ${points} in ${titleOf(to)}, so that turn has no Yahtzee bonus.`,
    );
  return [...((yahtzeeBonus ?? earned) && fits ? [{ yahtzeeBonus: true as const }] : []), { write: to, points }];
}

function retake(after: GameRecord, { step, seat, round, written }: Taken): void {
  if (round > 0) after.passTo(seat);
  const points = after.apply(step)?.points;
  if (points !== written?.points) throw new IllegalMoveError(`Its dice would pay ${points} there.`);
}

function impossible({ steps, seats }: GameRecord, { seat, round }: Taken, { message }: Error): IllegalMoveError {
  if (round === 0)
    return new IllegalMoveError(
      `That would end the game before ${seats[seat - 1].name} came or left. Undo that first.`,
    );
  const entry = steps.find((each) => each.seat === seat && each.round === round && each.written?.box)?.written;
  const turn = `${seats[seat - 1].name}'s turn ${round}`;
  return new IllegalMoveError(
    entry?.box
      ? `That would make ${turn} impossible, which put ${entry.points} in ${titleOf(entry.box)}. ${message} Correct that entry first, or just the points in each box.`
      : `That would make ${turn} impossible, which is being played. ${message} Undo it first.`,
  );
}

/** The game as it would stand with the entry corrected. It leaves `before` as it is. */
export function corrected(before: GameRecord, correction: Correction): GameRecord {
  const { seat, box, to, points } = correction;
  const fixed = whyFixed(before, seat);
  if (fixed) throw new IllegalMoveError(fixed);
  const turn = turnOfBox(before, seat, box);
  const earned = Boolean(earnedBonus(before, seat, box));
  if (to === box && turn.at(-1)?.written?.points === points && (correction.yahtzeeBonus ?? earned) === earned)
    throw new IllegalMoveError(`${titleOf(box)} holds ${points} already.`);
  // The turn is taken again where it ended, so whoever joined or left during it has done so by then.
  const last = before.steps.indexOf(turn[turn.length - 1]);
  const after = new GameRecord(before.setup);
  for (const earlier of before.steps.slice(0, last)) if (!turn.includes(earlier)) retake(after, earlier);
  after.passTo(seat);
  for (const step of rewritten(before, turn, correction)) after.apply(step);
  for (const later of before.steps.slice(last + 1)) {
    try {
      retake(after, later);
    } catch (error) {
      throw error instanceof IllegalMoveError ? impossible(before, later, error) : error;
    }
  }
  return after;
}
