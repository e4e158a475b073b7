// Expectimax straight from the definitions, in double precision, sharing nothing with src/.
import { cardTotal, offered, plainChoices, throwsOf, upperBonus, upperTotal } from "./plain-rules.js";

const keyOf = (dice) => dice.toSorted().join("");
const subsets = (roll) => [
  ...new Set(
    Array.from({ length: 2 ** roll.length }, (_, bits) => [...roll].filter((_, at) => (bits >> at) & 1).join("")),
  ),
];

function workOutDice(count) {
  const rolls = [...new Set(throwsOf(count).map(keyOf))];
  const keeps = [...new Set(rolls.flatMap(subsets))];
  const numberOf = new Map(rolls.map((roll, at) => [roll, at]));
  // For each keep, the rolls that it can become, with their chances.
  const outcomes = keeps.map((keep) => {
    const throws = throwsOf(count - keep.length);
    const chances = new Map();
    for (const thrown of throws) {
      const roll = numberOf.get(keyOf([...keep].map(Number).concat(thrown)));
      chances.set(roll, (chances.get(roll) ?? 0) + 1 / throws.length);
    }
    return [...chances].map(([roll, chance]) => ({ roll, chance }));
  });
  const keepsOfRoll = rolls.map((roll) => subsets(roll).map((keep) => keeps.indexOf(keep)));
  return { faces: rolls.map((roll) => [...roll].map(Number)), keeps, keepsOfRoll, outcomes };
}

const knownDice = [];
function diceOf({ dice = 5 }) {
  knownDice[dice] ??= workOutDice(dice);
  return knownDice[dice];
}

const expectations = (dice, rollValues) =>
  dice.outcomes.map((outcomes) => {
    let sum = 0;
    for (const { roll, chance } of outcomes) sum += chance * rollValues[roll];
    return sum;
  });
const bestOf = (lists, values) => lists.map((list) => list.reduce((best, at) => Math.max(best, values[at]), -Infinity));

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
    const byRollWith = (rollsLeft) =>
      diceOf(rules).faces.map((dice) => plainChoices(rules, card, dice, rollsLeft).map(placeOf));
    const byRoll = byRollWith(0);
    const paysMore = Object.values(rules.custom ?? {}).some(({ firstRoll }) => firstRoll);
    const byFirstRoll = paysMore ? byRollWith((rules.rolls ?? 3) - 1) : byRoll;
    known.set(key, { byRoll, byFirstRoll, choices: [...distinct.values()].map(({ choice }) => choice) });
  }
  return known.get(key);
}

/** One turn, given the worth of each choice. */
export function plainTurn(rules, card, worth) {
  const { choices, byRoll, byFirstRoll } = choicesOf(rules, card);
  const [all, rolls] = [diceOf(rules), rules.rolls ?? 3];
  const worths = choices.map((choice) => worth(choice));
  // By the rolls left, the worth of each keep. The whole turn is to keep nothing with all its rolls left.
  const keeping = [undefined];
  for (let left = 0; left < rolls; left++) {
    const scored = bestOf(left === rolls - 1 ? byFirstRoll : byRoll, worths);
    const kept = left === 0 ? scored : bestOf(all.keepsOfRoll, keeping[left]);
    keeping.push(
      expectations(
        all,
        scored.map((each, roll) => Math.max(each, kept[roll])),
      ),
    );
  }
  return {
    mean: keeping[rolls][all.keeps.indexOf("")],
    value(action, dice, rollsLeft) {
      if ("keep" in action) return keeping[rollsLeft][all.keeps.indexOf(keyOf(action.keep))];
      return worth(plainChoices(rules, card, dice, rollsLeft).find(({ category }) => category === action.score));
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
