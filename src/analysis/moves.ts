import { sum } from "../common/numbers.js";
import type { Card } from "../engine/agent.js";
import type { DealtGame } from "../engine/game.js";
import { actionOf, pointsOf } from "../engine/moves.js";
import type { RuleTables } from "../engine/rule-tables.js";
import type { Decision } from "../solver/judge.js";
import type { JudgedMove } from "./record.js";
import type { ReplayedSeat } from "./replay.js";

export function judgedMove(tables: RuleTables, decision: Omit<Decision, "seat" | "luck" | "value">): JudgedMove {
  const { round, roll, rollsLeft, move, best, loss } = decision;
  return {
    round,
    dice: [...tables.dice.faces[roll]],
    rollsLeft,
    action: actionOf(tables, move),
    points: pointsOf(tables, decision, move),
    best: actionOf(tables, best),
    bestPoints: pointsOf(tables, decision, best),
    loss,
  };
}

/** One seat's part of a reviewed game. */
export function replayedSeat(game: DealtGame, all: readonly Decision[], seat: number, agent: string): ReplayedSeat {
  const own = all.filter((decision) => decision.seat === seat);
  const { card, upperTotal, yahtzeeBonus } = game.cards[seat - 1].standing(seat);
  const before = (sheet: number): Card =>
    Object.fromEntries(
      game.tables.filled(sheet).map((box) => [game.tables.names[box], game.cards[seat - 1].points[box]]),
    );
  return {
    agent,
    seat,
    total: game.cards[seat - 1].total,
    card,
    upperBonus: game.tables.upperBonus(upperTotal),
    yahtzeeBonus,
    luck: sum(own.map(({ luck }) => luck)),
    loss: sum(own.map(({ loss }) => loss)),
    decisions: own.map((decision) => ({
      ...judgedMove(game.tables, decision),
      luck: decision.luck,
      card: before(decision.sheet),
    })),
  };
}
