import type { ValueCard } from "../agents/value.js";
import type { View } from "../engine/agent.js";
import { cardText } from "../notation/cards.js";
import type { Deals } from "./job.js";

export type FailureKind =
  | "cannot-load"
  | "throws"
  | "exits"
  | "outage"
  | "timeout"
  | "time-limit"
  | "out-of-memory"
  | "malformed-reply"
  | "oversized-reply"
  | "illegal-move";

export type FailureCounts = Partial<Record<FailureKind, number>>;

/** What went wrong with an agent, as plain data that can cross threads. */
export interface Fault {
  kind: FailureKind;
  message: string;
  game: number | null;
  /** Where it had to move. `card` is as `--card` takes it. */
  position?: { seat: number; round: number; dice: number[]; rollsLeft: number; card: string };
  /** What a value bot was asked about. */
  valueCard?: ValueCard;
  /** At a table: which of the deal's games it was, if that is known. */
  rotation?: number;
  answer?: string;
  /** The end of what it printed. */
  log?: string;
}

/** In a run, it has the task in which it happened: the agents that were playing together, and their deals. */
export type EntryFault = Fault & { entry?: number[]; deals?: Deals };

/** Carries a fault up to the code that reports it. */
export class AgentFault extends Error {
  constructor(
    readonly agent: number,
    readonly fault: Fault,
  ) {
    super(fault.message);
  }
}

export type FaultPosition = Pick<View, "game" | "seat" | "round" | "dice" | "rollsLeft" | "card" | "yahtzeeBonus">;

export function placeOf(view: FaultPosition | undefined): Pick<Fault, "game" | "position"> {
  if (!view) return { game: null };
  const { game, seat, round, dice, rollsLeft } = view;
  return { game, position: { seat, round, dice, rollsLeft, card: cardText(view) } };
}

export interface Failure extends Fault {
  /** A command that fails in the same way. */
  reproduce: string;
}
