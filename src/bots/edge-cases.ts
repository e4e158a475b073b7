import { Dealer } from "../engine/deal.js";
import { DICE, FACES, rollOf } from "../engine/dice.js";
import { Game } from "../engine/game.js";
import { boxesIn, type RuleTables } from "../engine/rule-tables.js";

/** The Joker is tried with every face. */
const FACE_ORDER = [3, 1, 2, 4, 5, 6];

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
  const jokers = FACE_ORDER.flatMap((face) => {
    const dice = Array(DICE).fill(face);
    // Its upper box is open beside every lower one, or filled, or the last one left; or only another upper box is left.
    const cards = [[yahtzeeBox], [yahtzeeBox, face - 1], allBut(face - 1), allBut(face % FACES)];
    return [
      ...cards.flatMap((filled) => [50, 0].map((yahtzee) => ({ filled, yahtzee, dice, rollsLeft: 0 }))),
      { filled: [yahtzeeBox], yahtzee: 50, dice, rollsLeft: 2 },
    ];
  });
  return [
    ...jokers,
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
