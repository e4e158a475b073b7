/** Reads `[PLAYER] BOX [to BOX] POINTS [with bonus | without bonus]`. */

import { suggestion } from "../../common/suggest.js";
import { quote } from "../../common/text.js";
import { hasBox } from "../../engine/rule-tables.js";
import { findBox, titleOf } from "../../notation/box-names.js";
import { type Correction, pointsByDice, whyFixed } from "../../play/correction.js";
import { sameName } from "../../play/seats.js";
import type { Session } from "../../play/session.js";
import { InvalidInput } from "./screen.js";

const USAGE = "Type it as correct chance 22, or correct Ann ones to twos 4.";

const BONUS = /^(.+\d) ?(with|without|no|\+) ?(?:a )?(?:yahtzee )?bonus$/;

/** Every way to cut the words in two, the shortest first part first. */
export const cuts = (words: string[]): [string, string][] =>
  words.map((_, at) => [words.slice(0, at).join(" "), words.slice(at).join(" ")]);

export function seatsNamed({ names }: Session, typed: string): number[] {
  const name = typed.replace(/['’]s$/, "");
  const named = names.flatMap((each, at) => (sameName(each, typed) || sameName(each, name) ? [at + 1] : []));
  return named.length > 0 ? named : /^\d+$/.test(name) && names[Number(name) - 1] ? [Number(name)] : [];
}

/** Without a name, it is the player to move, or else the only person who has that box filled. */
function ownerOf(session: Session, typed: string, box: number): number {
  const { game } = session;
  const having = session.seats.flatMap(({ bot }, at) => (!bot && hasBox(game.cards[at].sheet, box) ? [at + 1] : []));
  const seats =
    typed !== "" ? seatsNamed(session, typed) : !game.over && having.includes(game.seat) ? [game.seat] : having;
  const title = titleOf(game.tables.names[box]);
  if (seats.length === 0) throw new InvalidInput(`Nobody has anything in ${title} to correct.`);
  if (seats.length > 1)
    throw new InvalidInput(
      `Whose ${title}? Put a name or a seat's number first, as in correct ${seats[0]} ${title} 0.`,
    );
  return seats[0];
}

function noBox({ game, names }: Session, typed: string, what: string): InvalidInput {
  const known = [...game.tables.names, ...names.flatMap((name) => game.tables.names.map((box) => `${name} ${box}`))];
  return new InvalidInput(`${quote(typed)} is no ${what}. ${suggestion(typed, known)}${USAGE}`);
}

function entryIn(session: Session, typed: string): Pick<Correction, "seat" | "box"> | undefined {
  const { tables } = session.game;
  const [player, name] =
    cuts(typed.split(" ")).find(
      ([player, box]) => findBox(tables, box) >= 0 && (player === "" || seatsNamed(session, player).length > 0),
    ) ?? [];
  if (name === undefined) return undefined;
  const box = findBox(tables, name);
  return { seat: ownerOf(session, player ?? "", box), box: tables.names[box] };
}

function boxesIn(session: Session, typed: string): Omit<Correction, "points"> {
  const { tables } = session.game;
  const same = entryIn(session, typed);
  if (same) return { ...same, to: same.box };
  const [, from = typed, target] = /^(.+) (?:to|->|→) (.+)$/.exec(typed) ?? [];
  const entry = entryIn(session, from.replace(/ to$/, ""));
  if (!entry) throw noBox(session, from, "box, nor a player and a box");
  const to =
    target === undefined ? entry.box : tables.names[findBox(tables, target, session.game.cards[entry.seat - 1].sheet)];
  if (!to) throw noBox(session, target, "box");
  return { ...entry, to };
}

/** The points may be left out where the turn's dice tell them. */
export function correctionIn(session: Session, typed: string): Correction {
  if (!session.setup.realDice) throw new InvalidInput(whyFixed(session.record, 1));
  if (typed === "") throw new InvalidInput(`Say which box, and its right points. ${USAGE}`);
  const [, entry = typed, sign] = BONUS.exec(typed) ?? [];
  const [, boxes = entry, points] = /^(.+?) ?[ =:,] ?(\d+|x|-)$/.exec(entry) ?? [];
  if (/^(yahtzee )?bonus$/.test(boxes) && findBox(session.game.tables, boxes) < 0)
    throw new InvalidInput("Name that turn's box and points, as in correct fours 20 with bonus, or without bonus.");
  const change = { ...boxesIn(session, boxes), ...(sign && { yahtzeeBonus: /^(with|\+)$/.test(sign) }) };
  if (points !== undefined) return { ...change, points: Number(points) || 0 };
  const paid = change.to === change.box ? undefined : pointsByDice(session.record, change);
  if (paid === undefined) throw new InvalidInput(`Give the right points too. ${USAGE}`);
  return { ...change, points: paid };
}
