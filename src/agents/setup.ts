import type { Agent } from "../engine/agent.js";
import type { Category } from "../engine/boxes.js";
import type { Rules } from "../engine/rules.js";
import type { Solver } from "../solver/solver.js";
import type { Adviser } from "./adviser.js";
import { adviserFor } from "./adviser.js";
import type { Params } from "./declaration.js";
import { type Planner, plannerFor } from "./planner.js";

/** What an agent is given at the start of each game. */
export interface AgentSetup<Box extends string = Category> {
  readonly rules: Rules<Box>;
  /** From `:key=value` after the agent's name. A value is a number if it reads as one. */
  readonly params: Params;
  /** A seeded number in [0, 1). The stream restarts with each game, and has no bearing on the dice. */
  readonly random: () => number;
  readonly planner: Planner<Box>;
  readonly solver: Adviser<Box>;
}

/** Makes the agent for one game. It is a bot module's default export. */
export type AgentFactory<Box extends string = Category> = (setup: AgentSetup<Box>) => Agent<Box>;

/** Gives the setup for each game of one agent, from that game's random stream. */
export function setupsFor(
  solver: Solver,
  params: Params,
  copy = (of: Params): Params => ({ ...of }),
): (random: () => number) => AgentSetup {
  const { rules } = solver.tables;
  const planner = plannerFor(solver);
  const adviser = adviserFor(solver);
  // A copy for each game, so that a bot that writes to its params cannot carry that into the next.
  return (random) => ({ rules, params: copy(params), random, planner, solver: adviser });
}
