/** The record of one game, as `replay --json` prints it. */

import type { Card } from "../engine/agent.js";
import type { Rules } from "../engine/rules.js";
import type { Failure } from "../job/fault.js";
import type { JudgedMove } from "./record.js";
import type { RacedMove, RaceTurn } from "./wins/race.js";

export interface ReplayedDecision extends JudgedMove, Partial<RacedMove> {
  /** Of the roll that gave these dice. */
  luck: number;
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
}

export interface Replay extends ReplayedSeat {
  rules: Rules;
  seed: string;
  game: number;
  optimalMean: number;
  opponent?: ReplayedSeat;
  /** With an opponent, every turn of both in the order played. */
  race?: RaceTurn[];
  failure?: Failure & { agent: string };
}
