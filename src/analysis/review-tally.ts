/** Turns judged games into what a run keeps of them. */
import { THROWS_PER_TURN } from "../engine/deal.js";
import { MOST_BOXES } from "../engine/rules.js";
import { moveAt, rollAt, sheetOf, type TurnLog } from "../engine/turn-log.js";
import { type Judged, judgeTurns } from "../solver/bulk-review.js";
import type { Solution } from "../solver/solution.js";
import {
  type Cost,
  emptyLeakTally,
  keepIfWorst,
  type LeakTally,
  type Mistake,
  NOTABLE_LOSS,
  PATTERNS,
  patternOf,
  UNITS_PER_POINT,
} from "./leaks.js";

export interface ReviewedGames {
  /** By game, in units. */
  luck: Int32Array;
  leaks: LeakTally;
}

/** Costs by a small whole number, in an array because that is quicker to add to than a record. */
class Costs {
  private readonly cells: Float64Array;

  constructor(keys: number) {
    this.cells = new Float64Array(2 * keys);
  }

  charge(key: number, units: number): void {
    this.cells[2 * key]++;
    this.cells[2 * key + 1] += units;
  }

  record(): Record<number, Cost> {
    const costs: Record<number, Cost> = {};
    for (let at = 0; at < this.cells.length; at += 2)
      if (this.cells[at] > 0) costs[at / 2] = [this.cells[at], this.cells[at + 1]];
    return costs;
  }
}

class LeakCounter {
  private readonly tally = emptyLeakTally();
  private readonly byPattern = new Costs(PATTERNS);
  private readonly byRound = new Costs(MOST_BOXES + 1);

  constructor(
    private readonly log: TurnLog,
    private readonly judged: Judged,
    private readonly firstGame: number,
  ) {}

  count(): LeakTally {
    const { losses } = this.judged;
    const stepsPerGame = this.log.turnsPerGame * THROWS_PER_TURN;
    for (let game = 0, step = 0; game < this.log.games; game++) {
      let lost = 0;
      for (const end = step + stepsPerGame; step < end; step++) {
        if (losses[step] === 0) continue;
        lost += losses[step];
        this.addMistake(game, step);
      }
      if (lost >= NOTABLE_LOSS) this.tally.losingGames++;
    }
    return { ...this.tally, byPattern: this.byPattern.record(), byRound: this.byRound.record() };
  }

  private addMistake(at: number, step: number): void {
    const { log, judged, tally } = this;
    const loss = judged.losses[step];
    const units = Math.round(loss * UNITS_PER_POINT);
    if (units === 0) return;
    const turn = (step / THROWS_PER_TURN) | 0;
    const mistake: Mistake = {
      game: this.firstGame + at,
      round: turn - at * log.turnsPerGame + 1,
      sheet: sheetOf(log.cards[turn]),
      roll: rollAt(log.rolls[turn], step % THROWS_PER_TURN),
      rollsLeft: log.tables.rerolls - (step % THROWS_PER_TURN),
      move: moveAt(log.moves[turn], step % THROWS_PER_TURN),
      best: judged.bests[step],
      loss,
    };
    this.byPattern.charge(patternOf(log.tables, mistake), units);
    this.byRound.charge(mistake.round, units);
    keepIfWorst(tally, mistake);
  }
}

export function reviewGames(solution: Solution, log: TurnLog, firstGame: number): ReviewedGames {
  const judged = judgeTurns(solution, log);
  const luck = new Int32Array(log.games).map((_, game) => Math.round(judged.luck[game] * UNITS_PER_POINT));
  return { luck, leaks: new LeakCounter(log, judged, firstGame).count() };
}
