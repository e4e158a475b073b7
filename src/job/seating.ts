/** Who sits where. A deal is played once for each player, so that everyone meets the dice of every seat. */

import { range } from "../common/numbers.js";

/** The players in seat order, as places in their list, for one of the games of a deal. `rotation` counts those from 0. */
export const seatOrder = (players: number, rotation: number): number[] =>
  range(players).map((seat) => (seat + rotation) % players);
