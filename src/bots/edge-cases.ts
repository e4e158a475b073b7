import { range } from "../common/numbers.js";
import { Dealer } from "../engine/deal.js";
import { FACES, MOST_DICE, rollOf } from "../engine/dice.js";
import { DealtGame } from "../engine/game.js";
import { boxesIn, type RuleTables } from "../engine/rule-tables.js";

/** The Joker is tried with every face. */
const FACE_ORDER = [3, 1, 2, 4, 5, 6];
const POOR_DICE = [1, 1, 2, 4, 6, 3];
const RUN = [2, 3, 4, 5, 6, 1];

interface Situation {
  filled: number[];
  /** Whether the box for five alike has points, if it is filled. */
  scored?: boolean;
  /** As many are taken as the rules have. */
  dice: number[];
  rollsLeft: number;
  seats?: number;
}

function situations(tables: RuleTables): Situation[] {
  const { yahtzeeBox, faces, rerolls } = tables;
  const all = boxesIn(tables.unfilled(0));
  const allBut = (box: number): number[] => all.filter((other) => other !== box);
  const lastTurn = (box: number): number[] => (tables.topDown ? all.slice(0, box) : allBut(box));
  const jokers = FACE_ORDER.flatMap((face) => {
    const dice = Array(MOST_DICE).fill(face);
    const own = faces.indexOf(face);
    // Its upper box is open beside every lower one, or filled, or the last one left; or only another upper box is left.
    const cards = [[yahtzeeBox], [yahtzeeBox, own], allBut(own), allBut(faces.indexOf((face % FACES) + 1))];
    return [
      ...cards.flatMap((filled) => [true, false].map((scored) => ({ filled, scored, dice, rollsLeft: 0 }))),
      { filled: [yahtzeeBox], scored: true, dice, rollsLeft: rerolls },
    ];
  });
  // Its own box is filled, and so is every lower one but one, beside an upper box that it may not take.
  const lastLower = all
    .filter((box) => !tables.isUpper(box) && box !== yahtzeeBox && yahtzeeBox >= 0)
    .map((box, at): Situation => {
      const face = FACE_ORDER[at % FACES];
      const filled = allBut(box).filter((other) => faces[other] !== (face % FACES) + 1);
      return { filled, scored: at % 2 === 0, dice: Array(MOST_DICE).fill(face), rollsLeft: 0 };
    });
  return [
    ...jokers,
    ...lastLower,
    ...all.map((box) => ({ filled: lastTurn(box), dice: POOR_DICE, rollsLeft: 0 })),
    ...range(rerolls).map((used) => ({
      filled: lastTurn(yahtzeeBox),
      dice: RUN,
      rollsLeft: rerolls - used,
    })),
    { filled: lastTurn(0), dice: POOR_DICE, rollsLeft: Math.min(1, rerolls), seats: 2 },
  ];
}

/** Positions that games seldom reach and bots often get wrong: Jokers, the last box, no rolls left. */
export function edgeCases(tables: RuleTables, firstGame: number): DealtGame[] {
  const possible = situations(tables).filter(({ filled }) => !filled.includes(-1));
  const games = possible.map(({ filled, scored, dice, rollsLeft, seats = 1 }, at) => {
    const game = new DealtGame(tables, new Dealer("check", tables.rules), firstGame + at, seats);
    const points = (box: number): number =>
      box === tables.yahtzeeBox
        ? scored
          ? tables.mostPoints[box]
          : 0
        : (tables.possiblePoints(box)[1] ?? tables.mostPoints[box]);
    for (const card of game.cards) for (const box of filled) card.write(box, points(box));
    return Object.assign(game, { roll: rollOf(dice.slice(0, tables.dice.count)), rollsLeft });
  });
  return games.filter(({ card, sheet }) => !card.full && !tables.whyUnreachable(sheet));
}
