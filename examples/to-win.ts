// Plays to win: it values each way to end the turn by the chance of winning from there.
// Try: yahtzee-sim match --agent ./to-win.ts optimal --games 20000
import type { Agent, AgentSetup } from "yahtzee-sim";

export default function create({ planner, solver }: AgentSetup): Agent {
  // Where the game is as good as won or lost, the small second term makes it play for points.
  return planner.agent((end, { opponents }) => solver.winChance(end, opponents) + solver.expected(end) / 1e6);
}
