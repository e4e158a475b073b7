import { InputError } from "../common/errors.js";
import { sum, wholeNumber } from "../common/numbers.js";
import { quote } from "../common/text.js";
import type { RuleTables } from "../engine/rule-tables.js";
import { boxesIn, tablesFor } from "../engine/rule-tables.js";
import { MOST_BOXES } from "../engine/rules.js";
import type { Aim, Turn } from "../solver/aims/aim.js";
import { MEAN } from "../solver/aims/mean.js";
import { isEndgame, RACE, USUAL_ENDGAME, winning } from "../solver/aims/win.js";
import { endgameLayout } from "../solver/endgame/layout.js";
import type { Solver } from "../solver/solver.js";
import { States } from "../solver/states.js";
import { OPTIMAL } from "../solver/strategy.js";
import type { BuiltIn, Params } from "./declaration.js";
import { aimingAgent } from "./planning.js";

function endgameOf({ endgame = 0, ...others }: Params): number {
  const [other] = Object.keys(others);
  if (other !== undefined)
    throw new InputError(
      `The agent tactical has no parameter ${quote(other)}. It takes only one, as in tactical:endgame=3.`,
    );
  return wholeNumber(endgame, "The endgame of tactical", 0, MOST_BOXES);
}

/** Lays out the endgames with the first and with the last boxes open, which refuses them if they are too large. */
function checkSize(tables: RuleTables, endgame: number): void {
  const boxes = boxesIn(tables.unfilled(0));
  const states = States.of(tables);
  for (const open of [boxes.slice(0, endgame), boxes.slice(-endgame)]) {
    const sheet = tables.sheetWithOpen(sum(open.map((box) => 1 << box)), false);
    if (sheet === undefined) continue;
    const card = { sheet, upperTotal: states.upperTotals(sheet)[states.upperTotals(sheet).length >> 1], total: 0 };
    try {
      endgameLayout(states, [card, card]);
    } catch (error) {
      throw error instanceof InputError
        ? new InputError(
            `Under these rules, tactical:endgame=${endgame} would take too much memory. Give a smaller number.`,
          )
        : error;
    }
  }
}

function aimIn({ tables }: Solver, params: Params): (turn: Turn) => Aim {
  const endgame = endgameOf(params);
  return (turn) => {
    if (turn.opponents.length === 0) return MEAN;
    return endgame > 0 && isEndgame(tables, turn, endgame) ? winning(endgame) : RACE;
  };
}

export const TACTICAL: BuiltIn = {
  summary: "Plays to win, watching every card; alone, as optimal",
  playsFor: "win",
  check: (params, rules) =>
    endgameOf(params) > USUAL_ENDGAME && rules && checkSize(tablesFor(rules), endgameOf(params)),
  warning: (params, seats) =>
    endgameOf(params) > 0 && seats !== 2
      ? "its endgame changes nothing here, since that is for games of two."
      : undefined,
  aimIn,
  create: (solver, { params }) => aimingAgent(solver, aimIn(solver, params)),
  strategy: (_rules, _params, alone) => (alone ? OPTIMAL : undefined),
  solves: () => [
    { kind: "solution", from: 0 },
    { kind: "distributions", from: 0 },
  ],
};
