import { command } from "../command.js";
import { AGENT_EXTRAS } from "../options.js";
import { runGames, runOptions } from "../run.js";

export const match = command({
  usage: "match",
  summary: "Play agents head to head, with the seats swapped for fairness",
  options: runOptions("match"),
  epilogue: AGENT_EXTRAS,
  examples: [
    ["match --agent tactical optimal --games 20000", "Does playing to win pay?"],
    ["match --agent ./bot.ts greedy heuristic", "A round robin"],
  ],
  run: (args) => runGames("match", args),
});
