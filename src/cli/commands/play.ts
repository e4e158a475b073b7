import { expandAgents } from "../../bots/spec.js";
import { InputError } from "../../common/errors.js";
import { RULE_SETS } from "../../engine/rule-sets.js";
import {
  type Args,
  type Command,
  countOf,
  flag,
  MOVE_TIMEOUT,
  numberOf,
  RULES,
  text,
  textOf,
  texts,
  textsOf,
} from "../options.js";
import { playGames } from "../play/games.js";
import type { PlayOptions } from "../play/setup.js";
import { rulesOf } from "../rules-option.js";

async function optionsOf(args: Args): Promise<PlayOptions> {
  const extra =
    args.resume && ["players", "bot", "name", "rules", "seed", "real-dice"].find((name) => args[name] !== undefined);
  if (extra) {
    throw new InputError(
      `A resumed game keeps its players, rules and dice. Leave out ${extra === "players" ? "the number" : `--${extra}`}.`,
    );
  }
  const bots = textsOf(args, "bot");
  // In `play --bot greedy 2`, the list of bots has swallowed the number of players.
  const players = args.players ?? (/^\d+$/.test(bots.at(-1) ?? "") ? bots.pop() : undefined);
  return {
    players: countOf({ players }, "players", "The number of players"),
    names: textsOf(args, "name"),
    bots: expandAgents(bots),
    rules: (await rulesOf(args)).rules,
    seed: textOf(args, "seed"),
    coach: Boolean(args.coach),
    realDice: Boolean(args["real-dice"]),
    resume: Boolean(args.resume),
    moveTimeout: numberOf(args, "move-timeout"),
  };
}

export const play: Command = {
  usage: "play [players]",
  summary: "Play a game in the terminal",
  positionals: { players: { describe: "How many people play (1); up to 12 seats with the bots" } },
  options: {
    bot: texts("Adds a seat for an agent, such as greedy, tactical or ./bot.ts"),
    name: texts("The players' names, in seat order"),
    "real-dice": flag("Keeps score for dice on a real table, which you type in; sets no high scores"),
    ...RULES,
    seed: text("Deals the same dice each time; sets no high scores"),
    coach: flag("Comments on each costly move; sets no high scores"),
    ...MOVE_TIMEOUT,
    resume: flag("Goes on with the latest unfinished game"),
  },
  examples: [
    ["play 2 --name Ann --name Bo", "Two people"],
    ["play 1 --bot tactical", "Against the strongest opponent"],
    ["play 3 --real-dice --coach", "Your own dice, with a coach"],
  ],
  epilogue: `Rule sets:\n${RULE_SETS.map(({ rules, summary }) => `  ${rules.name.padEnd(13)}${summary}`).join("\n")}`,
  run: async (args) => playGames(await optionsOf(args)),
};
