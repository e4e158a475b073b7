import type { Agent } from "../engine/agent.js";
import type { RuleTables } from "../engine/rule-tables.js";
import type { Rules } from "../engine/rules.js";
import { Scorecard } from "../engine/scorecard.js";
import type { Solver } from "../solver/solver.js";
import { OPTIMAL, type Strategy } from "../solver/strategy.js";
import type { Goal } from "../solver/target/layout.js";
import { goalOf } from "../solver/target/layout.js";
import { GREEDY } from "./greedy.js";
import { heuristicDefaults, heuristicStrategy } from "./heuristic.js";
import { randomAgent } from "./random.js";
import type { AgentSetup, Params } from "./setup.js";
import { tabulatedAgent } from "./tabulated.js";
import { tacticalAgent } from "./tactical.js";
import { targetAgent, targetScore } from "./target.js";

export interface BuiltIn {
  summary: string;
  create(solver: Solver, setup: Pick<AgentSetup, "params" | "random">): Agent;
  /** Its play as a table, if it decides from its card alone. That brings the fast path and `exact`. */
  strategy?(rules: Rules, params: Params): Strategy;
  /** With opponents it leaves its strategy, and needs the distributions of the points to come. */
  watchesOpponents?: true;
  /** The score that it plays for. Its solver's memory must then have `targets`. */
  score?(params: Params): number;
  /** Its parameters, if it has any with defaults. */
  defaults?(rules: Rules): Params;
}

const playing = (strategy: NonNullable<BuiltIn["strategy"]>): Pick<BuiltIn, "create" | "strategy"> => ({
  strategy,
  create: (solver, { params }) => tabulatedAgent(solver, strategy(solver.tables.rules, params)),
});

export const BUILT_IN: Readonly<Record<string, BuiltIn>> = {
  random: { summary: "Keeps dice and picks boxes by chance", create: (_, setup) => randomAgent(setup) },
  greedy: { summary: "Goes for the most points this turn", ...playing(() => GREEDY) },
  heuristic: {
    summary: "Plans against a par for each box; made to be tuned",
    ...playing(heuristicStrategy),
    defaults: heuristicDefaults,
  },
  optimal: { summary: "Perfect play for the highest mean", ...playing(() => OPTIMAL) },
  tactical: {
    summary: "Plays to win, watching every card; alone, as optimal",
    create: tacticalAgent,
    strategy: () => OPTIMAL,
    watchesOpponents: true,
  },
  target: {
    summary: "Has the best chance of a score, as in target:score=300",
    create: (solver, { params }) => targetAgent(solver, targetScore(params)),
    score: targetScore,
  },
};

/** The goal that covers the scores which these agents play for, if any does. */
export function goalFor(
  tables: RuleTables,
  agents: readonly { kind: string; program: string; params: Params }[],
): Goal | undefined {
  const scores = agents.flatMap(({ kind, program, params }) =>
    kind === "built-in" ? (BUILT_IN[program].score?.(params) ?? []) : [],
  );
  const possible = scores.filter((score) => score <= tables.highestScore);
  return scores.length > 0 ? goalOf(new Scorecard(tables), possible.length > 0 ? possible : scores) : undefined;
}
