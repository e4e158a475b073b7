/** Turns judged games into what a run keeps of them. */

import { range } from "../../common/numbers.js";
import type { FinalCards } from "../../engine/final-cards.js";
import { isKeep } from "../../engine/moves.js";
import { MOST_BOXES } from "../../engine/rules.js";
import { isRandom, moveIn, NO_TURN, rollIn, sheetOf, type TurnLog } from "../../engine/turn-log.js";
import { type Judged, judgeTurns } from "../../solver/bulk-judge.js";
import type { Solution } from "../../solver/solution.js";
import { MOVE_KINDS, type MoveKinds, moveKindsFor, RANDOM_MIX_UP } from "./move-kinds.js";
import { EARLY_GAMES, packDecision, packSample, SAMPLES } from "./samples.js";
import {
  BOX_CHOICES,
  type Cost,
  emptyLeakTally,
  HOLDS,
  keepIfWorst,
  type LeakTally,
  type Mistake,
  NOTABLE_LOSS,
  UNITS_PER_POINT,
} from "./tally.js";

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

  /** Returns how many the key has had. */
  charge(key: number, units: number): number {
    this.cells[2 * key + 1] += units;
    return ++this.cells[2 * key];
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
  private readonly byDecision = new Costs(2);
  private readonly byRound = new Costs(MOST_BOXES + 1);

  private readonly byMixUp = new Costs(MOVE_KINDS ** 2);
  private readonly kinds: MoveKinds;

  constructor(
    private readonly log: TurnLog,
    private readonly judged: Judged,
    private readonly firstGame: number,
    private readonly finalPoints: Uint8Array,
  ) {
    this.kinds = moveKindsFor(log.tables.rules);
  }

  count(): LeakTally {
    const { losses } = this.judged;
    const stepsPerGame = this.log.turnsPerGame * this.log.stepsPerTurn;
    for (let game = 0, step = 0; game < this.log.games; game++) {
      let lost = 0;
      for (const end = step + stepsPerGame; step < end; step++) {
        if (losses[step] === 0) continue;
        lost += losses[step];
        this.addMistake(game, step);
      }
      if (lost >= NOTABLE_LOSS) this.tally.losingGames++;
    }
    const earlyTurns = Math.min(this.log.games, EARLY_GAMES + 1 - this.firstGame) * this.log.turnsPerGame;
    for (let turn = 0; turn < earlyTurns; turn++) if (this.log.cards[turn] !== NO_TURN) this.addEarly(turn);
    return {
      ...this.tally,
      byDecision: this.byDecision.record(),
      byRound: this.byRound.record(),
      byMixUp: this.byMixUp.record(),
    };
  }

  private addEarly(turn: number): void {
    const { log, judged } = this;
    for (let step = 0, move = 0; isKeep(move); step++) {
      const card = log.cards[turn];
      const at = turn * log.stepsPerTurn + step;
      const roll = rollIn(log.steps[at]);
      const wrong = Math.round(judged.losses[at] * UNITS_PER_POINT) > 0;
      const missed = wrong
        ? this.kinds.of({ sheet: sheetOf(card), roll, rollsLeft: log.tables.rerolls - step }, judged.bests[at])
        : -1;
      move = moveIn(log.steps[at]);
      if (isRandom(log.steps[at])) continue;
      this.tally.early.push(...packDecision(card, roll, log.tables.rerolls - step, move, missed + 1));
    }
  }

  private addSample(
    mixUp: number,
    turn: number,
    { game, round, roll, rollsLeft, move, best }: Mistake,
    units: number,
  ): void {
    const { log, tally } = this;
    const earnsBonus = (earlier: number): boolean => {
      const last = log.steps.subarray(earlier * log.stepsPerTurn).find((step) => !isKeep(moveIn(step))) as number;
      return log.tables.yahtzeeBonus(sheetOf(log.cards[earlier]), rollIn(last)) > 0;
    };
    const bonuses = range(round - 1).filter(
      (back) => log.tables.hasScored(log.cards[turn]) && earnsBonus(turn - 1 - back),
    ).length;
    const points = this.finalPoints.subarray((game - this.firstGame) * MOST_BOXES);
    tally.samples[mixUp] ??= [];
    tally.samples[mixUp].push(
      ...packSample(packDecision(log.cards[turn], roll, rollsLeft, move, best), units, bonuses, points),
    );
  }

  private addMistake(at: number, step: number): void {
    const { log, judged, tally } = this;
    const loss = judged.losses[step];
    const units = Math.round(loss * UNITS_PER_POINT);
    if (units === 0) return;
    const turn = (step / log.stepsPerTurn) | 0;
    const mistake: Mistake = {
      game: this.firstGame + at,
      round: turn - at * log.turnsPerGame + 1,
      sheet: sheetOf(log.cards[turn]),
      roll: rollIn(log.steps[step]),
      rollsLeft: (turn + 1) * log.stepsPerTurn - 1 - step,
      move: moveIn(log.steps[step]),
      best: judged.bests[step],
      loss,
    };
    this.byDecision.charge(isKeep(mistake.move) ? HOLDS : BOX_CHOICES, units);
    this.byRound.charge(mistake.round, units);
    const isOwn = !isRandom(log.steps[step]);
    if (isOwn) keepIfWorst(tally, mistake);
    const mixUp = !isOwn ? RANDOM_MIX_UP : this.kinds.mixUpOf(mistake, mistake.move, mistake.best);
    if (this.byMixUp.charge(mixUp, units) <= SAMPLES) this.addSample(mixUp, turn, mistake, units);
  }
}

export function reviewGames(
  solution: Solution,
  log: TurnLog,
  firstGame: number,
  { points }: FinalCards,
): ReviewedGames {
  const judged = judgeTurns(solution, log);
  const luck = new Int32Array(log.games).map((_, game) => Math.round(judged.luck[game] * UNITS_PER_POINT));
  return { luck, leaks: new LeakCounter(log, judged, firstGame, points).count() };
}
