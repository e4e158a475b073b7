import { expandAgents } from "../../bots/spec.js";
import { badInput } from "../../common/errors.js";
import { option } from "../../common/phrase.js";
import { RULE_SETS } from "../../engine/rule-sets.js";
import type { Values } from "../command.js";
import { command, flag, readCount, text, texts } from "../command.js";
import { RULES, rulesOf, settingOptions } from "../options.js";
import { playGames } from "../play/games.js";
import type { PlayOptions } from "../play/setup.js";

const OPTIONS = {
  players: text("How many people play. There are up to 12 seats, with the bots", "1"),
  bot: texts("Add a seat for an agent, such as greedy, tactical or ./bot.ts"),
  name: texts("The players' names, in seat order"),
  realDice: flag("Keep score for dice on a real table, which you type in"),
  ...RULES,
  seed: text("Roll the same dice each time"),
  coach: flag("Comment on each costly move"),
  ...settingOptions(["target", "moveTimeout"]),
  resume: flag("Go on with the latest unfinished game, or with the one whose ID or file follows"),
};

async function optionsOf(args: Values<typeof OPTIONS>): Promise<PlayOptions> {
  const { bot: bots, name: names, rules, seed, realDice } = args;
  // What follows --resume takes the place of the number of players.
  const game = args.resume && !/^\s*\d{1,2}\s*$/.test(args.players ?? "1") ? args.players : undefined;
  const settings = {
    players: game ? undefined : args.players,
    name: names[0],
    rules,
    seed,
    realDice: realDice || undefined,
  };
  const [extra] = Object.entries(settings).find(([, value]) => args.resume && value !== undefined) ?? [];
  if (extra)
    throw badInput`A resumed game keeps its players, rules and dice. Leave out ${extra === "players" ? "the number" : option(extra)}.`;
  // In `play --bot greedy 2`, the list of bots has swallowed the number of players.
  const players = settings.players ?? (/^\d+$/.test(bots.at(-1) ?? "") ? bots.pop() : undefined);
  return {
    ...args,
    game,
    players: players === undefined ? undefined : readCount(players, "The number of players"),
    names,
    bots: expandAgents(bots),
    rules: (await rulesOf(args)).rules,
  };
}

export const play = command({
  usage: "play [players]",
  summary: "Play a game in the terminal",
  options: OPTIONS,
  examples: [
    ["play 2 --name Ann --name Bo", "Two people"],
    ["play 1 --bot tactical", "Against the strongest opponent"],
    ["play 3 --real-dice --coach", "Your own dice, with a coach"],
  ],
  epilogue: `A game with real dice, a seed or the coach sets no high score.\n\nRule sets:\n${RULE_SETS.map(({ name, summary }) => `  ${name.padEnd(13)}${summary}`).join("\n")}`,
  run: async (args) => playGames(await optionsOf(args)),
});
