// Collects the commonest face, then takes the box that pays most. Plenty to improve!
import type { Agent, AgentSetup } from "yahtzee-sim";

// Called anew for each game. The setup also has rules, random, planner and solver.
export default function create({ params }: AgentSetup): Agent {
  const goodEnough = Number(params.enough ?? 25); // Try ./bot.ts:enough=30

  return {
    decide({ dice, rollsLeft, choices }) {
      const best = choices.reduce((a, b) => (b.points > a.points ? b : a));
      if (rollsLeft === 0 || best.points >= goodEnough) return { score: best.category };

      const alike = (face: number) => dice.filter((die) => die === face);
      const commonest = dice.reduce((a, b) => (alike(b).length >= alike(a).length ? b : a));
      return { keep: alike(commonest) };
    },
  };
}
