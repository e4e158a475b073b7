import { type AgentResult, isScored, type ScoredAgent, verdictOn } from "./record.js";

/** Gives each agent with figures its rank, and says whether it is level with the leader. */
export function addRanks(
  agents: readonly AgentResult[],
  merit: (agent: ScoredAgent) => number,
  verdicts: readonly { a: string; b: string; better: string | null }[],
): void {
  const order = agents.filter(isScored).sort((a, b) => merit(b) - merit(a));
  for (const agent of order) {
    agent.rank = 1 + order.findIndex((other) => merit(other) === merit(agent));
    agent.levelWithLeader = verdictOn(verdicts, order[0].name, agent.name)?.better !== order[0].name;
  }
}
