import type { Agent } from "../engine/agent.js";
import { DICE } from "../engine/dice.js";
import { boxMove, type Position } from "../engine/moves.js";
import type { RuleTables } from "../engine/rule-tables.js";
import { numberedMove } from "../gym/numbered-actions.js";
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

export function randomMove(
  { tables, sheet, roll, rollsLeft }: Position & { tables: RuleTables },
  draw: () => number,
): number {
  if (rollsLeft === 0) {
    const boxes = tables.listed(tables.legal(sheet, roll));
    return boxMove(boxes[Math.floor(((draw() >>> 0) / 2 ** 32) * boxes.length)]);
  }
  // A branch on each draw would be mispredicted half the time.
  let kept = 0;
  for (let die = 0; die < DICE; die++) kept |= (~draw() >>> 31) << die;
  return numberedMove(tables, sheet, roll, rollsLeft, kept);
}

export const RANDOM: BuiltIn = {
  summary: "Keeps dice and picks boxes by chance",
  create: (_, setup) => randomAgent(setup),
  direct: (draw) => (game) => randomMove(game, draw),
};
