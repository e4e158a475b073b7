/**
 * A position as a row of numbers for a learning agent. Saved models depend on this layout, so it is frozen.
 * A row is made and sent as bytes. Dividing each by its divisor gives the observation, whose last entry is the total.
 * At a table, each opponent's card follows. Totals need two bytes, so they are sent apart, and their bytes in a row mean nothing.
 */

import { InputError } from "../common/errors.js";
import { range } from "../common/numbers.js";
import { FACES, isAllAlike, rollOf, rollsOf } from "../engine/dice.js";
import type { Position } from "../engine/moves.js";
import type { RuleTables } from "../engine/rule-tables.js";
import { MOST_POINTS, oncePerRules } from "../engine/rules.js";
import { whyNoUpperTotal } from "../notation/card-check.js";
import { actionCount, keepActions } from "./numbered-actions.js";
import type { PackedGames } from "./packed-games.js";

const FOUR_ONES = 0x01010101;
/** Rows are written four bytes at a time, in order, so a word that runs over is mended by the next. The last needs room. */
const OVERRUN = 3;

/** The lowest four bits, as four bytes. */
const bytesOf = (bits: number): number => Math.imul(bits & 15, 0x204081) & FOUR_ONES;

/** Where in a row the rolls left start, after each die and the count of each face, and where the open boxes do. */
const rollsLeftAt = (dice: number): number => (dice + 1) * FACES;
const openAt = ({ dice, rerolls }: RuleTables): number => rollsLeftAt(dice.count) + Math.max(3, rerolls + 1);

/** By roll: the part of a row that shows its dice, as 32-bit words. */
const diceWords = oncePerRules(({ dice }): Int32Array => {
  const rows = rollsOf(dice).flatMap((faces) => [
    ...faces.flatMap((shown) => range(FACES).map((face) => Number(face + 1 === shown))),
    ...range(FACES).map((face) => faces.filter((shown) => shown === face + 1).length),
    ...range(rollsLeftAt(dice) % 4),
  ]);
  return new Int32Array(Uint8Array.from(rows).buffer);
});

export interface Field {
  name: string;
  size: number;
  divisor: number;
  /** Before dividing. */
  most: number;
  isTotal?: boolean;
}

export function observationFields(tables: RuleTables, opponents = 0): Field[] {
  const { boxes, upperThreshold, dice } = tables.rules;
  const field = (name: string, size: number, divisor = 1, most = divisor): Field => ({ name, size, divisor, most });
  const sums = (prefix: string): Field[] => [
    field(`${prefix}upper_total`, 1, upperThreshold),
    field(`${prefix}yahtzee_scored`, 1),
    { ...field(`${prefix}total`, 1, 1000, Math.max(1, tables.highestScore)), isTotal: true },
  ];
  const prefixes = range(opponents).map((at) => `opponent_${at + 1}_`);
  return [
    field("dice", dice * FACES),
    field("counts", FACES, dice),
    field("rolls_left", openAt(tables) - rollsLeftAt(dice)),
    field("open", boxes.length),
    field("pays", boxes.length, 50, MOST_POINTS),
    ...sums(""),
    ...prefixes.flatMap((prefix) => [field(`${prefix}open`, boxes.length), ...sums(prefix)]),
  ];
}

/** The rows and action masks of a batch of games, in one block of bytes after the games' totals. */
export class Observations {
  readonly width: number;
  readonly actions: number;
  readonly bytes: Uint8Array;
  readonly totals: Uint16Array;
  readonly rows: Uint8Array;
  readonly masks: Uint8Array;
  private readonly rowView: DataView;
  private readonly maskView: DataView;
  private readonly dice: Int32Array;
  private readonly points: Int32Array;
  private readonly openAt: number;

  constructor(
    private readonly tables: RuleTables,
    count: number,
    readonly opponents = 0,
  ) {
    const totals = count * (1 + opponents);
    this.width = rowWidth(tables, opponents);
    this.actions = actionCount(tables);
    const length = 2 * totals + count * (this.width + this.actions);
    const buffer = new ArrayBuffer(length + OVERRUN);
    this.bytes = new Uint8Array(buffer, 0, length);
    this.dice = diceWords(tables.rules);
    this.openAt = openAt(tables);
    this.points = new Int32Array(tables.plainPoints.buffer);
    this.totals = new Uint16Array(buffer, 0, totals);
    this.rows = new Uint8Array(buffer, 2 * totals, count * this.width);
    this.masks = new Uint8Array(buffer, 2 * totals + count * this.width, count * this.actions);
    this.rowView = new DataView(buffer, this.rows.byteOffset);
    this.maskView = new DataView(buffer, this.masks.byteOffset);
  }

  /** The first rows alone, in the order of `bytes`. */
  columns(count: number): ArrayBufferView[] {
    const { totals, rows, masks, width, actions } = this;
    return [
      totals.subarray(0, count * (1 + this.opponents)),
      rows.subarray(0, count * width),
      masks.subarray(0, count * actions),
    ];
  }

  /** Shows the game in this place of `games` in the given row. Rows must be written in order. */
  write(row: number, games: PackedGames, at: number): void {
    const legal = this.tables.legal(games.sheets[at], games.rolls[at]);
    this.writeRow(row * this.width, games, at, legal);
    // The action after a game's end is ignored. A mask that allowed none would make a softmax fail.
    if (legal === 0) this.writeMask(row * this.actions, FOUR_ONES, -1);
    else this.writeMask(row * this.actions, Math.imul((games.rollsLeft[at] + 3) >> 2, FOUR_ONES), legal);
    this.totals[row * (1 + this.opponents)] = games.cards.totals[at];
  }

