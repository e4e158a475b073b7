/** What perfect play has to say to people while they play: hints, and comments on their moves. */

import { DICE, facesOf } from "../engine/dice.js";
import type { DealtGame } from "../engine/game.js";
import { actionOf } from "../engine/moves.js";
import { fixed, moveText } from "../report/format.js";
import type { Advice } from "../solver/advise.js";
import { adviceFor } from "../solver/advise.js";
import { MEAN } from "../solver/aims/mean.js";
import { judgeMoves, turnOf } from "../solver/judge.js";
import type { Solver } from "../solver/solver.js";
import type { Session, Step } from "./session.js";

const HINTS_SHOWN = 3;
/** The coach lets a smaller loss pass. */
const COSTLY = 1;

/** Keeping all five dice only wastes a roll, so it is no hint. */
export const hintsFor = (solver: Solver, game: DealtGame): Advice[] =>
  adviceFor(solver, MEAN, turnOf(game), game.roll, game.rollsLeft)
    .filter(({ action }) => !("keep" in action && action.keep.length === DICE))
    .slice(0, HINTS_SHOWN);

/** Judges a step before it is taken. */
export function commentOn(solver: Solver, session: Session, step: Step): string | undefined {
  const played = session.moveIn(step);
  if (!played) return undefined;
  const { tables, card, roll } = session.game;
  const [{ best, loss }] = judgeMoves(solver, MEAN, [played]);
  if (loss < COSTLY) return undefined;
  const better = moveText(actionOf(tables, best), card.choices(roll));
  return `Coach: that cost ${played.atMost ? "at least " : ""}${fixed(loss, 1)} points. With ${facesOf(roll).join(" ")}, the best move was to ${better}.`;
}
