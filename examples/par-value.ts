// The built-in heuristic for the classic card, as a value bot. The two play the same games.
import type { ValueCard, ValueSetup } from "yahtzee-sim";

/** What each box is worth while it is still open, and the face that it counts. */
const BOXES = new Map<string, [par: number, face: number]>([
  ["ones", [4, 1]],
  ["twos", [6, 2]],
  ["threes", [8, 3]],
  ["fours", [10, 4]],
  ["fives", [12, 5]],
  ["sixes", [14, 6]],
  ["three-of-a-kind", [19, 0]],
  ["four-of-a-kind", [11, 0]],
  ["full-house", [18, 0]],
  ["small-straight", [26, 0]],
  ["large-straight", [26, 0]],
  ["yahtzee", [15, 0]],
  ["chance", [24, 0]],
]);

export function value({ open, upperNeeded, yahtzeeScored }: ValueCard, { rules }: ValueSetup): number {
  let pars = 0;
  let faces = 0;
  let squares = 0;
  for (const box of open) {
    const [par, face] = BOXES.get(box) ?? [15, 0];
    pars += par;
    faces += face;
    squares += face * face;
  }
  const extraYahtzees = yahtzeeScored ? open.length * 0.03 * rules.yahtzeeBonus : 0;
  // It expects 2.9 dice in each open upper box, give or take.
  const short = (upperNeeded - 2.9 * faces) / (0.5 * Math.sqrt(squares));
  const chance = upperNeeded === 0 ? 0 : 1 / (1 + Math.exp(short));
  return pars + extraYahtzees + chance * rules.upperBonus;
}
