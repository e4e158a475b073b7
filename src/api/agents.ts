/** The built-in agents, as factories like a bot's default export. */
import { GREEDY } from "../agents/greedy.js";
import { heuristicStrategy } from "../agents/heuristic.js";
import { randomAgent } from "../agents/random.js";
import type { AgentSetup, Params } from "../agents/setup.js";
import { tabulatedAgent } from "../agents/tabulated.js";
import { tacticalAgent } from "../agents/tactical.js";
import type { Agent } from "../engine/agent.js";
import { OPTIMAL } from "../solver/strategy.js";
import { solverFor } from "./solvers.js";

type Setup = Pick<AgentSetup, "rules">;

/** Keeps each die on the toss of a coin, rolls three times, then takes any legal box. */
export const random = (setup: Pick<AgentSetup, "random">): Agent => randomAgent(setup);

/** Maximises the points that it expects to write this turn, ignoring bonuses and later turns. */
export const greedy = ({ rules }: Setup): Agent => tabulatedAgent(solverFor(rules), GREEDY);

/** Plans its turn against a par for each box and its progress towards the upper bonus. It needs no solve. */
export function heuristic({ rules, params = {} }: Setup & { params?: Params }): Agent {
  const solver = solverFor(rules);
  return tabulatedAgent(solver, heuristicStrategy(solver.tables.rules, params));
}

/** Maximises the expected final total. */
export const optimal = ({ rules }: Setup): Agent => tabulatedAgent(solverFor(rules), OPTIMAL);

/** Plays for the best chance of winning, given all the cards. Alone, it plays as `optimal`. */
export const tactical = ({ rules }: Setup): Agent => tacticalAgent(solverFor(rules));
