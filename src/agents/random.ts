import type { Agent } from "../engine/agent.js";
import { agentDraws } from "../engine/deal.js";
import type { DealtGame } from "../engine/game.js";
import { boxMove, type Position } from "../engine/moves.js";
import type { RuleTables } from "../engine/rule-tables.js";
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
  for (let die = 0; die < tables.dice.count; die++) kept |= (~draw() >>> 31) << die;
  return tables.dice.keepOfMask(roll, kept);
}

/** The move that is made for a bot after two bad answers. It depends on the position alone, so a replay makes it too. */
export function moveMadeFor(game: DealtGame): number {
  const seed = `forgive:${game.dealer.seed}:${game.card.turns}:${game.rollsLeft}`;
  return randomMove(game, agentDraws(seed, game.number, game.seat));
}

export const RANDOM: BuiltIn = {
  summary: "Keeps dice and picks boxes by chance",
  create: (_, setup) => randomAgent(setup),
  direct: (draw) => (game) => randomMove(game, draw),
};
