/** Where games can start, other than at the beginning of a turn. */

import { InputError } from "../common/errors.js";
import { range } from "../common/numbers.js";
import { boxMove } from "../engine/moves.js";
import type { RuleTables } from "../engine/rule-tables.js";
import { totalsOf } from "../notation/card-check.js";
import { KEEP_ACTIONS } from "./numbered-actions.js";
import { noPosition, Observations, type Observed, observationFields, readRow, rowWidth } from "./observation.js";
import { PackedGames } from "./packed-games.js";

export type Start = Observed & { total: number };

/** Observations as bytes: the totals, then the rows. */
function split(tables: RuleTables, bytes: Uint8Array): { totals: Uint16Array; rows: Uint8Array } {
  const count = bytes.length / (2 + rowWidth(tables));
  return { totals: new Uint16Array(bytes.slice(0, 2 * count).buffer), rows: bytes.subarray(2 * count) };
}

/** Reads observations that we wrote ourselves. */
export function ownStarts(tables: RuleTables, bytes: Uint8Array): Start[] {
  const { totals, rows } = split(tables, bytes);
  return Array.from(totals, (total, at) => ({ ...(readRow(tables, rows, at * rowWidth(tables)) as Observed), total }));
}

class StartCheck {
  private readonly game: PackedGames;
  private readonly shown: Observations;

  constructor(private readonly tables: RuleTables) {
    this.game = new PackedGames(tables, 1);
    this.shown = new Observations(tables, 1);
  }

  whyNot(start: Start, row: Uint8Array): string | undefined {
    const [least, most] = totalsOf(this.tables, start, true);
    if (start.total < least || start.total > most) return `its filled boxes cannot make a total of ${start.total}`;
    this.game.place(0, start, start.roll, start.rollsLeft);
    this.shown.write(0, this.game, 0);
    const { rows } = this.shown;
    let entry = 0;
    while (entry < row.length - 1 && row[entry] === rows[entry]) entry++;
    if (entry === row.length - 1) return undefined;
    const names = observationFields(this.tables).flatMap(({ name, size }) => range(size).map(() => name));
    return `its "${names[entry]}" does not fit its dice and its card`;
  }
}

/** Reads a user's observations, of the places that are meant. Each must be one that a game in progress can show. */
export function checkedStarts(tables: RuleTables, bytes: Uint8Array, only?: ArrayLike<boolean | number>): Start[] {
  const { totals, rows } = split(tables, bytes);
  const check = new StartCheck(tables);
  const width = rowWidth(tables);
  const starts = [] as Start[];
  for (const [at, total] of totals.entries()) {
    if (only && !only[at]) continue;
    const found = readRow(tables, rows, at * width);
    if (typeof found === "string") throw noPosition(tables, at, found);
    if (tables.unfilled(found.sheet) === 0)
      throw new InputError(`Observation ${at} is of a finished game. Give only games in progress.`);
    const { sheet, roll, rollsLeft, upperTotal } = found;
    starts[at] = { sheet, roll, rollsLeft, upperTotal, total };
    const why = check.whyNot(starts[at], rows.subarray(at * width, (at + 1) * width));
    if (why) throw noPosition(tables, at, why);
  }
  return starts;
}

/** Makes random moves in a game that has just started, up to a random roll of a random turn. */
export function playPartOf(games: PackedGames, at: number, random: () => number): void {
  const { tables } = games;
  const below = (count: number): number => Math.floor(random() * count);
  const turns = tables.listed(tables.unfilled(games.sheets[at])).length;
  for (let moves = below(turns * (tables.rerolls + 1)); moves > 0; moves--) {
    const boxes = tables.listed(tables.legal(games.sheets[at], games.rolls[at]));
    games.apply(
      at,
      games.rollsLeft[at] > 0 ? games.moveOf(at, below(KEEP_ACTIONS)) : boxMove(boxes[below(boxes.length)]),
    );
  }
}
