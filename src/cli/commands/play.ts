import { RULE_SETS } from "../../engine/rules.js";
import { type Command, flag, MOVE_TIMEOUT, RULES, text, texts } from "../options.js";

export const play: Command = {
  usage: "play [players]",
  summary: "Play a game in the terminal",
  positionals: { players: { describe: "How many people play (1); up to 12 seats with the bots" } },
  options: {
    bot: texts("Adds a seat for an agent, such as greedy, tactical or ./bot.ts"),
    name: texts("The players' names, in seat order"),
    ...RULES,
    seed: text("Deals the same dice each time; sets no high scores"),
    coach: flag("Comments on each costly move; sets no high scores"),
    ...MOVE_TIMEOUT,
    resume: flag("Goes on with the latest unfinished game"),
  },
  examples: [
    ["play 2 --name Ann --name Bo", "Two people"],
    ["play 1 --bot tactical", "Against the strongest opponent"],
  ],
  epilogue: `Rule sets:\n${RULE_SETS.map(({ rules, summary }) => `  ${rules.name.padEnd(13)}${summary}`).join("\n")}`,
  run: async (args) => (await import("../play/evening.js")).playGames(args),
};
