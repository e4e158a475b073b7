/** The states that one card can pass through, turn by turn. It knows nothing of the other card. */

import { range } from "../../common/numbers.js";
import type { RuleTables } from "../../engine/rule-tables.js";
import type { CardState } from "../../engine/scorecard.js";
import { bonusesOf, exitsOf, sheetBeyond } from "../reaching/exits.js";
import type { States } from "../states.js";

export interface Stop {
  sheet: number;
  upperTotal: number;
  /** The totals that the card can have here. */
  least: number;
  most: number;
  /** The most points still to come. */
  toCome: number;
}

/** The states after some number of turns. All full cards count as one, which passes from then on. */
export class Layer {
  readonly stops: Stop[] = [];
  private readonly places = new Map<number, number>();
  private full: number | undefined;

  constructor(private readonly states: States) {}

  /** The place in `stops` of a state, if it is here. */
  readonly placeOf = (state: number): number => this.places.get(state) as number;

  find({ sheet, upperTotal }: Pick<CardState, "sheet" | "upperTotal">): number | undefined {
    return this.states.tables.unfilled(sheet) === 0 ? this.full : this.places.get(this.states.index(sheet, upperTotal));
  }

  add(sheet: number, upperTotal: number, least: number, most: number): void {
    const place = this.find({ sheet, upperTotal }) ?? this.stops.length;
    this.stops[place] ??= { sheet, upperTotal, least, most, toCome: 0 };
    const stop = this.stops[place];
    stop.least = Math.min(stop.least, least);
    stop.most = Math.max(stop.most, most);
    this.places.set(this.states.index(sheet, upperTotal), place);
    if (this.states.tables.unfilled(sheet) === 0) this.full = place;
  }
}

/** Tells of each way on from a stop: where it leads, and the fewest and the most points that it gains. */
function eachWayOn(
  tables: RuleTables,
  { sheet, upperTotal }: Stop,
  visit: (sheet: number, upperTotal: number, least: number, most: number) => void,
): void {
  if (tables.unfilled(sheet) === 0) visit(sheet, upperTotal, 0, 0);
  for (const exit of exitsOf(tables, sheet)) {
    const bonuses = bonusesOf(tables, upperTotal, exit);
    const upper = Math.min(upperTotal + exit.upperPoints, tables.rules.upperThreshold);
    visit(sheetBeyond(tables, sheet, exit), upper, exit.least + bonuses, exit.most + bonuses);
  }
}

/** The layers of a card over this many turns, and the one that it starts from. Undefined if one has over `mostStops`. */
export function courseOf(states: States, card: CardState, turns: number, mostStops: number): Layer[] | undefined {
  const { tables } = states;
  const layers = range(turns + 1).map(() => new Layer(states));
  layers[0].add(card.sheet, card.upperTotal, card.total, card.total);
  for (let turn = 0; turn < turns; turn++) {
    for (const stop of layers[turn].stops) {
      eachWayOn(tables, stop, (sheet, upper, least, most) =>
        layers[turn + 1].add(sheet, upper, stop.least + least, stop.most + most),
      );
      if (layers[turn + 1].stops.length > mostStops) return undefined;
    }
  }
  for (let turn = turns - 1; turn >= 0; turn--) {
    const next = layers[turn + 1];
    for (const stop of layers[turn].stops) {
      eachWayOn(tables, stop, (sheet, upperTotal, _, most) => {
        stop.toCome = Math.max(stop.toCome, most + next.stops[next.find({ sheet, upperTotal }) as number].toCome);
      });
    }
  }
  return layers;
}
