import { KEEP_FACES, without } from "../engine/dice.js";
import type { DealtGame } from "../engine/game.js";
import { isKeep } from "../engine/moves.js";
import { type CardState, stateOfCard } from "../engine/scorecard.js";
import type { Aim, Turn } from "./aims/aim.js";
import { planAndValue } from "./aims/aim.js";
import type { Solver } from "./solver.js";
import type { TurnPlan } from "./turn-plan.js";

/** A move, with all that its worth depends on. */
export interface PlayedMove extends Turn {
  seat: number;
  round: number;
  roll: number;
  rollsLeft: number;
  move: number;
  /** Nobody said what was kept, so it may have been any part of `move`. It is taken to be the best of them. */
  atMost?: boolean;
}

/** Its figures are in the units of the aim: points of the expected total, or a chance. */
export interface Decision extends Omit<PlayedMove, keyof Turn | "atMost"> {
  sheet: number;
  best: number;
  /** The value after the best move, minus that after the move made. */
  loss: number;
  /** The value after the move made. */
  value: number;
  /** The value after the roll that gave these dice, minus that before it. */
  luck: number;
}

/** The cards as the seat to move finds them. */
export function turnOf(game: DealtGame): Turn {
  const opponents: CardState[] = [];
  for (let seat = 1; seat <= game.cards.length; seat++)
    if (seat !== game.seat && !game.hasLeft(seat)) opponents.push(stateOfCard(game.cards[seat - 1]));
  return { card: stateOfCard(game.card), opponents };
}

export function playedMove(game: DealtGame, move: number): PlayedMove {
  const { seat, roll, rollsLeft } = game;
  // Spreading the turn here would take a seventh of a reviewed match's time.
  const { card, opponents } = turnOf(game);
  return { card, opponents, seat, round: game.card.turns + 1, roll, rollsLeft, move };
}

/** Whether the move that was made may have been this one. */
export const mayBe = ({ move, atMost }: Pick<PlayedMove, "move" | "atMost">, other: number): boolean =>
  atMost ? isKeep(other) && without(KEEP_FACES[other], KEEP_FACES[move]).length === 0 : other === move;

/** A move to judge. Without `move`, it is the best. */
type ToJudge = Omit<PlayedMove, "opponents" | "move"> & { move?: number };

function moveMade(plan: TurnPlan, { move, atMost, roll, rollsLeft }: ToJudge): number | undefined {
  if (!atMost || move === undefined) return move;
  return plan.ranked(roll, rollsLeft).filter((each) => mayBe({ move, atMost }, each.move))[0].move;
}

/** `beforeRoll` is the value before the roll that gave its dice. */
export function judgeMove(plan: TurnPlan, beforeRoll: number, played: ToJudge): Decision {
  const { seat, round, card, roll, rollsLeft } = played;
  const best = plan.best(roll, rollsLeft);
  const move = moveMade(plan, played) ?? best.move;
  const value = plan.value(move, roll, rollsLeft);
  const luck = best.value - beforeRoll;
  return {
    seat,
    round,
    sheet: card.sheet,
    roll,
    rollsLeft,
    move,
    best: best.move,
    loss: best.value - value,
    value,
    luck,
  };
}

/**
 * Judges moves in the order that they were made. The luck of the first counts only if it starts a turn. `known` has
 * the decisions of any whole turns that are judged already, at the places of their moves.
 */
export function judgeMoves(
  solver: Solver,
  aim: Aim,
  played: readonly PlayedMove[],
  known: readonly Decision[] = [],
): Decision[] {
  let plan: TurnPlan | undefined;
  let beforeRoll = 0;
  return played.map((each, at) => {
    if (known[at]) return known[at];
    if (!plan || each.rollsLeft === solver.tables.rerolls) [plan, beforeRoll] = planAndValue(solver, aim, each);
    const decision = judgeMove(plan, beforeRoll, each);
    beforeRoll = decision.value;
    return decision;
  });
}

/** Every move so far of a dealt game, of every seat. */
export function movesIn(played: DealtGame): PlayedMove[] {
  const game = played.restarted();
  return played.moves.map((move) => {
    const record = playedMove(game, move);
    game.apply(move);
    return record;
  });
}

export const judgeGame = (solver: Solver, aim: Aim, played: DealtGame): Decision[] =>
  judgeMoves(solver, aim, movesIn(played));
