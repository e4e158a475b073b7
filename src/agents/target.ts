import { InputError } from "../common/errors.js";
import { wholeNumber } from "../common/numbers.js";
import { quote } from "../common/text.js";
import { EMPTY_CARD } from "../engine/scorecard.js";
import type { Aim } from "../solver/aims/aim.js";
import { reaching } from "../solver/aims/target.js";
import { targetOutcome } from "../solver/exact.js";
import { goalOf, HIGHEST_TARGET } from "../solver/reaching/layout.js";
import type { BuiltIn, Params } from "./declaration.js";
import { aimingAgent } from "./planning.js";

function scoreOf({ score, ...others }: Params): number {
  const [other] = Object.keys(others);
  if (other !== undefined || score === undefined) {
    const fault = other === undefined ? "needs a score" : `has no parameter ${quote(other)}`;
    throw new InputError(`The agent target ${fault}. Write it as target:score=300.`);
  }
  return wholeNumber(score, "The score of target", 0, HIGHEST_TARGET);
}

function aimIn(_solver: unknown, params: Params): () => Aim {
  const aim = reaching(scoreOf(params));
  return () => aim;
}

export const TARGET: BuiltIn = {
  summary: "Has the best chance of a score, as in target:score=300",
  playsFor: "target",
  check: scoreOf,
  aimIn,
  create: (solver, { params }) => aimingAgent(solver, aimIn(solver, params)),
  solves: (params) => [
    { kind: "solution", from: 0 },
    { kind: "targets", from: 0, goal: goalOf(EMPTY_CARD, [scoreOf(params)]) },
  ],
  outcome: (solver, params) => targetOutcome(solver, scoreOf(params)),
};
