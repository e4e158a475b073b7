import { type Command, RUN } from "../options.js";

export const match: Command = {
  usage: "match",
  summary: "Play agents head to head, each deal from both seats",
  options: RUN,
  examples: [
    ["match --agent tactical optimal --games 20000", "Does playing to win pay?"],
    ["match --agent ./bot.ts greedy heuristic", "A round robin"],
  ],
  run: async (args) => (await import("../run.js")).runGames("match", args),
};
