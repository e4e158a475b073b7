// The whole public API. Every name here is a promise: it keeps working in every later release.
export { greedy } from "./agents/greedy.js";
export { heuristic } from "./agents/heuristic.js";
export { advise, createGame, type Game, playGame, playTurn, score } from "./agents/library.js";
export { optimal } from "./agents/optimal.js";
export type { TurnEnd } from "./agents/planner.js";
export { random } from "./agents/random.js";
export type { AgentFactory, AgentSetup } from "./agents/setup.js";
export { tactical } from "./agents/tactical.js";
export type { Action, Agent, Choice, Standing, View } from "./engine/agent.js";
export type { Category } from "./engine/boxes.js";
export { IllegalMoveError, InputError } from "./engine/errors.js";
export { getRules, type Rules } from "./engine/rules.js";
export type { BenchResult, MatchResult } from "./report/record.js";
export { bench, exact, match } from "./runner/api.js";
export type { Advice } from "./solver/advise.js";
