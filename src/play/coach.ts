/** What perfect play has to say to people while they play: hints, comments on their moves, and their chances. */

import type { Steps } from "../common/steps.js";
import type { DealtGame } from "../engine/game.js";
import { fixed, moveWords } from "../report/format.js";
import { planFor, roundedChance, valueBefore } from "../solver/aims/aim.js";
import { MEAN } from "../solver/aims/mean.js";
import { winning } from "../solver/aims/win.js";
import { type PlayedMove, turnOf } from "../solver/judge.js";
import type { Situation } from "../solver/outlook.js";
import type { Solver } from "../solver/solver.js";
import { gradeMove, isMistake, type RankedMove, rankedMoves, useful } from "./grading.js";
import { costText, winText } from "./move-words.js";
import type { Session } from "./session.js";

const HINTS_SHOWN = 3;

export const situationOf = (game: DealtGame): Situation => ({
  ...turnOf(game),
  roll: game.roll,
  rollsLeft: game.rollsLeft,
});

export const hintsFor = (solver: Solver, at: Situation): RankedMove[] =>
  useful(solver.tables, rankedMoves(solver, at)).slice(0, HINTS_SHOWN);

/** The coach speaks only of mistakes. */
export function commentOn(solver: Solver, played: PlayedMove): string | undefined {
  const grading = gradeMove(solver, played);
  if (!isMistake(grading)) return undefined;
  const better = moveWords(grading.best.action, grading.best.points);
  return `Coach: that ${costText(grading, played.atMost)}. With ${solver.tables.dice.faces[played.roll].join(" ")}, the best move was to ${better}.`;
}

/** The mover's chance of winning as things stand, or the total to expect where nobody else plays. */
export function* oddsText(solver: Solver, { game, names, mover, awaitsDice }: Session): Steps<string> {
  const turn = turnOf(game);
  const aim = turn.opponents.length > 0 ? winning() : MEAN;
  yield* aim.prepare(solver, turn);
  const value = !awaitsDice
    ? planFor(solver, aim, turn).best(game.roll, game.rollsLeft).value
    : game.turnStarts
      ? valueBefore(solver, aim, turn)
      : planFor(solver, aim, turn).value(game.moves[game.moves.length - 1], game.roll, game.rollsLeft + 1);
  if (aim === MEAN)
    return `There is nobody to beat. With the best play, ${mover.name} can expect ${fixed(turn.card.total + value, 1)} points.`;
  const chance = roundedChance(value);
  const other =
    names.length === 2 && game.left.length === 0 ? `, and ${names[2 - game.seat]}'s is ${winText(1 - chance)}` : "";
  const how = aim.isExact?.(game.tables, turn)
    ? "That is exact, for perfect play."
    : "That is if everyone plays for points after this turn.";
  return `${mover.name}'s chance of winning is ${winText(chance)}${other}. ${how}`;
}
