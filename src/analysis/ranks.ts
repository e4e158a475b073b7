import { type AgentResult, isScored, type ScoredAgent, verdictOn } from "./record.js";

/** Gives each agent with figures its rank, and says whether it is level with the leader, and with the agent above. */
export function addRanks(
  agents: readonly AgentResult[],
  merit: (agent: ScoredAgent) => number,
  verdicts: readonly { a: string; b: string; better: string | null }[],
): void {
  const order = agents.filter(isScored).sort((a, b) => merit(b) - merit(a));
  for (const [place, agent] of order.entries()) {
    const isLevelWith = ({ name }: ScoredAgent): boolean => verdictOn(verdicts, name, agent.name)?.better !== name;
    agent.rank = 1 + order.findIndex((other) => merit(other) === merit(agent));
    agent.levelWithLeader = isLevelWith(order[0]);
    agent.levelWithAbove = place > 0 && isLevelWith(order[place - 1]);
  }
}
