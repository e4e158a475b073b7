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
  return [...chances].map(([roll, chance]) => ({ roll, chance }));
});

const expectations = (rollValues) =>
  OUTCOMES.map((outcomes) => {
    let sum = 0;
    for (const { roll, chance } of outcomes) sum += chance * rollValues[roll];
    return sum;
  });
const bestKeeps = (keepValues) =>
  KEEPS_OF_ROLL.map((keeps) => keeps.reduce((best, keep) => Math.max(best, keepValues[keep]), -Infinity));

const knownChoices = new WeakMap();

/** The distinct choices of a turn, and those of each roll as places among them. They depend on few of a card's points. */
function choicesOf(rules, card) {
  const known = knownChoices.get(rules) ?? knownChoices.set(rules, new Map()).get(rules);
  const key = `${Object.keys(card).sort()} ${card.yahtzee > 0}`;
  if (!known.has(key)) {
    const distinct = new Map();
    const placeOf = (choice) => {
      const name = `${choice.category} ${choice.points} ${choice.yahtzeeBonus}`;
      return (distinct.get(name) ?? distinct.set(name, { choice, place: distinct.size }).get(name)).place;
    };
    const byRoll = DICE.map((dice) => plainChoices(rules, card, dice).map(placeOf));
    known.set(key, { byRoll, choices: [...distinct.values()].map(({ choice }) => choice) });
  }
  return known.get(key);
}

/** One turn, given the worth of each choice. */
export function plainTurn(rules, card, worth) {
  const { choices, byRoll } = choicesOf(rules, card);
  const worths = choices.map((choice) => worth(choice));
  const scored = byRoll.map((places) => places.reduce((best, place) => Math.max(best, worths[place]), -Infinity));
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
    return plainTurn(this.rules, card, ({ category, points, yahtzeeBonus }) => {
      const next = { ...card, [category]: points };
      return points + yahtzeeBonus + upperBonus(this.rules, next) - upperBonus(this.rules, card) + this.toCome(next);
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
    return plainTurn(this.rules, card, ({ category, points, yahtzeeBonus }) =>
      this.worth({ ...card, [category]: points }, bonuses + yahtzeeBonus),
    );
  }

  worth(card, bonuses = 0) {
    const [open, total] = [offered(this.rules, card), cardTotal(this.rules, card) + bonuses];
    if (open.length === 0) return this.worthOfTotal(total);
    const key = `${open} ${Math.min(upperTotal(card), this.rules.upperThreshold)} ${card.yahtzee > 0} ${total}`;
    if (!this.known.has(key)) this.known.set(key, this.turn(card, bonuses).mean);
    return this.known.get(key);
  }
}

/** Perfect play by both of two players. `lead` is the total of the player to move minus the other's. */
export class PlainDuelSolver {
  known = new Map();

  constructor(rules) {
    this.rules = rules;
  }

  turn(card, other, lead) {
    return plainTurn(this.rules, card, ({ category, points, yahtzeeBonus }) => {
      const next = { ...card, [category]: points };
      const gain = cardTotal(this.rules, next) - cardTotal(this.rules, card) + yahtzeeBonus;
      return 1 - this.chance(other, next, -lead - gain);
    });
  }

  chance(card, other, lead) {
    const [own, theirs] = [card, other].map((each) => offered(this.rules, each));
    if (own.length === 0) return theirs.length === 0 ? (Math.sign(lead) + 1) / 2 : 1 - this.chance(other, card, -lead);
    const bonuses = [card, other].map((each) => [
      Math.min(upperTotal(each), this.rules.upperThreshold),
      each.yahtzee > 0,
    ]);
    const key = `${own} ${theirs} ${bonuses} ${lead}`;
    if (!this.known.has(key)) this.known.set(key, this.turn(card, other, lead).mean);
    return this.known.get(key);
  }
}
