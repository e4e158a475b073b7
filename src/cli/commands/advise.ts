import { adviceText } from "../../report/text/position.js";
import { adviceFor, chanceAdviceFor } from "../../solver/advise.js";
import { Solver } from "../../solver/solver.js";
import { type Args, CARD, type Command, DICE, JSON_FLAG, RULES, requiredCount, text, texts } from "../options.js";
import { lacksTotal, positionOf, SHORT_CARD } from "../position.js";
import { show } from "../terminal.js";

async function run(args: Args): Promise<void> {
  const { card, roll, ...position } = await positionOf(args);
  const { rerolls } = card.tables;
  const rollsLeft =
    rerolls === 0 && args["rolls-left"] === undefined ? 0 : requiredCount(args, "rolls-left", 0, rerolls);
  const aimed = args.target !== undefined || args.opponent !== undefined;
  const chances = aimed ? await (await import("../chances.js")).chancesOf(args, card) : undefined;
  const moves = chances
    ? chanceAdviceFor(chances.solver, card, roll, rollsLeft, chances.after)
    : adviceFor(new Solver(card.tables), card, roll, rollsLeft);
  const document = { ...position, rollsLeft, ...chances?.fields, moves };
  show(args.json, document, (colors) =>
    adviceText({ ...document, aim: chances?.aim, toCome: lacksTotal(args) }, card.choices(roll), colors),
  );
}

export const advise: Command = {
  usage: "advise <dice..>",
  summary: "Rank every move in a position",
  positionals: DICE,
  options: {
    "rolls-left": text("Of three rolls: 2 after the first, 1 after the second, 0 after the last"),
    ...CARD,
    ...SHORT_CARD,
    target: text("Rank by the best chance of ending on this score or more"),
    opponent: texts("Rank by the chance of beating these cards, or final scores"),
    ...RULES,
    threads: text("Threads to solve a target on (all cores)"),
    ...JSON_FLAG,
  },
  examples: [
    ["advise 13446 --rolls-left 2", "The first roll of a game"],
    ['advise 22255 --rolls-left 1 --card "aces=3, 3k=22"', "Box names as you would say them"],
    ["advise 22255 --rolls-left 1 --open twos,fh,y --upper 55", "Just what is still open"],
    ["advise 22255 --rolls-left 1 --open twos,fh,y --upper 55 --total 180 --target 250", "For a score"],
  ],
  run,
};
