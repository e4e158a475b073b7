/** The record of one game, as `replay --json` prints it. */

import type { Card } from "../engine/agent.js";
import type { Rules } from "../engine/rules.js";
import type { Failure } from "../job/fault.js";
import type { JudgedMove } from "./record.js";

export interface ReplayedDecision extends JudgedMove {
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
  failure?: Failure & { agent: string };
}
