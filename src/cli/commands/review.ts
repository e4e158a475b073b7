import { solverFor } from "../../api/solvers.js";
import { printable } from "../../common/text.js";
import { describeRules } from "../../engine/rules.js";
import { reviewOfSession } from "../../play/game-review.js";
import { paragraphs } from "../../report/text/layout.js";
import { gameIn, latestFinished } from "../../store/saved-game.js";
import type { Values } from "../command.js";
import { command, text } from "../command.js";
import { JSON_FLAG } from "../options.js";
import { drawReview } from "../play/draw-review.js";
import { note, show } from "../terminal.js";

const OPTIONS = { file: text("A saved game, or one exported from the page", "the latest finished game"), ...JSON_FLAG };

async function run(args: Values<typeof OPTIONS>): Promise<void> {
  const { file } = args;
  const { session, path } = await (file === undefined ? latestFinished(note) : gameIn(file));
  const document = { file: path, ...reviewOfSession(solverFor(session.setup.rules), session) };
  const heading = [`Rules  ${describeRules(document.rules)}`, `Game   ${printable(path)}`];
  show(args.json, document, (colors) => `${paragraphs(heading)}\n${drawReview(document, colors)}`);
}

export const review = command({
  usage: "review [file]",
  summary: "Tell the luck and skill in a game that people played",
  options: OPTIONS,
  examples: [
    ["review", "The game just played"],
    ["review yahtzee-game.json", "One from a phone"],
  ],
  run,
});
