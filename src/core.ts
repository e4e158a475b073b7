// The public API that needs nothing of Node's. Every name here is a promise: it keeps working in every later release.
export type { TurnEnd } from "./agents/planner.js";
export type { AgentFactory, AgentSetup } from "./agents/setup.js";
export type { ValueCard, ValueSetup } from "./agents/value.js";
export { advise, odds } from "./api/advice.js";
export { greedy, heuristic, optimal, random, tactical, target } from "./api/agents.js";
export { createEnvironment, type Environment } from "./api/environment.js";
export { createGame, type Game, playGame, playTurn, score } from "./api/games.js";
export { describe, readMove } from "./api/words.js";
export { IllegalMoveError, InputError } from "./common/errors.js";
export type { Action, Agent, Choice, Standing, View } from "./engine/agent.js";
export type { Category } from "./engine/boxes.js";
export { getRules } from "./engine/get-rules.js";
export type { Rules } from "./engine/rules.js";
export type { Advice } from "./solver/advise.js";
