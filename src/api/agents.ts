/** The built-in agents, as factories like a bot's default export. */
import { GREEDY } from "../agents/greedy.js";
import { heuristicStrategy } from "../agents/heuristic.js";
import { randomAgent } from "../agents/random.js";
import type { AgentSetup, Params } from "../agents/setup.js";
import { tabulatedAgent } from "../agents/tabulated.js";
import { tacticalAgent } from "../agents/tactical.js";
import { InputError } from "../common/errors.js";
import { describeValue, isRecord } from "../common/text.js";
import type { Agent } from "../engine/agent.js";
import type { Category } from "../engine/boxes.js";
import type { Solver } from "../solver/solver.js";
import { OPTIMAL } from "../solver/strategy.js";
import { solverFor } from "./solvers.js";

type Setup<Box extends string> = Pick<AgentSetup<Box>, "rules">;

/** Inside, the boxes of every card have the type `Category`. */
const forCard = <Box extends string>(agent: Agent): Agent<Box> => agent as unknown as Agent<Box>;

function solverOf(setup: Setup<string>): Solver {
  if (isRecord(setup) && isRecord(setup.rules)) return solverFor(setup.rules);
  const given = describeValue(isRecord(setup) ? setup.rules : setup);
  throw new InputError(
    `A built-in agent takes a bot's setup, or whole rules as in { rules: getRules("yatzy") }; not ${given}.`,
  );
}

/** Keeps each die on the toss of a coin, rolls three times, then takes any legal box. */
export function random<Box extends string = Category>(setup: Pick<AgentSetup, "random">): Agent<Box> {
  if (typeof setup?.random === "function") return forCard(randomAgent(setup));
  throw new InputError("random() takes a bot's setup, or a source of numbers as in { random: Math.random }.");
}

/** Maximises the points that it expects to write this turn, ignoring bonuses and later turns. */
export const greedy = <Box extends string = Category>(setup: Setup<Box>): Agent<Box> =>
  forCard(tabulatedAgent(solverOf(setup), GREEDY));

/** Plans its turn against a par for each box and its progress towards the upper bonus. It needs no solve. */
export function heuristic<Box extends string = Category>(setup: Setup<Box> & { params?: Params }): Agent<Box> {
  const solver = solverOf(setup);
  const { params = {} } = setup;
  if (!isRecord(params))
    throw new InputError(`"params" is an object, such as { chance: 20 }; not ${describeValue(params)}.`);
  return forCard(tabulatedAgent(solver, heuristicStrategy(solver.tables.rules, params)));
}

/** Maximises the expected final total. */
export const optimal = <Box extends string = Category>(setup: Setup<Box>): Agent<Box> =>
  forCard(tabulatedAgent(solverOf(setup), OPTIMAL));

/** Plays for the best chance of winning, given all the cards. Alone, it plays as `optimal`. */
export const tactical = <Box extends string = Category>(setup: Setup<Box>): Agent<Box> =>
  forCard(tacticalAgent(solverOf(setup)));
