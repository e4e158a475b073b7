// Written by yahtzee-sim tips. The first tip that applies is followed.
// It averages 48.9 under small (4 boxes, bonus 35 at 30, no Joker).
import type { Action, Agent, AgentSetup, View } from "yahtzee-sim";
import original from "../bot.mjs";

function tipFor({ dice, rollsLeft }: View): Action | undefined {

  // While rolls are left, keep just the 5s and 6s.
  if (rollsLeft > 0)
    return { keep: dice.filter((die) => [5, 6].includes(die)) };
}

export default function create(setup: AgentSetup): Agent {
  const agent = original(setup);
  return {
    decide(view) {
      // The original is asked every time, as it was when the tips were measured.
      const tip = tipFor(view);
      const own = agent.decide(view);
      return "then" in own ? own.then((action) => tip ?? action) : (tip ?? own);
    },
  };
}
