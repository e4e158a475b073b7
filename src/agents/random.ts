import type { Agent } from "../engine/agent.js";
import { FACES, facesOf, LARGER } from "../engine/dice.js";
import type { DealtGame } from "../engine/game.js";
import { boxMove } from "../engine/moves.js";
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

function randomMove({ tables, sheet, roll, rollsLeft }: DealtGame, random: () => number): number {
  if (rollsLeft === 0) {
    const boxes = tables.listed(tables.legal(sheet, roll));
    return boxMove(boxes[Math.floor(random() * boxes.length)]);
  }
  let keep = 0;
  for (const face of facesOf(roll)) if (random() < 0.5) keep = LARGER[keep * FACES + face - 1];
  return keep;
}

export const RANDOM: BuiltIn = {
  summary: "Keeps dice and picks boxes by chance",
  create: (_, setup) => randomAgent(setup),
  direct: (random) => (game) => randomMove(game, random),
};
