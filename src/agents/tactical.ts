import { MEAN } from "../solver/aims/mean.js";
import { RACE } from "../solver/aims/win.js";
import { OPTIMAL } from "../solver/strategy.js";
import type { BuiltIn } from "./declaration.js";
import { aimingAgent } from "./planning.js";

export const TACTICAL: BuiltIn = {
  summary: "Plays to win, watching every card; alone, as optimal",
  playsFor: "win",
  create: (solver) => aimingAgent(solver, ({ opponents }) => (opponents.length === 0 ? MEAN : RACE)),
  strategy: (_rules, _params, alone) => (alone ? OPTIMAL : undefined),
  solves: () => [
    { kind: "solution", from: 0 },
    { kind: "distributions", from: 0 },
  ],
};
