/** The scorecard in two halves side by side, which leaves room for a turn below it. */

import { range } from "../../common/numbers.js";
import type { DealtGame } from "../../engine/game.js";
import { hasUpperBonus } from "../../engine/rules.js";
import type { Scorecard } from "../../engine/scorecard.js";
import { boxColumns } from "../../play/news.js";
import type { Session } from "../../play/session.js";
import type { Colors } from "../../report/text/layout.js";
import { COLUMNS, padEnd, padStart, widthOf, wrapItems } from "../../report/text/layout.js";
import { bonusLabel, boxRow, clip, leftMark, upperBonusCell } from "./draw-card.js";

const HALF = 39;
const LEAST_LABEL = 17;
const MOST_SEATS_SHOWN = 4;
const WIDEST_SEAT = 10;

type Row = [label: string, cell: (card: Scorecard) => string];

/** The seat to move, and as many of the others as fit. */
function seatsShown({ cards, seat, over }: DealtGame): number[] {
  const all = range(cards.length);
  if (over)
    return all
      .sort((a, b) => cards[b].total - cards[a].total)
      .slice(0, MOST_SEATS_SHOWN)
      .sort((a, b) => a - b);
  const first = Math.max(0, Math.min(seat - 2, cards.length - MOST_SEATS_SHOWN));
  return all.slice(first, first + MOST_SEATS_SHOWN);
}

/** An open box of the seat to move shows in brackets what the dice would pay. */
function payingRow({ game, choices }: Session, box: number, colors: Colors): Row {
  const [label, written] = boxRow(game, box);
  const choice = choices.find(({ category }) => category === game.tables.names[box]);
  const pays = choice && (choice.points > 0 ? colors.yellow : colors.dim)(`(${choice.points})`);
  return [label, (card) => (card === game.card && pays) || String(written(card))];
}

function halves(session: Session, roomy: boolean, colors: Colors): Row[][] {
  const { rules } = session.game.tables;
  const [left, right] = boxColumns(session.game).map((boxes) => boxes.map((box) => payingRow(session, box, colors)));
  const shorter = (): Row[] => (left.length < right.length ? left : right);
  if (hasUpperBonus(rules)) {
    left.push(
      ["  Upper total", (card) => String(card.upperTotal)],
      [bonusLabel(rules), (card) => String(upperBonusCell(card, roomy))],
    );
  }
  if (rules.yahtzeeBonus > 0) shorter().push(["  Yahtzee bonus", (card) => String(card.yahtzeeBonus)]);
  shorter().push([colors.bold("  Grand total"), (card) => colors.bold(String(card.total))]);
  const { game } = session;
  if (game.left.length > 0) shorter().push(["", (card) => colors.dim(leftMark(game, game.cards.indexOf(card)))]);
  return [left, right];
}

/** Every seat's total, for a game with more seats than the card has columns. */
function standings({ game, names }: Session): string[] {
  const width = Math.floor((2 * COLUMNS) / names.length) - 8;
  const clipped = names.map((name) => clip(name, Math.max(5, width)));
  const alike = new Set(clipped).size < names.length;
  const items = names.map(
    (name, at) =>
      `${alike ? `#${at + 1} ${clip(name, Math.max(2, width - 4))}` : clipped[at]}: ${leftMark(game, at) || game.cards[at].total}`,
  );
  return wrapItems(items);
}

export function drawSplitCard(session: Session, colors: Colors): string[] {
  const { game, names } = session;
  const seats = seatsShown(game);
  const width = Math.min(WIDEST_SEAT, Math.floor((HALF - LEAST_LABEL - 1) / seats.length));
  const labelWidth = HALF - width * seats.length;
  const line = (label: string, cells: string[]): string =>
    padEnd(widthOf(label) > labelWidth ? clip(label, labelWidth) : label, labelWidth) +
    cells.map((cell) => padStart(cell, width)).join("");
  const clipped = seats.map((at) => clip(names[at], width - 1));
  const headings = seats.map((at, place) => {
    const name = new Set(clipped).size < seats.length ? `#${at + 1}` : clipped[place];
    return colors.bold(!game.over && at + 1 === game.seat ? colors.cyan(name) : name);
  });
  const [left, right] = halves(session, width > 8, colors).map((rows) => [
    line("", headings),
    ...rows.map(([label, cell]) =>
      line(
        label,
        seats.map((at) => cell(game.cards[at])),
      ),
    ),
  ]);
  const rows = range(Math.max(left.length, right.length)).map((row) =>
    `${padEnd(left[row] ?? "", HALF)}  ${right[row] ?? ""}`.trimEnd(),
  );
  return [...rows, ...(seats.length < names.length ? standings(session).map(colors.dim) : [])];
}
