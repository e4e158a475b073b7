import type { Dice } from "../../engine/dice.js";
import { exampleRoll } from "../../notation/dice.js";

const ROLLING = `Rolling
  1-5         hold or release the dice at those positions: 1 3, 13 or 1,3
  r           roll the dice that are not held
  keep 6 6    keep those faces and roll the rest, as a hint says it
  reroll 2 5  roll just the dice at those positions; alone, it asks which
  f           finish rolling and choose a box; a box's name scores at once`;

const REAL_DICE = `Real dice
  53553       the next roll; after a keep, the new dice are enough. Typo? undo
  chance 22   write a box and its points without dice; or: yahtzee bonus
  correct     mend a filled box: correct chance 21; correct Ann ones to twos 4`;

const REST = `Scoring
  a key from the menu, or the name of a box
  back        go back to rolling, if rolls are left
At any prompt
  card        show the scorecard
  hint        show the best moves
  why         explain the hint or the coach's comment; or: why keep 6 6
  odds        show the chance of winning
  undo, redo  take back a hold or a move, and put a move back
  rename 2 Sam, join Sam, leave Sam   change who is at the table
  quit        stop; the game is saved after every move
After hint, why, odds or a move taken back, a game sets no high score.`;

export const helpLines = (dice: Dice, realDice: boolean): string[] =>
  [
    ...(realDice ? [REAL_DICE.replace("53553 ", exampleRoll(dice).padEnd(6))] : []),
    ROLLING.replace("1-5", `1-${dice.count}`),
    REST,
  ].flatMap((part) => part.split("\n"));
