/** Dice as the pages draw them. */

/** By face, the centre of each pip on a die 60 wide. */
export const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]].map((cells) =>
  cells.map((cell) => ({ x: 16 + 14 * (cell % 3), y: 16 + 14 * Math.floor(cell / 3) })),
);

/** In our sentences, dice are four faces or more in a row, or those that follow "keep" or "With". */
const DICE_IN_TEXT =
  /((?<=\b[Kk]e(?:ep|eping|pt) )[1-6](?: [1-6])*\b(?![.,]\d)|\b[1-6](?: [1-6]){3,5}\b|(?<=\bWith )[1-6](?: [1-6])+\b)/;

/** A sentence as its words, and the faces of each run of dice among them. */
export const splitAtDice = (text: string): (string | number[])[] =>
  text.split(DICE_IN_TEXT).map((part, at) => (at % 2 === 0 ? part : part.split(" ").map(Number)));
