import { Dealer } from "../engine/deal.js";
import { rollOf } from "../engine/dice.js";
import { Game } from "../engine/game.js";
import { boxesIn, type RuleTables } from "../engine/rule-tables.js";

const THREES = 2;
const FIVE_THREES = [3, 3, 3, 3, 3];

interface Situation {
  filled: number[];
  /** What the Yahtzee box holds, if it is filled. */
  yahtzee: number;
  dice: number[];
  rollsLeft: number;
  seats?: number;
}

function situations(tables: RuleTables): Situation[] {
  const { yahtzeeBox } = tables;
  const all = boxesIn(tables.unfilled(0));
  const allBut = (box: number): number[] => all.filter((other) => other !== box);
  const jokerCards = [[yahtzeeBox], [yahtzeeBox, THREES], allBut(0)];
  return [
    ...jokerCards.flatMap((filled) => [50, 0].map((yahtzee) => ({ filled, yahtzee, dice: FIVE_THREES, rollsLeft: 0 }))),
    { filled: [yahtzeeBox], yahtzee: 50, dice: FIVE_THREES, rollsLeft: 2 },
    ...all.map((box) => ({ filled: allBut(box), yahtzee: 0, dice: [1, 1, 2, 4, 6], rollsLeft: 0 })),
    ...[2, 1].map((rollsLeft) => ({ filled: allBut(yahtzeeBox), yahtzee: 0, dice: [2, 3, 4, 5, 6], rollsLeft })),
    { filled: allBut(0), yahtzee: 0, dice: [1, 1, 2, 4, 6], rollsLeft: 1, seats: 2 },
  ];
}

/** Positions that games seldom reach and bots often get wrong: Jokers, the last box, no rolls left. */
export function edgeCases(tables: RuleTables, firstGame: number): Game[] {
  return situations(tables).map(({ filled, yahtzee, dice, rollsLeft, seats = 1 }, at) => {
    const game = new Game(tables, new Dealer("check"), firstGame + at, seats);
    for (const card of game.cards) {
      for (const box of filled) card.write(box, box === tables.yahtzeeBox ? yahtzee : tables.possiblePoints(box)[1]);
    }
    game.roll = rollOf(dice);
    game.rollsLeft = rollsLeft;
    return game;
  });
}
