import type { Strategy } from "../solver/strategy.js";
import type { BuiltIn } from "./declaration.js";
import { following } from "./declaration.js";

/** No state is worth anything, so only the points written this turn count. */
const THIS_TURN: Strategy = {
  key: "greedy",
  tracksUpper: false,
  valueFunction: (states) => ({ states, values: new Float32Array(states.count), countsBonuses: false }),
};

export const GREEDY: BuiltIn = { summary: "Goes for the most points this turn", ...following(() => THIS_TURN) };
