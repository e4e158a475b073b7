/** Plays an agent of our own, or a value bot's table, a turn at a time and with no views. Neither can go wrong. */

import { agentDraws } from "../engine/deal.js";
import type { DealtGame } from "../engine/game.js";
import { builtInOf } from "../job/declared.js";
import type { AgentHost } from "./host.js";

/** Makes the agent for one game. */
export type Direct = (game: DealtGame) => (game: DealtGame) => number;

export function directFor(host: AgentHost, agent: number): Direct | undefined {
  const [strategy, direct] = [host.strategy(agent), builtInOf(host.job.agents[agent])?.direct];
  if (!strategy) return direct && (({ dealer, number, seat }) => direct(agentDraws(dealer.seed, number, seat)));
  return () => {
    const policy = host.solver.policy(strategy);
    return ({ card, roll, rollsLeft }) => policy.move(card.sheet, card.upperTotal, roll, rollsLeft);
  };
}
