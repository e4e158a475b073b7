import { scoreText } from "../../report/text/position.js";
import type { Values } from "../command.js";
import { command, flag } from "../command.js";
import { JSON_FLAG, RULES } from "../options.js";
import { CARD, DICE_GIVEN, positionOf } from "../position.js";
import { show } from "../terminal.js";

const OPTIONS = {
  ...DICE_GIVEN,
  ...CARD,
  firstRoll: flag("The dice are a turn's first roll, which pays more under some rules"),
  ...RULES,
  ...JSON_FLAG,
};

async function run(args: Values<typeof OPTIONS>): Promise<void> {
  const { card, roll, ...position } = await positionOf(args);
  const document = { ...position, choices: card.choices(roll, args.firstRoll ? card.tables.rerolls : 0) };
  show(args.json, document, (colors) => scoreText(document, colors));
}

export const score = command({
  usage: "score <dice..>",
  summary: "Show what a roll pays in each box",
  options: OPTIONS,
  examples: [
    ["score 53553", "On an empty card"],
    ["score 33333 --card yahtzee=50,threes=9", "A Joker"],
  ],
  run,
});
