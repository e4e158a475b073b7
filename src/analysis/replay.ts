/** The record of one game, as `replay --json` prints it. */

import type { Card } from "../engine/agent.js";
import type { Rules } from "../engine/rules.js";
import type { Failure } from "../job/fault.js";
import type { Forgiven, JudgedMove } from "./record.js";
import type { RacedMove, RaceTurn } from "./wins/race.js";

export interface ReplayedDecision extends JudgedMove, Partial<RacedMove> {
  /** Of the roll that gave these dice. */
  luck: number;
  /** Only for a bot in a run that forgives. */
  madeBy?: "agent" | "random";
  /** The boxes filled before this turn. */
  card: Card;
}

export interface ReplayedSeat {
  agent: string;
  seat: number;
  /** Null if a failure ended the game. */
  total: number | null;
  /** As the game ended. */
  card: Card;
  upperBonus: number;
  yahtzeeBonus: number;
  luck: number;
  loss: number;
  decisions: ReplayedDecision[];
  forgiven?: Forgiven;
}

export interface Replay extends ReplayedSeat {
  rules: Rules;
  seed: string;
  game: number;
  optimalMean: number;
  opponent?: ReplayedSeat;
  /** In its place at a table of three or more, in seat order. */
  opponents?: ReplayedSeat[];
  /** With opponents, every turn of all in the order played. */
  race?: RaceTurn[];
  failure?: Failure & { agent: string };
}

/** In seat order. */
export const seatsIn = (replay: Replay): ReplayedSeat[] =>
  [replay, replay.opponent ?? [], replay.opponents ?? []].flat().sort((a, b) => a.seat - b.seat);
