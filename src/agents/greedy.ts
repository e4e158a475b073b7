import type { Strategy } from "../solver/strategy.js";

/** No state is worth anything, so only the points written this turn count. */
export const GREEDY: Strategy = {
  key: "greedy",
  tracksUpper: false,
  valueFunction: (states) => ({ states, values: new Float32Array(states.count), countsBonuses: false }),
};
