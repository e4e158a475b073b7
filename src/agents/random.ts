import type { Agent } from "../engine/agent.js";
import type { BuiltIn } from "./declaration.js";
import type { AgentSetup } from "./setup.js";

export function randomAgent(setup: Pick<AgentSetup, "random">): Agent {
  return {
    decide({ dice, rollsLeft, choices }) {
      if (rollsLeft > 0) return { keep: dice.filter(() => setup.random() < 0.5) };
      return { score: choices[Math.floor(setup.random() * choices.length)].category };
    },
  };
}

export const RANDOM: BuiltIn = {
  summary: "Keeps dice and picks boxes by chance",
  create: (_, setup) => randomAgent(setup),
};
