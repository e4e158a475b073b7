import { KEEP_FACES, without } from "../engine/dice.js";
import type { DealtGame } from "../engine/game.js";
import { isKeep } from "../engine/moves.js";
import type { Solution } from "./solution.js";
import type { TurnPlan } from "./turn-plan.js";

/** A move, with all that its worth depends on. */
export interface PlayedMove {
  seat: number;
  round: number;
  sheet: number;
  upperTotal: number;
  roll: number;
  rollsLeft: number;
  move: number;
  /** Nobody said what was kept, so it may have been any part of `move`. It is taken to be the best of them. */
  atMost?: boolean;
}

export interface Decision extends Omit<PlayedMove, "upperTotal" | "atMost"> {
  best: number;
  /** The expected final total after the best move, minus that after the move made. */
  loss: number;
  /** The expected final total after the roll that gave these dice, minus that before it. */
  luck: number;
}

export const playedMove = ({ seat, sheet, roll, rollsLeft, card }: DealtGame, move: number): PlayedMove => ({
  seat,
  round: card.turns + 1,
  sheet,
  upperTotal: card.upperTotal,
  roll,
  rollsLeft,
  move,
});

/** The move to judge. */
export function moveMade(plan: TurnPlan, { move, roll, rollsLeft, atMost }: PlayedMove): number {
  if (!atMost) return move;
  const isPart = (keep: number): boolean => isKeep(keep) && without(KEEP_FACES[keep], KEEP_FACES[move]).length === 0;
  return plan.ranked(roll, rollsLeft).filter((each) => isPart(each.move))[0].move;
}

/** Judges the moves of whole turns, in the order they were made. */
export function judgeMoves(solution: Solution, played: readonly PlayedMove[]): Decision[] {
  let plan: TurnPlan;
  let beforeRoll = 0;
  return played.map((each) => {
    const { seat, round, sheet, upperTotal, roll, rollsLeft } = each;
    if (rollsLeft === solution.states.tables.rerolls) {
      plan = solution.explain(sheet, upperTotal);
      beforeRoll = solution.toCome(sheet, upperTotal);
    }
    const best = plan.best(roll, rollsLeft);
    const luck = best.value - beforeRoll;
    const move = moveMade(plan, each);
    beforeRoll = plan.value(move, roll, rollsLeft);
    return { seat, round, sheet, roll, rollsLeft, move, best: best.move, loss: best.value - beforeRoll, luck };
  });
}

/** Judges every move so far of a dealt game, of every seat. */
export function judgeGame(solution: Solution, played: DealtGame): Decision[] {
  const game = played.restarted();
  const moves = played.moves.map((move) => {
    const record = playedMove(game, move);
    game.apply(move);
    return record;
  });
  return judgeMoves(solution, moves);
}
