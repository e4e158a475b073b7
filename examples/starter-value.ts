// Says what a card is worth. Each turn is then played for the most points plus the worth of the card that is left.
import type { ValueCard, ValueSetup } from "yahtzee-sim";

const UPPER = ["ones", "twos", "threes", "fours", "fives", "sixes"];

// Asked once for each card, before any game. Return the points still to come. Plenty to improve!
export function value({ open, upperNeeded }: ValueCard, { rules, params }: ValueSetup): number {
  const lowerBox = Number(params.lower ?? 18); // Try ./bot.ts:lower=20

  let points = 0;
  let threeOfEach = 0;
  for (const box of open) {
    const face = UPPER.indexOf(box) + 1;
    points += face > 0 ? 2 * face : lowerBox;
    threeOfEach += 3 * face;
  }
  // The upper bonus is likely while three dice in each open upper box would earn it.
  const chance = upperNeeded === 0 ? 0 : Math.max(0, Math.min(1, 0.5 + (threeOfEach - upperNeeded) / 20));
  return points + chance * rules.upperBonus;
}
