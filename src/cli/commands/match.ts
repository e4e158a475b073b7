import { command, flag, grouped, whole } from "../command.js";
import { AGENT_EXTRAS, PER_MOVE } from "../options.js";
import { runGames, runOptions } from "../run.js";

export const match = command({
  usage: "match",
  summary: "Play agents head to head, with the seats swapped for fairness",
  options: {
    ...runOptions("match"),
    ...grouped("What to play", {
      seats: whole("Seat the agents at one table of this many, up to 12. The last one named fills it", "pairs"),
    }),
    ...grouped("What to find out", {
      review: flag("Take the luck out of each share, and show where the chance of winning is given up"),
      perGame: flag("Also write games.csv, with a row for each card"),
      ...PER_MOVE,
    }),
  },
  epilogue: AGENT_EXTRAS,
  examples: [
    ["match --agent tactical optimal --games 5000 --review", "Does playing to win pay?"],
    ["match --agent ./bot.ts greedy heuristic", "A round robin"],
    ["match --agent ./bot.ts optimal --seats 4", "Your bot against three others"],
    ["match --agent tactical --seats 4 --games 8000 --review", "Does going last help?"],
  ],
  run: (args) => runGames("match", args),
});
