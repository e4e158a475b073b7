import { command, flag, grouped } from "../command.js";
import { AGENT_EXTRAS, PER_MOVE, RANKING_TARGET } from "../options.js";
import { runGames, runOptions } from "../run.js";

export const bench = command({
  usage: "bench",
  summary: "Play many games and export the score distributions",
  options: {
    ...runOptions("bench"),
    ...grouped("What to find out", {
      review: flag("Separate skill from luck, and show where points are lost"),
      ...RANKING_TARGET,
      perGame: flag("Also write games.csv, with a row for each game"),
      ...PER_MOVE,
      perAgent: flag("Also write a page for each agent, with nothing of the others"),
    }),
  },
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
