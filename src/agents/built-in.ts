import type { Rules } from "../engine/rules.js";
import { OPTIMAL, type Strategy } from "../solver/workshop.js";
import { GREEDY, greedy } from "./greedy.js";
import { heuristic, heuristicDefaults, heuristicStrategy } from "./heuristic.js";
import { optimal } from "./optimal.js";
import { random } from "./random.js";
import type { AgentFactory, Params } from "./setup.js";
import { tactical } from "./tactical.js";

export interface BuiltIn {
  summary: string;
  create: AgentFactory;
  /** Its play as a table, if it decides from its card alone. That brings the fast path and `exact`. */
  strategy?(rules: Rules, params: Params): Strategy;
  /** With opponents it leaves its strategy, and needs the distributions of the points to come. */
  watchesOpponents?: true;
  /** Its parameters, if it has any. */
  defaults?(rules: Rules): Params;
}

export const BUILT_IN: Readonly<Record<string, BuiltIn>> = {
  random: { summary: "Keeps dice and picks boxes by chance", create: random },
  greedy: { summary: "Goes for the most points this turn", create: greedy, strategy: () => GREEDY },
  heuristic: {
    summary: "Plans against a par for each box; made to be tuned",
    create: heuristic,
    strategy: heuristicStrategy,
    defaults: heuristicDefaults,
  },
  optimal: { summary: "Perfect play for the highest mean", create: optimal, strategy: () => OPTIMAL },
  tactical: {
    summary: "Plays to win, watching every card; alone, as optimal",
    create: tactical,
    strategy: () => OPTIMAL,
    watchesOpponents: true,
  },
};
