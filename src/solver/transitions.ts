import { FACES, FIRST_ROLL, KEEPS, LARGER, REROLLS, ROLL_WAYS, ROLLS, THROWS } from "../engine/dice.js";
import { type Endings, MOST_ENDINGS } from "./endings.js";
import { decisionAt, type Policy, plannedKeep } from "./policy.js";

const FIRST_CHANCES = ROLL_WAYS.map((ways) => ways / THROWS);

/** The exact chance of each ending when a policy plays one turn, in double precision. */
export class Transitions {
  readonly endings: Endings;
  /** After `from`: the endings that can happen, and the chance of each, by ending. */
  readonly possible = new Uint8Array(MOST_ENDINGS);
  readonly chances = new Float64Array(MOST_ENDINGS);
  private readonly keeps = new Float64Array(KEEPS);

  constructor(private readonly policy: Policy) {
    this.endings = policy.endings;
  }

  /** Works out one state's turn, and returns how many endings are possible. */
  from(sheet: number, upperTotal: number): number {
    const { keeps, chances, possible } = this;
    const plan = this.policy.passingPlan(sheet, upperTotal);
    keeps.set(FIRST_CHANCES, FIRST_ROLL);
    for (let rollsLeft = REROLLS; rollsLeft > 0; rollsLeft--) this.reroll(plan, rollsLeft);
    chances.fill(0);
    let count = 0;
    for (let roll = 0; roll < ROLLS; roll++) {
      const chance = keeps[FIRST_ROLL + roll];
      if (chance === 0) continue;
      const ending = plan[decisionAt(roll, 0)];
      if (chances[ending] === 0) possible[count++] = ending;
      chances[ending] += chance;
    }
    return count;
  }

  /** Moves each roll's chance to its keep, then spreads it a die at a time. */
  private reroll(plan: Uint8Array, rollsLeft: number): void {
    const { keeps } = this;
    for (let roll = 0; roll < ROLLS; roll++) {
      const chance = keeps[FIRST_ROLL + roll];
      keeps[FIRST_ROLL + roll] = 0;
      keeps[plannedKeep(plan[decisionAt(roll, rollsLeft)], roll)] += chance;
    }
    for (let keep = 0; keep < FIRST_ROLL; keep++) {
      const share = keeps[keep] / FACES;
      if (share === 0) continue;
      keeps[keep] = 0;
      for (let at = keep * FACES; at < (keep + 1) * FACES; at++) keeps[LARGER[at]] += share;
    }
  }
}
