/** The solver as bots and programs ask it. Everything that they give is checked here. */

import { badInput } from "../common/errors.js";
import { wholeNumber } from "../common/numbers.js";
import { checkOptions } from "../common/options.js";
import { option } from "../common/phrase.js";
import { describeValue } from "../common/text.js";
import type { View } from "../engine/agent.js";
import type { Category } from "../engine/boxes.js";
import { rollOf } from "../engine/dice.js";
import type { RuleTables } from "../engine/rule-tables.js";
import { MOST_BOXES } from "../engine/rules.js";
import type { CardState } from "../engine/scorecard.js";
import type { OpponentOption, StandingOption } from "../notation/standings.js";
import { cardOfStanding, parseOpponents, stateOfStanding } from "../notation/standings.js";
import type { Advice } from "../solver/advise.js";
import { adviceFor } from "../solver/advise.js";
import type { Aim, Turn } from "../solver/aims/aim.js";
import { MEAN } from "../solver/aims/mean.js";
import { reaching } from "../solver/aims/target.js";
import { RACE, USUAL_ENDGAME, winning } from "../solver/aims/win.js";
import { HIGHEST_TARGET } from "../solver/reaching/layout.js";
import type { Solver } from "../solver/solver.js";

export interface AimOptions {
  /** Ranks by the best chance of ending on this score or more. */
  target?: number;
  /** `"win"` ranks by the chance of beating the opponents. The default is the highest mean. */
  aim?: "mean" | "win";
  /** In play to win against one opponent, the chance is exact once neither has more than this many boxes open (3). */
  endgame?: number;
}

/** Perfect play. Each table is made on first use, once for the whole run, and the bot's clock stops meanwhile. */
export interface Adviser<Box extends string = Category> {
  /** Every distinct legal move, best first. With a target or the aim to win, each has its `chance`. */
  advise(view: View<Box>, aim: { target: number } | { aim: "win"; endgame?: number }): Required<Advice<Box>>[];
  advise(view: View<Box>, aim?: AimOptions): Advice<Box>[];
  /** The expected final total of a card between turns, such as an opponent's. */
  expected(standing: StandingOption<Box>): number;
  /** The chance of each final total, ascending, under play for the mean. */
  distribution(standing: StandingOption<Box>): { score: number; probability: number }[];
  /** The chance of winning between turns, if all then play for the mean. Those who tie share the win. */
  winChance(standing: StandingOption<Box>, opponents: readonly OpponentOption<Box>[]): number;
}

/** The aim that the options ask for, and the turn as it bears on that. Opponents count only in play to win. */
export function aimAndTurn(
  tables: RuleTables,
  card: CardState,
  { target, aim = "mean", endgame, opponents }: AimOptions & { opponents?: readonly OpponentOption[] },
): [Aim, Turn] {
  if (aim !== "mean" && aim !== "win")
    throw badInput`${option("aim")} is "mean" or "win", not ${describeValue(aim)}. For a score, give ${option("target", 300)}.`;
  if (aim === "win" && target !== undefined)
    throw badInput`${option("target")} and ${option("opponents")} are two aims. Give one of them.`;
  if (aim !== "win" && endgame !== undefined)
    throw badInput`${option("endgame")} is for play to win against ${option("opponents")}. Leave it out.`;
  if (aim === "win")
    return [
      winning(wholeNumber(endgame ?? USUAL_ENDGAME, option("endgame"), 0, MOST_BOXES)),
      { card, opponents: parseOpponents(tables, opponents) },
    ];
  return [target === undefined ? MEAN : reaching(checkedTarget(target)), { card, opponents: [] }];
}

export const checkedTarget = (target: number): number => wholeNumber(target, option("target"), 0, HIGHEST_TARGET);

export function adviserFor(solver: Solver): Adviser {
  const { tables } = solver;
  return {
    advise(view: View, options: AimOptions = {}) {
      checkOptions("advise", options, ["target", "aim", "endgame"]);
      const [aim, turn] = aimAndTurn(tables, cardOfStanding(tables, view), { ...options, opponents: view.opponents });
      return adviceFor(solver, aim, turn, rollOf(view.dice), view.rollsLeft) as Required<Advice>[];
    },
    expected(standing) {
      const card = stateOfStanding(tables, standing);
      return solver.solution(card.sheet).expected(card);
    },
    distribution(standing) {
      const card = stateOfStanding(tables, standing);
      return solver.table({ kind: "whole distributions", from: card.sheet }).of(card);
    },
    winChance(standing, opponents) {
      const card = stateOfStanding(tables, standing);
      const worth = RACE.worth(solver, { card, opponents: parseOpponents(tables, opponents) });
      return Math.min(1, worth(solver.states().index(card.sheet, card.upperTotal), 0));
    },
  };
}
