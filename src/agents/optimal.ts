import type { Agent } from "../engine/agent.js";
import { OPTIMAL } from "../solver/workshop.js";
import type { AgentSetup } from "./setup.js";
import { tabulatedAgent } from "./tabulated.js";

/** Maximises the expected final total. */
export const optimal = ({ rules }: Pick<AgentSetup, "rules">): Agent => tabulatedAgent(rules, OPTIMAL);
