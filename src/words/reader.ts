/**
 * Reads the move that a model's reply gives as its answer. A score must measure play and not manners, and must never
 * come from a guess. So this takes the last move that is given, whatever wraps it, and refuses a reply that leaves a doubt.
 */

import { IllegalMoveError } from "../common/errors.js";
import type { Action } from "../engine/agent.js";
import { KEEP_FACES } from "../engine/dice.js";
import { boxOf, isKeep, moveOf, type Position, pointsOf } from "../engine/moves.js";
import type { RuleTables } from "../engine/rule-tables.js";
import { type Mention, mentionsIn } from "./mentions.js";
import { type Statement, statementsIn } from "./unwrap.js";

export const CUT_OFF = "It was cut off before it gave its move. Answer more briefly.";
const FIX = "End with a line that holds only your move.";

/** Words with which a model takes back what it has said. */
const SECOND_THOUGHTS =
  /^\W*(?:but |oh,? |hmm+,? )?(?:wait|actually|no\b(?! \w)|nope|hmm+|oops|sorry|correction|hold on|on second thought|on reflection|scratch that|never mind)|\b(?:reconsider|changed? my mind|not sure|can't decide|that's (?:wrong|not right|a mistake))/;

const FORM = /^\W*(?:keep|score)(?: and the (?:face|name) of\b|\W*$)/;

type Table = { tables: RuleTables; position: Position };

const isFirm = ({ stance }: Mention): boolean => stance === "labelled" || stance === "bare";
const isGiven = (mention: Mention): boolean =>
  isFirm(mention) || mention.stance === "chosen" || mention.stance === "ordered";

const inCommon = (a: Mention, b: Mention): Action<string>[] =>
  a.readings.filter((own) => b.readings.some((other) => JSON.stringify(other) === JSON.stringify(own)));

function refuse(why: string): never {
  throw new IllegalMoveError(`${why} ${FIX}`);
}

/** Whether what follows the answer takes it back, or sets another move beside it. */
function isUndone(answer: Mention, mentions: readonly Mention[], statements: readonly Statement[]): boolean {
  if (statements.slice(answer.at + 1).some(({ text }) => SECOND_THOUGHTS.test(text))) return true;
  return mentions.slice(mentions.indexOf(answer) + 1).some((later) => {
    if (inCommon(answer, later).length > 0) return later.stance === "rejected";
    if (later.stance === "offered") return true;
    if (later.stance === "rejected")
      return !isFirm(answer) && later.at > answer.at && later.at === statements.length - 1;
    return later.stance === "weighed" && (answer.stance === "ordered" || (later.listed && answer.listed));
  });
}

/** Whether an earlier move still stands beside the answer. */
function hasRival(answer: Mention, mentions: readonly Mention[], statements: readonly Statement[]): boolean {
  const others = mentions.slice(0, mentions.indexOf(answer)).filter((each) => inCommon(each, answer).length === 0);
  // One item of a list of moves is no answer, whether or not the others can be read.
  const isBeside = [-1, 1].some((side) => {
    const { listed, text = "" } = statements[answer.at + side] ?? {};
    return listed && /^(keep|score)\b/.test(text) && !mentions.some(({ at }) => at === answer.at + side);
  });
  // A small model may only repeat the forms that the prompt lists, of which "reroll all" reads as a move.
  if ([-1, 1].some((side) => FORM.test(statements[answer.at + side]?.text ?? ""))) return true;
  const previous = others.at(-1);
  const isAfter = previous?.listed && statements.slice(previous.at, answer.at + 1).every(({ listed }) => listed);
  if (answer.listed && (isBeside || isAfter) && answer.stance !== "labelled" && answer.stance !== "chosen") return true;
  const rival = others.findLast(isGiven);
  if (!rival || statements.slice(rival.at + 1, answer.at + 1).some(({ text }) => SECOND_THOUGHTS.test(text)))
    return false;
  if (rival.at === answer.at) return true;
  if (answer.stance === "labelled") return rival.stance === "labelled" && rival.at === answer.at - 1;
  if (rival.listed) return false;
  if (answer.stance === "bare") return isFirm(rival) && rival.at === answer.at - 1;
  // A later sentence does not overrule a move that was given as the prompt asks.
  const stands = mentions.some((each) => each.at > rival.at && isFirm(each));
  return !stands && (isFirm(rival) || rival.at === answer.at - 1 || answer.stance === "ordered");
}

