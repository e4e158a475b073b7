// Expectimax straight from the definitions, in double precision, sharing nothing with src/.
import { cardTotal, offered, plainChoices, throwsOf, upperBonus, upperTotal } from "./plain-rules.js";

const keyOf = (dice) => dice.toSorted().join("");
const ROLLS = [...new Set(throwsOf(5).map(keyOf))];
const subsets = (roll) => [
  ...new Set(Array.from({ length: 32 }, (_, bits) => [...roll].filter((_, at) => (bits >> at) & 1).join(""))),
];
const KEEPS = [...new Set(ROLLS.flatMap(subsets))];
const KEEPS_OF_ROLL = ROLLS.map((roll) => subsets(roll).map((keep) => KEEPS.indexOf(keep)));
const DICE = ROLLS.map((roll) => [...roll].map(Number));

/** For each keep, the rolls that it can become, with their chances. */
const OUTCOMES = KEEPS.map((keep) => {
  const throws = throwsOf(5 - keep.length);
  const chances = new Map();
  for (const thrown of throws) {
    const roll = ROLLS.indexOf(keyOf([...keep].map(Number).concat(thrown)));
    chances.set(roll, (chances.get(roll) ?? 0) + 1 / throws.length);
  }
  return [...chances];
});

const expectations = (rollValues) =>
  OUTCOMES.map((outcomes) => outcomes.reduce((sum, [roll, chance]) => sum + chance * rollValues[roll], 0));
const bestKeeps = (keepValues) => KEEPS_OF_ROLL.map((keeps) => Math.max(...keeps.map((keep) => keepValues[keep])));

/** One turn, given the worth of each choice. */
export function plainTurn(rules, card, worth) {
  const scored = DICE.map((dice) => Math.max(...plainChoices(rules, card, dice).map(worth)));
  const oneLeft = expectations(scored);
  const twoLeft = expectations(bestKeeps(oneLeft));
  return {
    mean: [oneLeft, twoLeft, expectations(bestKeeps(twoLeft))][(rules.rolls ?? 3) - 1][KEEPS.indexOf("")],
    value(action, dice, rollsLeft) {
      if ("keep" in action) return (rollsLeft === 2 ? twoLeft : oneLeft)[KEEPS.indexOf(keyOf(action.keep))];
      return worth(plainChoices(rules, card, dice).find(({ category }) => category === action.score));
    },
  };
}

export class PlainSolver {
  known = new Map();

  constructor(rules) {
    this.rules = rules;
  }

  /** Values moves by the points still to come. */
  turn(card) {
    const worths = new Map();
    return plainTurn(this.rules, card, ({ category, points, yahtzeeBonus }) => {
      const key = category + points;
      if (!worths.has(key)) {
        const next = { ...card, [category]: points };
        worths.set(key, points + upperBonus(this.rules, next) - upperBonus(this.rules, card) + this.toCome(next));
      }
      return worths.get(key) + yahtzeeBonus;
    });
  }

  toCome(card) {
    const open = offered(this.rules, card);
    const key = `${open} ${Math.min(upperTotal(card), this.rules.upperThreshold)} ${card.yahtzee > 0}`;
    if (!this.known.has(key)) this.known.set(key, open.length === 0 ? 0 : this.turn(card).mean);
    return this.known.get(key);
  }
}

/** The best expectation of any worth of the final total, such as 1 for reaching a target. */
export class PlainFinalSolver {
  known = new Map();

  constructor(rules, worthOfTotal) {
    Object.assign(this, { rules, worthOfTotal });
  }

  turn(card, bonuses = 0) {
    const worths = new Map();
    return plainTurn(this.rules, card, ({ category, points, yahtzeeBonus }) => {
      const key = `${category} ${points} ${yahtzeeBonus}`;
      if (!worths.has(key)) worths.set(key, this.worth({ ...card, [category]: points }, bonuses + yahtzeeBonus));
      return worths.get(key);
    });
  }

  worth(card, bonuses = 0) {
    const [open, total] = [offered(this.rules, card), cardTotal(this.rules, card) + bonuses];
    if (open.length === 0) return this.worthOfTotal(total);
    const key = `${open} ${Math.min(upperTotal(card), this.rules.upperThreshold)} ${card.yahtzee > 0} ${total}`;
    if (!this.known.has(key)) this.known.set(key, this.turn(card, bonuses).mean);
    return this.known.get(key);
  }
}
