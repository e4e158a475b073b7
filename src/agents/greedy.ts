import type { Agent } from "../engine/agent.js";
import type { Strategy } from "../solver/workshop.js";
import type { AgentSetup } from "./setup.js";
import { tabulatedAgent } from "./tabulated.js";

/** No state is worth anything, so only the points written this turn count. */
export const GREEDY: Strategy = {
  key: "greedy",
  tracksUpper: false,
  outlook: (states) => ({ states, worth: new Float32Array(states.count), countsBonuses: false }),
};

/** Maximises the points that it expects to write this turn, ignoring bonuses and later turns. */
export const greedy = ({ rules }: Pick<AgentSetup, "rules">): Agent => tabulatedAgent(rules, GREEDY);
