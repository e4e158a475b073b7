/**
 * Who sits where. A deal is played once for each player, so that everyone meets the dice of every seat. Those games are
 * its *rotations*. A player's *place* is its index in its entry, and stays the same in all of them.
 */

import { range } from "../common/numbers.js";

export const MOST_SEATS = 12;

/** The last agent fills the seats that are left. */
export const tableOf = (agents: number, seats: number): number[] =>
  range(seats).map((place) => Math.min(place, agents - 1));

/** One agent in every seat would only play the same game again, so it plays each deal once. */
export const rotationsOf = (entry: readonly number[]): number =>
  entry.every((agent) => agent === entry[0]) ? 1 : entry.length;

/** Mixes the bits of a deal's number. Results depend on this, so it is frozen. */
function mixed(bits: number): number {
  const once = Math.imul(bits ^ (bits >>> 16), 0x21f0aaad);
  const twice = Math.imul(once ^ (once >>> 15), 0x735a2d97);
  return (twice ^ (twice >>> 15)) >>> 0;
}

/** The seating of one entry. Seats, places and rotations all count from 0. */
export class Seating {
  readonly rotations: number;
  /** The places around the table, for the deal in hand. */
  private readonly circle: number[];
  private deal = 0;

  constructor(readonly entry: readonly number[]) {
    this.rotations = rotationsOf(entry);
    this.circle = range(entry.length);
  }

  /** The places in seat order, in a deal's first rotation. Who follows whom changes from deal to deal. */
  circleOf(deal: number): readonly number[] {
    const { circle } = this;
    if (deal === this.deal || this.rotations < 3) return circle;
    this.deal = deal;
    for (let last = 1, bits = deal; last < circle.length; last++) {
      bits = mixed(bits + last);
      const other = 1 + (bits % last);
      circle[last] = circle[other];
      circle[other] = last;
    }
    return circle;
  }

  placeAt(deal: number, rotation: number, seat: number): number {
    return this.circleOf(deal)[(seat + rotation) % this.entry.length];
  }

  rotationWith(deal: number, place: number, seat: number): number {
    const { length } = this.entry;
    return (this.circleOf(deal).indexOf(place) - seat + length) % length;
  }

  /** The agents in seat order. */
  agentsIn(deal: number, rotation: number): number[] {
    return this.entry.map((_, seat) => this.entry[this.placeAt(deal, rotation, seat)]);
  }

  /** A place's cards are kept in one run of deals for each seat that it sits in. This gives the run of a seat. */
  runOf(seat: number): number {
    return this.rotations === 1 ? 0 : seat;
  }

  /** The seats that a place sits in. */
  seatsOf(place: number): number[] {
    return this.rotations === 1 ? [place] : range(this.rotations);
  }
}
