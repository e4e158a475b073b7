/** Where games can start, other than at the beginning of a turn. */

import { InputError } from "../common/errors.js";
import { range } from "../common/numbers.js";
import { boxMove } from "../engine/moves.js";
import type { RuleTables } from "../engine/rule-tables.js";
import type { CardState } from "../engine/scorecard.js";
import { totalsOf } from "../notation/card-check.js";
import { keepActions } from "./numbered-actions.js";
import {
  noPosition,
  Observations,
  type Observed,
  observationFields,
  readCard,
  readRow,
  rowWidth,
} from "./observation.js";
import { PackedGames } from "./packed-games.js";

export type Start = Observed & { total: number; opponents: CardState[] };

/** Observations as bytes: the totals, then the rows. */
class Rows {
  readonly count: number;
  private readonly width: number;
  private readonly totals: Uint16Array;
  private readonly rows: Uint8Array;

  constructor(
    private readonly tables: RuleTables,
    bytes: Uint8Array,
    private readonly opponents: number,
  ) {
    this.width = rowWidth(tables, opponents);
    this.count = bytes.length / (2 * (1 + opponents) + this.width);
    this.totals = new Uint16Array(bytes.slice(0, 2 * (1 + opponents) * this.count).buffer);
    this.rows = bytes.subarray(this.totals.byteLength);
  }

  /** The part of a row that one game alone would have. */
  own(at: number): Uint8Array {
    return this.rows.subarray(at * this.width, at * this.width + rowWidth(this.tables));
  }

  /** `number` is the row's in a message. */
  start(at: number, number = at): Start {
    const { tables, rows, totals } = this;
    const firstTotal = at * (1 + this.opponents);
    const own = readRow(tables, rows, at * this.width);
    if (typeof own === "string") throw noPosition(tables, number, own);
    const opponents = range(this.opponents).map((opponent) => {
      const boxes = at * this.width + rowWidth(tables, opponent);
      const card = readCard(tables, rows, boxes, boxes + tables.names.length);
      if (typeof card === "string") throw noPosition(tables, number, `for opponent ${opponent + 1}, ${card}`);
      return { sheet: card.sheet, upperTotal: card.upperTotal, total: totals[firstTotal + 1 + opponent] };
    });
    const { sheet, roll, rollsLeft, upperTotal } = own;
    return { sheet, roll, rollsLeft, upperTotal, total: totals[firstTotal], opponents };
  }
}

/** Reads observations, whether or not their games are over. `first` numbers them in messages. */
export function startsIn(tables: RuleTables, bytes: Uint8Array, opponents: number, first = 0): Start[] {
  const rows = new Rows(tables, bytes, opponents);
  return range(rows.count).map((at) => rows.start(at, first + at));
}

class StartCheck {
  private readonly game: PackedGames;
  private readonly shown: Observations;

  constructor(private readonly tables: RuleTables) {
    this.game = new PackedGames(tables, 1);
    this.shown = new Observations(tables, 1);
  }

  whyNot(start: Start, row: Uint8Array): string | undefined {
    for (const card of [start, ...start.opponents]) {
      const [least, most] = totalsOf(this.tables, card, true);
      if (card.total < least || card.total > most) return `its filled boxes cannot make a total of ${card.total}`;
    }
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
export function checkedStarts(
  tables: RuleTables,
  bytes: Uint8Array,
  opponents: number,
  only?: ArrayLike<boolean | number>,
): Start[] {
  const rows = new Rows(tables, bytes, opponents);
  const check = new StartCheck(tables);
  const starts = [] as Start[];
  for (let at = 0; at < rows.count; at++) {
    if (only && !only[at]) continue;
    starts[at] = rows.start(at);
    if (tables.unfilled(starts[at].sheet) === 0)
      throw new InputError(`Observation ${at} is of a finished game. Give only games in progress.`);
    const why = check.whyNot(starts[at], rows.own(at));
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
      games.rollsLeft[at] > 0 ? games.moveOf(at, below(keepActions(tables))) : boxMove(boxes[below(boxes.length)]),
    );
  }
}
