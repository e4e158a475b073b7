import { command } from "../command.js";
import { AGENT_EXTRAS } from "../options.js";
import { runGames, runOptions } from "../run.js";

export const match = command({
  usage: "match",
  summary: "Play agents head to head, with the seats swapped for fairness",
  options: runOptions("match"),
  epilogue: AGENT_EXTRAS,
  examples: [
    ["match --agent tactical optimal --games 5000 --review", "Does playing to win pay?"],
    ["match --agent ./bot.ts greedy heuristic", "A round robin"],
    ["match --agent ./bot.ts optimal --seats 4", "Your bot against three others"],
    ["match --agent tactical --seats 4 --games 8000 --review", "Does going last help?"],
  ],
  run: (args) => runGames("match", args),
});
