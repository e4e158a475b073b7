import type { Agent, Standing, View } from "../engine/agent.js";
import type { Category } from "../engine/boxes.js";
import { rollOf } from "../engine/dice.js";
import type { Rules } from "../engine/rules.js";
import { checkedCard } from "../notation/cards.js";
import { type Advice, adviceFor } from "../solver/advise.js";
import type { Solver } from "../solver/solver.js";
import { type Planner, plannerFor } from "./planner.js";

export type Params = Readonly<Record<string, number | string>>;

/** Perfect play for the highest mean. The game is solved on first use, once for the whole run. */
export interface Adviser<Box extends string = Category> {
  /** Every distinct legal move, best first. */
  advise(view: View<Box>): Advice<Box>[];
  /** The expected final total of a card between turns, such as an opponent's. */
  expected(standing: Pick<Standing<Box>, "card" | "yahtzeeBonus">): number;
}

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

function adviserFor(solver: Solver): Adviser {
  const { tables } = solver;
  return {
    advise: (view) => adviceFor(solver, checkedCard(tables, view), rollOf(view.dice), view.rollsLeft),
    expected(standing) {
      const card = checkedCard(tables, standing);
      return solver.solution(card.sheet).expected(card);
    },
  };
}

/** Gives the setup for each game of one agent, from that game's random stream. */
export function setupsFor(solver: Solver, params: Params): (random: () => number) => AgentSetup {
  const { rules } = solver.tables;
  const planner = plannerFor(solver);
  const adviser = adviserFor(solver);
  // A copy for each game, so that a bot that writes to its params cannot carry that into the next.
  return (random) => ({ rules, params: { ...params }, random, planner, solver: adviser });
}
