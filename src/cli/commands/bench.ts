import { command } from "../command.js";
import { AGENT_EXTRAS } from "../options.js";
import { runGames, runOptions } from "../run.js";

export const bench = command({
  usage: "bench",
  summary: "Play many games and export the score distributions",
  options: runOptions("bench"),
  epilogue: AGENT_EXTRAS,
  examples: [
    ["bench --agent greedy --games 1e6", "A million games"],
    ["bench --agent greedy heuristic optimal --seed 7", "Compare agents on the same dice"],
    ["bench --agent ./bot.ts --review", "Find out what your bot should change"],
    ["bench --agent ./bot.ts ./before.ts --review --until-decided", "Play just enough to know which is better"],
    ["bench --agent target:score=250 optimal --target 250", "Who reaches 250 more often"],
    ["bench --agent submissions --review --per-agent", "Rank a class, with a page for each author"],
  ],
  run: (args) => runGames("bench", args),
});
