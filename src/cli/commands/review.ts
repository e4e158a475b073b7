import { printable } from "../../common/text.js";
import { describeRules } from "../../engine/rules.js";
import { reviewOfSession } from "../../play/game-review.js";
import { paragraphs } from "../../report/text/layout.js";
import { Solver } from "../../solver/solver.js";
import { gameIn, latestFinished } from "../../store/saved-game.js";
import { type Args, type Command, JSON_FLAG, textOf } from "../options.js";
import { drawReview } from "../play/draw-review.js";
import { note, show } from "../terminal.js";

async function run(args: Args): Promise<void> {
  const file = textOf(args, "file");
  const { session, path } = await (file === undefined ? latestFinished(note) : gameIn(file));
  const document = { file: path, ...reviewOfSession(new Solver(session.game.tables), session) };
  const heading = [`Rules  ${describeRules(document.rules)}`, `Game   ${printable(path)}`];
  show(args.json, document, (colors) => `${paragraphs(heading)}\n${drawReview(document, colors)}`);
}

export const review: Command = {
  usage: "review [file]",
  summary: "Tell the luck and skill in a game that people played",
  positionals: { file: { describe: "A saved game, or one exported from the page (the latest finished game)" } },
  options: JSON_FLAG,
  examples: [
    ["review", "The game just played"],
    ["review yahtzee-game.json", "One from a phone"],
  ],
  run,
};
