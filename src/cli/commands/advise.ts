import { adviceText } from "../../report/text/position.js";
import { adviceFor } from "../../solver/advise.js";
import { Solver } from "../../solver/solver.js";
import { type Args, CARD, type Command, DICE, JSON_FLAG, RULES, requiredCount, text } from "../options.js";
import { positionOf } from "../position.js";
import { show } from "../terminal.js";

async function run(args: Args): Promise<void> {
  const { card, roll, ...position } = await positionOf(args);
  const { rerolls } = card.tables;
  const rollsLeft =
    rerolls === 0 && args["rolls-left"] === undefined ? 0 : requiredCount(args, "rolls-left", 0, rerolls);
  const document = { ...position, rollsLeft, moves: adviceFor(new Solver(card.tables), card, roll, rollsLeft) };
  show(args.json, document, (colors) => adviceText(document, card.choices(roll), colors));
}

export const advise: Command = {
  usage: "advise <dice..>",
  summary: "Rank every move in a position",
  positionals: DICE,
  options: {
    "rolls-left": text("Of three rolls: 2 after the first, 1 after the second, 0 after the last"),
    ...CARD,
    ...RULES,
    ...JSON_FLAG,
  },
  examples: [
    ["advise 13446 --rolls-left 2", "The first roll of a game"],
    ['advise 22255 --rolls-left 1 --card "aces=3, 3k=22"', "Box names as you would say them"],
  ],
  run,
};