/** Throws why the first reading is illegal, if all are. */
function legalMovesAmong(tables: RuleTables, position: Position, readings: readonly Action<string>[]): number[] {
  const errors: unknown[] = [];
  const moves = readings.flatMap((action) => {
    try {
      return moveOf(tables, position, action);
    } catch (error) {
      errors.push(error);
      return [];
    }
  });
  if (moves.length === 0) throw errors[0];
  return [...new Set(moves)];
}

/** A model that has spoken of keeping its fives, and then says `keep 5`, may mean one die or all. */
function mayMeanMore(tables: RuleTables, move: number, { roll }: Position, before: Mention | undefined): boolean {
  const [reading] = before?.readings ?? [];
  if (!isKeep(move) || !reading || !("keep" in reading) || !isGiven(before as Mention)) return false;
  const kept = KEEP_FACES[move];
  const all = tables.dice.faces[roll].filter((face) => kept.includes(face));
  return new Set(kept).size === kept.length && all.length > kept.length && String(reading.keep) === String(all);
}

/** Most of a long reply is reasoning, which need not be read if its last few statements leave no doubt. */
const CLOSING_STATEMENTS = 4;

/** Whether an answer stands whatever came more than a statement before it. */
function standsAlone({ tables, position }: Table, { stance, listed, readings }: Mention): boolean {
  const [reading] = readings;
  if ((stance !== "labelled" && stance !== "bare") || listed || readings.length !== 1) return false;
  const kept = "keep" in reading ? reading.keep : [];
  return tables.dice.faces[position.roll].filter((face) => kept.includes(face)).length === kept.length;
}

function mentionsThatMatter(table: Table, statements: readonly Statement[]): Mention[] {
  const from = Math.max(0, statements.length - CLOSING_STATEMENTS);
  const closing = mentionsIn(table.tables, table.position, statements, from);
  const answer = closing.findLast(isGiven);
  const isEnough = from === 0 || (answer !== undefined && answer.at > from && standsAlone(table, answer));
  return isEnough ? closing : mentionsIn(table.tables, table.position, statements);
}

/** Throws an `IllegalMoveError` whose message tells the model what to mend. `inFull` takes no short cut. */
export function moveInReply(tables: RuleTables, position: Position, reply: string, inFull = false): number {
  const statements = statementsIn(reply);
  if (!statements) throw new IllegalMoveError(CUT_OFF);
  const mentions = inFull
    ? mentionsIn(tables, position, statements)
    : mentionsThatMatter({ tables, position }, statements);
  const answer = mentions.findLast(isGiven);
  if (!answer || answer.readings.length === 0) refuse("It gives no move in one of the forms that were asked for.");
  if (isUndone(answer, mentions, statements)) refuse("It does not settle on its move.");
  if (hasRival(answer, mentions, statements)) refuse("It gives more than one move.");
  const before = mentions.slice(0, mentions.indexOf(answer)).findLast(isGiven);
  const agreed = before ? inCommon(answer, before) : [];
  const [move, other] = legalMovesAmong(tables, position, agreed.length > 0 ? agreed : answer.readings);
  if (other !== undefined) refuse('Its numbers could be faces or places. Say "keep" and the faces to keep.');
  if (mayMeanMore(tables, move, position, before))
    refuse("It names a face once, but speaks of keeping several. Name every die.");
  const pays = pointsOf(tables, position, move);
  const withBonus = (pays ?? 0) + tables.yahtzeeBonus(position.sheet, position.roll);
  if (pays !== null && ![undefined, pays, withBonus].includes(answer.points))
    refuse(`These dice would put ${pays} in ${tables.names[boxOf(move)]}, not ${answer.points}.`);
  return move;
}
