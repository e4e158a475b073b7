import { scoreText } from "../../report/text/position.js";
import { type Args, CARD, type Command, DICE, JSON_FLAG, RULES } from "../options.js";
import { positionOf } from "../position.js";
import { show } from "../terminal.js";

async function run(args: Args): Promise<void> {
  const { card, roll, ...position } = await positionOf(args);
  const document = { ...position, choices: card.choices(roll) };
  show(args.json, document, (colors) => scoreText(document, colors));
}

export const score: Command = {
  usage: "score <dice..>",
  summary: "Show what a roll pays in each box",
  positionals: DICE,
  options: { ...CARD, ...RULES, ...JSON_FLAG },
  examples: [
    ["score 53553", "On an empty card"],
    ["score 33333 --card yahtzee=50,threes=9", "A Joker"],
  ],
  run,
};
