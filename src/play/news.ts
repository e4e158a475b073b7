/** What the table is told as a game goes on. */

import { IllegalMoveError } from "../common/errors.js";
import { listed } from "../common/text.js";
import type { Category } from "../engine/boxes.js";
import { FACES, KEEP_FACES } from "../engine/dice.js";
import type { DealtGame } from "../engine/game.js";
import { isKeep } from "../engine/moves.js";
import { boxesIn, hasBox } from "../engine/rule-tables.js";
import type { Scorecard } from "../engine/scorecard.js";
import { titleOf } from "../notation/box-names.js";
import { plural } from "../report/format.js";
import type { Correction } from "./correction.js";
import type { Written } from "./game-record.js";
import { humanSeat, sameName } from "./seats.js";
import type { Event, Session } from "./session.js";

export function writtenText(
  { names }: Session,
  { seat, box, points, yahtzeeBonus, upperBonus, total }: Written,
): string {
  if (box === undefined)
    return `${names[seat - 1]} gets a Yahtzee bonus of ${yahtzeeBonus}. Now fill a box for those dice.`;
  const bonuses = [
    yahtzeeBonus > 0 ? `, plus a Yahtzee bonus of ${yahtzeeBonus}` : "",
    upperBonus > 0 ? `, plus the upper bonus of ${upperBonus}` : "",
  ];
  return `${names[seat - 1]} scores ${points} in ${titleOf(box)}${bonuses.join("")}. Total: ${total}.`;
}

/** The rolls of the latest turn, with what was kept of each. */
export function rollsText({ record: { played }, game: { tables } }: Session, between = ""): string {
  const last = played[played.length - 1];
  const moves = played.filter(({ seat, round }) => seat === last.seat && round === last.round);
  const kept = (move: number): string => (isKeep(move) ? ` keep ${KEEP_FACES[move].join(between) || "none"}` : "");
  return moves.map(({ roll, move }) => tables.dice.faces[roll].join(between) + kept(move)).join(", ");
}

function eventText(event: Event): string {
  if ("keep" in event) return "the reroll";
  if ("leave" in event) return "leaving";
  if ("join" in event) return "joining";
  if ("rename" in event) return `the name ${event.name}`;
  if ("dice" in event) return `the dice ${event.dice.join(" ")}`;
  if ("yahtzeeBonus" in event) return "the Yahtzee bonus";
  if ("correct" in event) return `the correction of ${titleOf(event.correct.box)}`;
  return `the score in ${titleOf("score" in event ? event.score : event.write)}`;
}

/** Whom an event is about. Any but an aside is about the `mover`. */
function nameFor(names: readonly string[], event: Event, mover: string): string {
  if ("correct" in event) return names[event.correct.seat - 1];
  if ("rename" in event) return names[event.rename - 1];
  if ("join" in event) return event.join;
  return "leave" in event ? names[event.leave - 1] : mover;
}

/** These change the game, and say what they did. */
export function undoing(session: Session): string {
  const event = session.undo();
  return `${nameFor(session.names, event, session.mover.name)} takes back ${eventText(event)}.`;
}

export function redoing(session: Session): string {
  const { names, mover } = session;
  const event = session.redo();
  return `${nameFor(names, event, mover.name)} puts back ${eventText(event)}.`;
}

export function correcting(session: Session, correction: Correction): string {
  const { seat, box, to, points } = correction;
  const { game, padTurns } = session.record;
  const before = game.cards[seat - 1];
  const couldRedo = session.redoable.length > 0;
  session.enter({ correct: correction });
  const { total, yahtzeeBonus } = session.game.cards[seat - 1];
  const was = `${before.points[game.tables.names.indexOf(box as Category)]}${to === box ? "" : ` in ${titleOf(box)}`}`;
  return [
    `${session.names[seat - 1]} now has ${points} in ${titleOf(to)}${was === String(points) ? "" : `, not ${was}`}. Total: ${total}.`,
    yahtzeeBonus !== before.yahtzeeBonus && `The Yahtzee bonus is now ${yahtzeeBonus}.`,
    session.record.padTurns.length > padTurns.length && "That turn's dice no longer fit, so the review skips it.",
    couldRedo && "What was undone can no longer be redone.",
  ]
    .filter(Boolean)
    .join(" ");
}

export function renaming(session: Session, seat: number, typed: string): string {
  const before = session.names[seat - 1];
  const { name } = humanSeat(typed);
  if (name === before) throw new IllegalMoveError(`${name} has that name already. Give the new one.`);
  session.enter({ rename: seat, name });
  return `${before} is now ${name} in this game.`;
}

