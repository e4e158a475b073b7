/** Agents that plan when a turn starts, and follow the plan through it. */

import type { Agent, View } from "../engine/agent.js";
import { rollOf } from "../engine/dice.js";
import { actionOf } from "../engine/moves.js";
import type { Scorecard } from "../engine/scorecard.js";
import { checkedCard } from "../notation/card-check.js";
import type { Aim, Moves, Turn } from "../solver/aims/aim.js";
import { movesFor } from "../solver/aims/aim.js";
import type { Solver } from "../solver/solver.js";
import { TurnPlanner } from "../solver/turn-plan.js";

type TurnPlanning = (card: Scorecard, view: View, planner: TurnPlanner) => Moves;

export function planningAgent(solver: Solver, planTurn: TurnPlanning): Agent {
  const { tables } = solver;
  const planner = new TurnPlanner(solver.kernel64);
  let moves: Moves;
  let planned: View["card"] | undefined;
  return {
    decide(view) {
      if (view.rollsLeft === tables.rerolls || view.card !== planned)
        moves = planTurn(checkedCard(tables, view), view, planner);
      planned = view.card;
      return actionOf(tables, moves(rollOf(view.dice), view.rollsLeft));
    },
  };
}

/** Makes the best moves for the aim that it has in each turn. */
export const aimingAgent = (solver: Solver, aimIn: (turn: Turn) => Aim): Agent =>
  planningAgent(solver, (card, { opponents = [] }, planner) => {
    const turn = { card, opponents: opponents.map((standing) => checkedCard(solver.tables, standing)) };
    return movesFor(solver, aimIn(turn), turn, planner);
  });
