import type { Game } from "../engine/game.js";
import type { Solution } from "./solution.js";
import type { TurnPlan } from "./turn-plan.js";

export interface Decision {
  seat: number;
  round: number;
  sheet: number;
  roll: number;
  rollsLeft: number;
  move: number;
  best: number;
  /** The expected final total after the best move, minus that after the move made. */
  loss: number;
  /** The expected final total after the roll that gave these dice, minus that before it. */
  luck: number;
}

/** Judges every move so far, of every seat, in the order they were made. */
export function reviewGame(solution: Solution, played: Game): Decision[] {
  const game = played.restarted();
  let plan: TurnPlan;
  let beforeRoll = 0;
  return played.moves.map((move) => {
    const { seat, sheet, roll, rollsLeft, card } = game;
    if (game.turnStarts) {
      plan = solution.explain(sheet, card.upperTotal);
      beforeRoll = solution.toCome(sheet, card.upperTotal);
    }
    const best = plan.best(roll, rollsLeft);
    const luck = best.value - beforeRoll;
    const round = card.turns + 1;
    beforeRoll = plan.value(move, roll, rollsLeft);
    game.apply(move);
    return { seat, round, sheet, roll, rollsLeft, move, best: best.move, loss: best.value - beforeRoll, luck };
  });
}
