import { type Command, RUN } from "../options.js";
import { runGames } from "../run.js";

export const match: Command = {
  usage: "match",
  summary: "Play agents head to head, each deal from both seats",
  options: RUN,
  examples: [
    ["match --agent tactical optimal --games 20000", "Does playing to win pay?"],
    ["match --agent ./bot.ts greedy heuristic", "A round robin"],
  ],
  run: (args) => runGames("match", args),
};