export function joining(session: Session, typed: string): string {
  const { name } = humanSeat(typed);
  const { game, record, mover } = session;
  if (game.left.some((seat) => sameName(session.names[seat - 1], name)))
    throw new IllegalMoveError(`${name} has left this game. Undo that, or join with a new card under another name.`);
  const others = record.present.filter((seat) => seat !== game.seat).map((seat) => game.cards[seat - 1].turns);
  const missed = Math.min(game.card.turns + 1, ...others);
  session.enter({ join: name });
  const inARow =
    missed > 1 ? `, and after ${mover.name}'s turn takes ${plural(missed, "turn")} in a row to catch up` : "";
  return `${name} joins${inARow}.`;
}

export function leaving(session: Session, seat: number): string {
  session.enter({ leave: seat });
  const { names, game } = session;
  return `${names[seat - 1]} leaves on ${game.cards[seat - 1].total}${game.over ? "" : ", and the others play on"}.`;
}

/** What to ask before someone leaves, if nobody else has a turn to come. */
export function leavingQuestion({ record, names }: Session, seat: number): string | undefined {
  const ends = record.people.length > 1 && record.unfinished.join() === String(seat);
  return ends ? `Everyone else has finished, so the game ends if ${names[seat - 1]} leaves. End it?` : undefined;
}

export const scoreText = ({ total, left }: { total: number; left: boolean }): string =>
  `${total}${left ? " (left)" : ""}`;

/** The wins of an evening's finished games, once there are several. Each who ties has a win. */
export function tallyText(games: readonly Session[]): string | undefined {
  const winners = games.flatMap(({ names, leaders }) => leaders.map((seat) => names[seat - 1]));
  const all = [...(games.at(-1)?.names ?? []), ...winners];
  const names = all.filter((name, at) => all.findIndex((other) => sameName(other, name)) === at);
  const wins = names.map((name) => `${name} ${winners.filter((winner) => sameName(winner, name)).length}`);
  return games.length > 1 && names.length > 1 ? `Wins so far: ${wins.join(", ")}.` : undefined;
}

/** What an extra Yahtzee means for the dice on the table. */
export function extraYahtzeeText({ game: { tables, sheet, roll }, choices }: Session): string[] {
  if (choices.length === 0) return [];
  const [{ category, yahtzeeBonus }] = choices;
  const bonus = yahtzeeBonus > 0 ? [`Another Yahtzee! It earns a bonus of ${yahtzeeBonus}.`] : [];
  if (!tables.isExtraYahtzee(sheet, roll) || tables.rules.joker !== "forced") return bonus;
  if (!hasBox(sheet, tables.faces.indexOf(roll + 1)))
    return [...bonus, `Forced Joker: it must go in ${titleOf(category)}, because that box is open.`];
  if (tables.legal(sheet, roll) & tables.upperBoxes)
    return [...bonus, "Forced Joker: the lower boxes are full, so it scores 0 in an upper box."];
  return [...bonus, "Forced Joker: its upper box is filled, so any lower box takes it at full value."];
}

export function outcomeText({ game, names, leaders, seats }: Session): string {
  const best = game.cards[leaders[0] - 1].total;
  const winners = leaders.map((seat) => names[seat - 1]);
  if (names.length === 1) return `Congratulations, ${names[0]}! You scored ${best} points.`;
  if (winners.length > 1) return `It is a tie between ${listed(winners, "and")}, with ${best} points. Congratulations!`;
  if (seats[leaders[0] - 1].bot !== undefined) return `${winners[0]} wins with ${best} points. Better luck next time!`;
  return `${winners[0]} wins with ${best} points. Congratulations, ${winners[0]}!`;
}

export const rollName = ({ rollsLeft, tables: { rerolls } }: DealtGame): string =>
  rollsLeft === 0 ? "Final roll" : `Roll ${rerolls + 1 - rollsLeft} of ${rerolls + 1}`;

export const turnName = ({ card, tables, sheet }: DealtGame): string =>
  `Turn ${card.turns + 1} of ${card.turns + boxesIn(tables.unfilled(sheet)).length}`;

/** The points still needed for the upper bonus; undefined once it is earned or out of reach. */
export function upperNeeded({
  tables,
  sheet,
  upperTotal,
}: Pick<Scorecard, "tables" | "sheet" | "upperTotal">): number | undefined {
  const needed = tables.rules.upperThreshold - upperTotal;
  return needed > 0 && needed <= tables.mostUpperToCome(sheet) ? needed : undefined;
}

/** The boxes that any card shows, in two columns: the upper ones and the rest, or halves where a card has no such sections. */
export function boxColumns({ tables, cards }: DealtGame): [number[], number[]] {
  const shown = tables.filled(cards.reduce((boxes, { sheet }) => boxes | sheet | tables.unfilled(sheet), 0));
  const upper = shown.filter((box) => tables.isUpper(box)).length;
  const sectioned =
    upper === FACES && shown.length > FACES + 2 && shown.slice(0, upper).every((box) => tables.isUpper(box));
  const left = sectioned ? upper : Math.ceil(shown.length / 2);
  return [shown.slice(0, left), shown.slice(left)];
}
