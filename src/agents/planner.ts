import { quote } from "../common/text.js";
import type { Action, Agent, View } from "../engine/agent.js";
import type { Category } from "../engine/boxes.js";
import { rollOf } from "../engine/dice.js";
import { actionOf } from "../engine/moves.js";
import { boxesIn } from "../engine/rule-tables.js";
import type { Scorecard } from "../engine/scorecard.js";
import { checkedCard } from "../notation/card-check.js";
import { endingsFor } from "../solver/endings.js";
import type { Solver } from "../solver/solver.js";
import { TurnPlanner } from "../solver/turn-plan.js";
import { planningAgent } from "./planning.js";

/** One way in which the turn can end. */
export interface TurnEnd<Box extends string = Category> {
  category: Box;
  points: number;
  /** The bonuses that this box earns now. */
  yahtzeeBonus: number;
  upperBonus: number;
  /** The card after this box is filled. */
  open: readonly Box[];
  upperTotal: number;
  total: number;
  /** Whether the Yahtzee box then holds points, under rules where that changes later turns. */
  yahtzeeScored: boolean;
}

/** How much an agent likes a way to end the turn. Higher is better. */
export type Valuation<Box extends string = Category> = (end: TurnEnd<Box>, view: View<Box>) => number;

/** Finds the holds and the box with the highest expected valuation, exactly, over both rerolls. */
export interface Planner<Box extends string = Category> {
  /** An agent that plays by this valuation. It plans once a turn. */
  agent(valuation: Valuation<Box>): Agent<Box>;
  /** Every distinct legal move with its expected valuation, best first. */
  rank(view: View<Box>, valuation: Valuation<Box>): { action: Action<Box>; value: number }[];
}

type EndingValues = (card: Scorecard, view: View) => (ending: number) => number;

function endingValues(valuation: Valuation): EndingValues {
  return ({ tables, sheet, upperTotal, total }, view) => {
    const endings = endingsFor(tables.rules);
    let open: Category[] = [];
    let openFor = -1;
    return (ending) => {
      const next = endings.sheetAfter(sheet, ending);
      if (next !== openFor) open = boxesIn(tables.unfilled(next)).map((box) => tables.names[box]);
      openFor = next;
      const end: TurnEnd = {
        category: tables.names[endings.box[ending]],
        points: endings.points[ending],
        yahtzeeBonus: endings.yahtzeeBonus[ending],
        upperBonus: tables.upperBonusEarned(upperTotal, endings.upperPoints[ending]),
        open,
        upperTotal: upperTotal + endings.upperPoints[ending],
        total: total + endings.gain(upperTotal, ending),
        yahtzeeScored: tables.hasScored(next),
      };
      const value = valuation(end, view);
      if (Number.isFinite(value)) return value;
      throw new TypeError(
        `A valuation must be a finite number, but ${end.points} in ${end.category} got ${quote(value)}.`,
      );
    };
  };
}

export function plannerFor(solver: Solver): Planner {
  const { tables } = solver;
  return {
    agent: (valuation) =>
      planningAgent(solver, (card, view, planner) => {
        const plan = planner.plan(card.sheet, endingValues(valuation)(card, view));
        return (roll, rollsLeft) => plan.best(roll, rollsLeft).move;
      }),
    rank(view, valuation) {
      const card = checkedCard(tables, view);
      const plan = new TurnPlanner(solver.kernel64).plan(card.sheet, endingValues(valuation)(card, view));
      const moves = plan.ranked(rollOf(view.dice), view.rollsLeft);
      return moves.map(({ move, value }) => ({ action: actionOf(tables, move), value }));
    },
  };
}