  /** Adds an opponent's card to the row last written. They count from 0, in the order of play. */
  writeOpponent(row: number, opponent: number, sheet: number, upperTotal: number, total: number): void {
    const { tables, rows, rowView } = this;
    const boxes = tables.names.length;
    const start = row * this.width + rowWidth(tables, opponent);
    const open = tables.unfilled(sheet);
    for (let box = 0; box < boxes; box += 4) rowView.setInt32(start + box, bytesOf(open >> box), true);
    rows[start + boxes] = Math.min(upperTotal, tables.rules.upperThreshold);
    rows[start + boxes + 1] = tables.hasScored(sheet) ? 1 : 0;
    this.totals[row * (1 + this.opponents) + 1 + opponent] = total;
  }

  private writeRow(row: number, games: PackedGames, at: number, legal: number): void {
    const { tables, rows, dice, points, rowView } = this;
    const sheet = games.sheets[at];
    const roll = games.rolls[at];
    const boxes = tables.names.length;
    const open = tables.unfilled(sheet);
    const rollsLeft = games.rollsLeft[at];
    const pays = row + this.openAt + boxes;
    const diceBytes = rollsLeftAt(tables.dice.count);
    for (let word = 0, words = (diceBytes + 3) >> 2; word < words; word++)
      rowView.setInt32(row + 4 * word, dice[roll * words + word], true);
    rowView.setInt32(row + diceBytes, 1 << (8 * rollsLeft), true);
    for (let box = 0; box < boxes; box += 4) rowView.setInt32(pays - boxes + box, bytesOf(open >> box), true);
    for (let box = 0, first = tables.rowOf(roll, rollsLeft); box < boxes; box += 4)
      rowView.setInt32(pays + box, points[(first + box) >> 2] & Math.imul(bytesOf(legal >> box), 255), true);
    if (isAllAlike(roll))
      for (const box of tables.listed(legal)) rows[pays + box] = tables.points(sheet, roll, rollsLeft, box);
    rows[pays + boxes] = Math.min(games.cards.upperTotals[at], tables.rules.upperThreshold);
    rows[pays + boxes + 1] = tables.hasScored(sheet) ? 1 : 0;
  }

  private writeMask(mask: number, keeps: number, boxes: number): void {
    const { maskView, actions } = this;
    const firstBox = keepActions(this.tables);
    for (let action = 0; action < firstBox; action += 4) maskView.setInt32(mask + action, keeps, true);
    for (let action = firstBox; action < actions; action += 4)
      maskView.setInt32(mask + action, bytesOf(boxes >> (action - firstBox)), true);
  }
}

export const rowWidth = (tables: RuleTables, opponents = 0): number =>
  openAt(tables) + tables.names.length + (1 + opponents) * (tables.names.length + 3);

/** The index of the only 1 among zeros, or -1. */
function onlyOne(rows: Uint8Array, start: number, size: number): number {
  let found = -1;
  for (let at = 0; at < size; at++) {
    if (rows[start + at] === 0) continue;
    if (found >= 0 || rows[start + at] !== 1) return -1;
    found = at;
  }
  return found;
}

/** An observation shows the upper total only up to what the bonus needs. */
export type Observed = Position & { upperTotal: number };

export const noPosition = ({ rules }: RuleTables, row: number, why: string): InputError =>
  new InputError(`Observation ${row} is no position under ${rules.name}: ${why}.`);

/** The position in a row, or why it holds none. */
export function readRow(tables: RuleTables, rows: Uint8Array, row: number): Observed | string {
  const boxes = tables.names.length;
  const { count, word } = tables.dice;
  const open = row + openAt(tables);
  const faces: number[] = [];
  for (let die = 0; die < count; die++) {
    faces[die] = onlyOne(rows, row + die * FACES, FACES) + 1;
    if (faces[die] < (die === 0 ? 1 : faces[die - 1])) return `its dice are not ${word} faces in ascending order`;
  }
  const rollsLeft = onlyOne(rows, row + rollsLeftAt(count), openAt(tables) - rollsLeftAt(count));
  if (rollsLeft < 0 || rollsLeft > tables.rerolls) return "it has no possible number of rolls left";
  const card = readCard(tables, rows, open, open + 2 * boxes);
  return typeof card === "string"
    ? card
    : { sheet: card.sheet, roll: rollOf(faces), rollsLeft, upperTotal: card.upperTotal };
}

/** The card whose open boxes and whose sums start at these bytes, or why there is none. */
export function readCard(
  tables: RuleTables,
  rows: Uint8Array,
  boxes: number,
  sums: number,
): Pick<Observed, "sheet" | "upperTotal"> | string {
  let open = 0;
  for (let box = 0; box < tables.names.length; box++) if (rows[boxes + box]) open |= 1 << box;
  const sheet = tables.sheetWithOpen(open, rows[sums + 1] > 0);
  if (sheet === undefined) return "no game leaves just those boxes open";
  const upperTotal = rows[sums];
  if (whyNoUpperTotal(tables, sheet, upperTotal, true)) return "its filled boxes cannot make its upper total";
  return { sheet, upperTotal };
}
