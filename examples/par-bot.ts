// The idea behind the built-in heuristic: say what a card is worth, and let the planner find the holds.
import type { Agent, AgentSetup, Category, TurnEnd } from "yahtzee-sim";

const UPPER: Category[] = ["ones", "twos", "threes", "fours", "fives", "sixes"];

/** What a box is worth while it is still open. Filling it for less is a loss. */
const PAR: Partial<Record<Category, number>> = {
  "three-of-a-kind": 19,
  "four-of-a-kind": 11,
  "full-house": 18,
  "small-straight": 26,
  "large-straight": 26,
  yahtzee: 15,
  chance: 24,
};

export default function create({ planner, params }: AgentSetup): Agent {
  // What an upper point above or below three of a face is worth, on top of the point itself.
  const progress = Number(params.progress ?? 0.8);

  return planner.agent(({ category, points, yahtzeeBonus }: TurnEnd, { upperTotal }) => {
    const face = UPPER.indexOf(category) + 1;
    if (face === 0) return points + yahtzeeBonus - (PAR[category] ?? 12);
    const towardsBonus = upperTotal < 63 ? progress * (points - 3 * face) : 0;
    return points + yahtzeeBonus - 2.2 * face + towardsBonus;
  });
}
