/** What a built-in agent says of itself. Nothing else works out from an agent's name what it is. */

import type { Steps } from "../common/steps.js";
import { quote } from "../common/text.js";
import type { Agent } from "../engine/agent.js";
import type { Position } from "../engine/moves.js";
import type { RuleTables } from "../engine/rule-tables.js";
import type { Rules } from "../engine/rules.js";
import type { Aim, Turn } from "../solver/aims/aim.js";
import type { ExactOutcome } from "../solver/outcome.js";
import type { Solve } from "../solver/solve.js";
import type { Solver } from "../solver/solver.js";
import type { Strategy } from "../solver/strategy.js";
import type { AgentSetup } from "./setup.js";
import { tabulatedAgent } from "./tabulated.js";

export type Params = Readonly<Record<string, number | string>>;

/** A sentence on each value that seems to have swallowed the next parameter. */
export const lostCommas = (params: Params): string[] =>
  Object.entries(params)
    .filter(([, value]) => /\s[^\s=]+=/.test(String(value)))
    .map(
      ([key, value]) =>
        `${key} is ${quote(value)}. Is a comma missing? PowerShell turns one into a space, unless the agent is in quotes.`,
    );

/** The parameters that a tuner may search. */
export interface Tunable {
  defaults(rules: Rules): Record<string, number>;
  /** A parameter's own name, from however it was typed. */
  key(rules: Rules, typed: string): string;
  /** Where to look unless told. */
  range(key: string): number[];
}

export interface BuiltIn {
  summary: string;
  /** What it gives up points for on purpose, if anything. */
  playsFor?: "target" | "win";
  /** Refuses parameters that it cannot take. Without this it takes none. `rules` are left out where they are not yet known. */
  check?(params: Params, rules?: Rules): void;
  /** Says so if a parameter does nothing at a table of this many. */
  warning?(params: Params, seats: number): string | undefined;
  tunable?: Tunable;
  create(solver: Solver, setup: Pick<AgentSetup, "params" | "random">): Agent;
  /** The same agent for one game, making the engine's own moves with no view. `draw` is its `random` as 32 bits. */
  direct?(draw: () => number): (game: Position & { tables: RuleTables }) => number;
  /** Its aim in each turn, if it plans for one. */
  aimIn?(solver: Solver, params: Params): (turn: Turn) => Aim;
  /** Its play as a table, if it decides from its card alone. That brings the fast path and `exact`. */
  strategy?(rules: Rules, params: Params, alone: boolean): Strategy | undefined;
  /** The tables that it reads, where it has no `strategy`. */
  solves?(params: Params): Solve[];
  /** Its exact figures, where it has no `strategy`. */
  outcome?(solver: Solver, params: Params): Steps<ExactOutcome>;
}

/** The declaration of an agent that always follows a strategy. */
export const following = (
  strategy: (rules: Rules, params: Params) => Strategy,
): Pick<BuiltIn, "create" | "strategy"> => ({
  strategy,
  create: (solver, { params }) => tabulatedAgent(solver, strategy(solver.tables.rules, params)),
});
