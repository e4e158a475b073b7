import type { Choice } from "../../engine/agent.js";
import { faceOfBox } from "../../engine/boxes.js";
import type { DealtGame } from "../../engine/game.js";
import { hasBox } from "../../engine/rule-tables.js";
import type { Rules } from "../../engine/rules.js";
import { hasUpperBonus } from "../../engine/rules.js";
import type { Scorecard } from "../../engine/scorecard.js";
import { titleOf } from "../../notation/box-names.js";
import { boxColumns, turnName, upperNeeded } from "../../play/news.js";
import { COLUMNS, type Colors, padEnd, padStart, widthOf } from "../../report/text/layout.js";
import { keyOf } from "./keys.js";

const LABEL_WIDTH = 18;
/** Room for a total of three digits. */
const NARROWEST_SEAT = 5;
const WIDEST_TITLE = 30;
const WIDEST_SEAT = 14;

/** A label and a cell for each card, or nothing for a rule across. */
type Row = [label: string, cell: (card: Scorecard) => string | number] | undefined;

export function boxRow(game: DealtGame, box: number): NonNullable<Row> {
  const name = game.tables.names[box];
  const cell = ({ sheet, points, tables }: Scorecard): string | number =>
    hasBox(sheet, box) ? points[box] : hasBox(tables.unfilled(sheet), box) ? "·" : "";
  return [`${keyOf(game.tables, name)} ${titleOf(name)}`, cell];
}

export const bonusLabel = ({ upperBonus, upperThreshold }: Rules): string =>
  `  Bonus ${upperBonus} at ${upperThreshold}`;

export function upperBonusCell(card: Scorecard, roomy: boolean): string | number {
  const needed = upperNeeded(card);
  if (needed === undefined) return card.tables.upperBonus(card.upperTotal) || (roomy ? "missed" : "miss");
  return roomy ? `${needed} to go` : `-${needed}`;
}

function rowsOf(game: DealtGame, roomy: boolean): Row[] {
  const { tables } = game;
  const { yahtzeeBonus } = tables.rules;
  const shown = boxColumns(game).flat();
  const lowerTotal = ({ total, upperTotal }: Scorecard): number => total - upperTotal - tables.upperBonus(upperTotal);
  const boxRows = (boxes: number[]): Row[] => boxes.map((box) => boxRow(game, box));
  const [upper, lower] = [true, false].map((side) => shown.filter((box) => tables.isUpper(box) === side));
  const bonusRow: Row = [bonusLabel(tables.rules), (card) => upperBonusCell(card, roomy)];
  const upperSums: Row[] = [
    ["  Upper total", (card) => card.upperTotal],
    ...(hasUpperBonus(tables.rules) ? [bonusRow] : []),
  ];
  const extra: Row[] = yahtzeeBonus > 0 ? [["  Yahtzee bonus", (card) => card.yahtzeeBonus]] : [];
  // Only a card with its upper boxes above the others has two sections.
  const body: Row[] =
    upper.length > 0 && lower[0] > upper[upper.length - 1]
      ? [...boxRows(upper), ...upperSums, undefined, ...boxRows(lower), ...extra, ["  Lower total", lowerTotal]]
      : [...boxRows(shown), ...(hasUpperBonus(tables.rules) ? upperSums : []), ...extra];
  return [...body, undefined, ["  Grand total", (card) => card.total]];
}

/** The width of the longest title, or `least`. */
const titleWidth = ({ tables }: DealtGame, least: number): number =>
  Math.max(least, ...tables.names.map((name) => widthOf(name)));

export function clip(name: string, width: number): string {
  const letters = [...(widthOf(name) > width ? name.replace(/^Player (?=\d+$)/, "P") : name)];
  while (widthOf(letters.join("")) > width) letters.pop();
  return letters.join("");
}

/** As `clip`, but the cut is marked, or target:score=300 would read as another bot. */
export const shortened = (text: string, width: number): string =>
  widthOf(text) > width ? `${clip(text, width - 1)}…` : text;

export const leftMark = (game: DealtGame, at: number): string => (game.hasLeft(at + 1) ? "left" : "");

/** Every player's card, side by side. */
export function drawCard(game: DealtGame, names: readonly string[], colors: Colors): string[] {
  const wanted = Math.max(9, ...names.map((name) => widthOf(name))) + 2;
  const labelWidth = Math.min(titleWidth(game, LABEL_WIDTH - 2) + 2, COLUMNS - NARROWEST_SEAT * names.length);
  const width = Math.min(wanted, WIDEST_SEAT, Math.floor((COLUMNS - labelWidth) / names.length));
  const line = (label: string, cells: readonly (string | number)[]): string => {
    const painted = cells.map((cell, at) =>
      (!game.over && at + 1 === game.seat ? colors.cyan : String)(padStart(String(cell), width)),
    );
    return (padEnd(clip(label, labelWidth), labelWidth) + painted.join("")).trimEnd();
  };
  const rule = colors.dim("─".repeat(labelWidth + width * names.length));
  const headings = names.map((name) => clip(name, width - 1));
  // Clipped names can come out alike, and then the seat numbers tell them apart.
  const seats =
    new Set(headings).size < names.length
      ? [
          line(
            "  Seat",
            names.map((_, at) => at + 1),
          ),
        ]
      : [];
  const rows = rowsOf(game, width > 9).map((row) => (row ? line(row[0], game.cards.map(row[1])) : rule));
  const left =
    game.left.length > 0
      ? [
          colors.dim(
            line(
              "",
              names.map((_, at) => leftMark(game, at)),
            ),
          ),
        ]
      : [];
  return [
    ...seats,
    colors.bold(line("", headings)),
    ...left,
    rule,
    ...rows.slice(0, -1),
    colors.bold(rows[rows.length - 1]),
  ];
}

export function drawRule(title: string, colors: Colors): string {
  const text = `━━ ${title} `;
  return colors.bold(colors.cyan(text + "━".repeat(Math.max(2, 60 - widthOf(text)))));
}

export const drawBanner = (game: DealtGame, name: string, colors: Colors): string =>
  drawRule(`${clip(name, 40)} · ${turnName(game)} · Score ${game.card.total}`, colors);

/** The boxes that may be chosen, with the upper ones on the left. */
export function drawMenu(game: DealtGame, choices: readonly Choice[], colors: Colors): string[] {
  const width = Math.min(titleWidth(game, LABEL_WIDTH - 1), WIDEST_TITLE);
  const item = ({ category, points }: Choice): string => {
    const text = `${keyOf(game.tables, category)}  ${padEnd(clip(titleOf(category), width), width)}${String(points).padStart(4)}`;
    return points > 0 ? text : colors.dim(text);
  };
  const inUpper = ({ category }: Choice): boolean => faceOfBox(category) > 0;
  const sides = [choices.filter(inUpper), choices.filter((choice) => !inUpper(choice))].filter(
    (side) => side.length > 0,
  );
  const rows = Math.max(...sides.map((side) => side.length));
  return Array.from({ length: rows }, (_, row) =>
    `  ${sides.map((side) => padEnd(side[row] ? item(side[row]) : "", Math.min(width + 13, COLUMNS / 2 - 1))).join("")}`.trimEnd(),
  );
}
