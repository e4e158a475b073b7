/** The built-in agents, as factories like a bot's default export. */
import type { BuiltIn, Params } from "../agents/declaration.js";
import { GREEDY } from "../agents/greedy.js";
import { HEURISTIC } from "../agents/heuristic.js";
import { PERFECT } from "../agents/optimal.js";
import { randomAgent } from "../agents/random.js";
import type { AgentSetup } from "../agents/setup.js";
import { TACTICAL } from "../agents/tactical.js";
import { TARGET } from "../agents/target.js";
import { InputError } from "../common/errors.js";
import { describeValue, isRecord } from "../common/text.js";
import type { Agent } from "../engine/agent.js";
import type { Category } from "../engine/boxes.js";
import type { Solver } from "../solver/solver.js";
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

function created<Box extends string>(agent: BuiltIn, setup: Setup<Box> & { params?: Params }): Agent<Box> {
  const solver = solverOf(setup);
  const { params = {} } = setup;
  if (isRecord(params) || !agent.check) return forCard(agent.create(solver, { params, random: Math.random }));
  throw new InputError(`"params" is an object, such as { chance: 20 }; not ${describeValue(params)}.`);
}

/** Keeps each die on the toss of a coin, rolls three times, then takes any legal box. */
export function random<Box extends string = Category>(setup: Pick<AgentSetup, "random">): Agent<Box> {
  if (typeof setup?.random === "function") return forCard(randomAgent(setup));
  throw new InputError("random() takes a bot's setup, or a source of numbers as in { random: Math.random }.");
}

/** Maximises the points that it expects to write this turn, ignoring bonuses and later turns. */
export const greedy = <Box extends string = Category>(setup: Setup<Box>): Agent<Box> => created(GREEDY, setup);

/** Plans its turn against a par for each box and its progress towards the upper bonus. It needs no solve. */
export function heuristic<Box extends string = Category>(setup: Setup<Box> & { params?: Params }): Agent<Box> {
  solverOf(setup).countUse();
  return created(HEURISTIC, setup);
}

/** Maximises the expected final total. */
export const optimal = <Box extends string = Category>(setup: Setup<Box>): Agent<Box> => created(PERFECT, setup);

/** Plays for the best chance of winning, given all the cards. Alone, it plays as `optimal`. */
export const tactical = <Box extends string = Category>(setup: Setup<Box> & { params?: Params }): Agent<Box> =>
  created(TACTICAL, { rules: setup?.rules, params: { endgame: setup?.params?.endgame ?? 0 } });

/** Plays for the best chance of ending on `params.score` or more, and for the mean once that is sure or lost. */
export const target = <Box extends string = Category>(setup: Setup<Box> & { params: Params }): Agent<Box> =>
  // A bot that wraps it may have parameters of its own.
  created(TARGET, { rules: setup?.rules, params: { score: setup?.params?.score } });
