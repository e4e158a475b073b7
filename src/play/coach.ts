/** What perfect play has to say to people: hints, comments on their moves, and a review of the game. */
import { replayedSeat } from "../analysis/moves.js";
import type { JudgedMove } from "../analysis/record.js";
import type { Action } from "../engine/agent.js";
import { facesOf } from "../engine/dice.js";
import type { Game } from "../engine/game.js";
import { actionOf, moveOf } from "../engine/moves.js";
import { fixed } from "../report/format.js";
import { moveText } from "../report/text/position.js";
import { sumText, VISIBLE_LOSS } from "../report/text/replay.js";
import { type Advice, adviceFor } from "../solver/advise.js";
import { reviewGame } from "../solver/review.js";
import type { Solver } from "../solver/solver.js";
import type { Session } from "./session.js";

const HINTS_SHOWN = 3;
/** The coach lets a smaller loss pass. */
const COSTLY = 1;
const WORST_SHOWN = 3;

export class Coach {
  constructor(private readonly solver: Solver) {}

  hints({ card, roll, rollsLeft }: Game): Advice[] {
    return adviceFor(this.solver, card, roll, rollsLeft).slice(0, HINTS_SHOWN);
  }

  /** Judges a legal action before it is made. */
  comment(game: Game, action: Action): string | undefined {
    const { tables, card, roll, rollsLeft } = game;
    const plan = this.solver.solution(card.sheet).explain(card.sheet, card.upperTotal);
    const best = plan.best(roll, rollsLeft);
    const loss = best.value - plan.value(moveOf(tables, game, action), roll, rollsLeft);
    if (loss < COSTLY) return undefined;
    const better = moveText(actionOf(tables, best.move), card.choices(roll));
    return `Coach: that cost ${fixed(loss, 1)} points. With ${facesOf(roll).join(" ")}, the best move was to ${better}.`;
  }

  /** For each seat: its score as luck and losses, and its costliest moves. */
  review({ game, names }: Session): { summary: string; worst: JudgedMove[] }[] {
    const solution = this.solver.solution();
    const decisions = reviewGame(solution, game);
    return names.map((name, at) => {
      const seat = replayedSeat(game, decisions, at + 1, name);
      const worst = seat.decisions.filter(({ loss }) => loss >= VISIBLE_LOSS).sort((a, b) => b.loss - a.loss);
      return { summary: `${name}: ${sumText(seat, solution.optimalMean)}`, worst: worst.slice(0, WORST_SHOWN) };
    });
  }
}
