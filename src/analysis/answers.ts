/** What came of an agent's single answers. A costly agent's are logged, so that none is bought twice. */

import type { View } from "../engine/agent.js";
import type { Conduct, Slips } from "./played.js";

export type Refusal = NonNullable<View["refused"]>;

export interface Tokens {
  input: number;
  output: number;
}

/** What a language model was sent, and what came back. What its server left out is null. */
export interface Said {
  prompt: string;
  reply: string;
  reasoning: string | null;
  finishReason: string | null;
  tokens: Tokens | null;
}

/** A first refusal has no `move`, and the agent is asked again. After a second, the move is made at `random`. */
export interface Answer {
  move?: number;
  refused?: Refusal;
  random?: boolean;
  seconds: number;
  said?: Said;
}

export const slipsOf = ({ refused, random, said }: Answer): Slips => ({
  ...(refused && { badAnswers: 1, randomMoves: random ? 1 : 0, firstRefused: refused }),
  ...(said?.finishReason === "length" && { cutOff: 1 }),
  ...(said?.tokens && { tokens: said.tokens }),
});

/** A line of the log: some answers of one seat in one game. */
export interface SeatAnswers {
  /** The entry's agents, by place. */
  agents: number[];
  deal: number;
  place: number;
  seat: number;
  /** How many of the seat's earlier answers these follow. They replace any others that were logged after those. */
  from: number;
  answers: Answer[];
  /** Whether a fresh copy of the agent could go on from here, as it would have itself. */
  resumable: boolean;
  conduct: Conduct;
}

/** Puts a line in the log, and returns once it is safe there. */
export type Keep = (line: SeatAnswers) => void | Promise<void>;
