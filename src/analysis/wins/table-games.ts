/** Who won the games of a table, from each place's scores. */

import type { Seating } from "../../engine/seating.js";
import type { Side } from "../played.js";

/** A win is counted in these parts, which any number up to twelve can share evenly. */
export const PARTS_OF_A_WIN = 27_720;

/** By place, in the order of `Side.scores`: what each card's game came to. */
export interface TableGames {
  /** The parts of the win that it took. */
  won: Uint16Array[];
  /** Only if they are asked for: the best other total, the number of cards with the top total, and the rotation from 1. */
  details?: { bestOther: Uint16Array; winners: Uint8Array; rotation: Uint8Array }[];
}

export function tableGames(seating: Seating, first: number, sides: readonly Side[], detailed = false): TableGames {
  const { length } = sides[0].scores;
  const { rotations } = seating;
  const deals = length / rotations;
  const seats = sides.length;
  const scores = sides.map((side) => side.scores);
  const won = sides.map(() => new Uint16Array(length));
  const details = detailed
    ? sides.map(() => ({
        bestOther: new Uint16Array(length),
        winners: new Uint8Array(length),
        rotation: new Uint8Array(length),
      }))
    : undefined;
  const runLength = rotations === 1 ? 0 : deals;
  const places = new Int32Array(seats);
  for (let deal = 0; deal < deals; deal++) {
    const circle = seating.circleOf(first + deal);
    for (let rotation = 0; rotation < rotations; rotation++) {
      let best = -1;
      let second = -1;
      let winners = 0;
      for (let seat = 0; seat < seats; seat++) {
        places[seat] = circle[seat + rotation < seats ? seat + rotation : seat + rotation - seats];
        const score = scores[places[seat]][seat * runLength + deal];
        second = Math.max(second, Math.min(best, score));
        if (score >= best) winners = score > best ? 1 : winners + 1;
        best = Math.max(best, score);
      }
      for (let seat = 0; seat < seats; seat++) {
        const place = places[seat];
        const at = seat * runLength + deal;
        const wins = scores[place][at] === best;
        if (wins) won[place][at] = PARTS_OF_A_WIN / winners;
        if (!details) continue;
        details[place].bestOther[at] = wins ? second : best;
        details[place].winners[at] = winners;
        details[place].rotation[at] = rotation + 1;
      }
    }
  }
  return { won, details };
}
