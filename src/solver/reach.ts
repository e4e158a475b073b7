import { type CardTally, emptyCardTally } from "../engine/card-tally.js";
import type { Endings } from "./endings.js";
import type { Kernel64 } from "./kernel64.js";
import type { States } from "./states.js";

/** Adds an ending that gains this much, and has these chances: at all, and with no Yahtzee bonus before it. */
export function countEnding(
  cards: CardTally,
  endings: Endings,
  ending: number,
  gain: number,
  chance: number,
  plainChance: number,
): void {
  const points = endings.points[ending];
  const bonus = endings.yahtzeeBonus[ending];
  cards.boxPoints[endings.box[ending]] += chance * points;
  cards.yahtzeeBonusPoints += chance * bonus;
  if (points > 0) cards.boxHits[endings.box[ending]] += chance;
  if (gain > points + bonus) cards.upperBonuses += chance;
  if (bonus > 0) cards.yahtzeeBonusGames += plainChance;
}

/** A way of playing, as the plan of each state. A plan need hold only until the next is asked for. */
export type PlanOf = (sheet: number, upperTotal: number) => Uint8Array;

/** The chance of reaching each state under a policy, and the card figures that follow from it. */
export class Reach {
  readonly cards: CardTally;
  /** By state: the chance of reaching it, and of doing so with no Yahtzee bonus. */
  readonly reached: Float64Array;
  readonly reachedPlain: Float64Array;

  constructor(
    private readonly states: States,
    private readonly planOf: PlanOf,
    private readonly kernel: Kernel64,
    first = states.index(0, 0),
  ) {
    this.cards = { ...emptyCardTally(states.tables), games: 1 };
    this.reached = new Float64Array(states.count);
    this.reachedPlain = new Float64Array(states.count);
    this.reached[first] = 1;
    this.reachedPlain[first] = 1;
  }

  each(sheet: number, visit: (state: number, upperTotal: number) => void): void {
    const first = this.states.first(sheet);
    this.states.upperTotals(sheet).forEach((upperTotal, slot) => {
      if (this.reached[first + slot] > 0) visit(first + slot, upperTotal);
    });
  }

  /** Plays a state's turn, and tells `onStep` of each way in which it can end. */
  leave(
    sheet: number,
    state: number,
    upperTotal: number,
    onStep?: (next: number, gain: number, chance: number) => void,
  ): void {
    const { endings, possible, chances } = this.kernel;
    const count = this.kernel.follow(this.planOf(sheet, upperTotal));
    for (let way = 0; way < count; way++) {
      const ending = possible[way];
      const next = this.states.index(endings.sheetAfter(sheet, ending), upperTotal + endings.upperPoints[ending]);
      const gain = endings.gain(upperTotal, ending);
      this.count(state, next, ending, gain);
      onStep?.(next, gain, chances[ending]);
    }
  }

  private count(state: number, next: number, ending: number, gain: number): void {
    const { endings, chances } = this.kernel;
    const chance = this.reached[state] * chances[ending];
    const plainChance = this.reachedPlain[state] * chances[ending];
    this.reached[next] += chance;
    if (endings.yahtzeeBonus[ending] === 0) this.reachedPlain[next] += plainChance;
    countEnding(this.cards, endings, ending, gain, chance, plainChance);
  }
}
