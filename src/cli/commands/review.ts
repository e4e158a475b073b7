import { badInput, InputError } from "../../common/errors.js";
import { option } from "../../common/phrase.js";
import { unknownName } from "../../common/suggest.js";
import { printable } from "../../common/text.js";
import { describeRules } from "../../engine/rules.js";
import { asTold, reviewOfSession } from "../../play/game-review.js";
import { historiesOf, peopleIn } from "../../play/history.js";
import { sameName } from "../../play/seats.js";
import { paragraphs } from "../../report/text/layout.js";
import { gameIn, gamesIn, latestFinished, pastGames } from "../../store/past-games.js";
import { solverFor } from "../../tables/stored-solvers.js";
import type { Values } from "../command.js";
import { command, flag, text } from "../command.js";
import { JSON_FLAG } from "../options.js";
import { drawMoves, drawReview, historyLines } from "../play/draw-review.js";
import { note, show } from "../terminal.js";

const OPTIONS = {
  file: text("A game's ID or file, or what the page exported", "the latest finished game"),
  moves: flag("Grade every decision"),
  all: flag("Sum up all finished games: points lost, and the commonest mistake"),
  name: text("Show only this player"),
  ...JSON_FLAG,
};

type Args = Values<typeof OPTIONS>;

/** The heading, a file's path that may take two rows, and the shell's prompt. */
const OTHER_ROWS = 5;

function chosen(names: string[], typed: string | undefined): string[] {
  const found = names.filter((name) => typed === undefined || sameName(name, typed.trim()));
  if (typed !== undefined && found.length === 0) throw unknownName("player", typed, names);
  return found;
}

async function reviewAll({ file, name, json }: Args): Promise<void> {
  const games = (await (file === undefined ? pastGames(note) : gamesIn(file, note))).filter(
    ({ session }) => session.game.over,
  );
  if (games.length === 0) throw new InputError("There is no finished game to review. Play one with yahtzee-sim play.");
  const players = historiesOf(chosen(peopleIn(games), name), games, solverFor);
  const next = ["To practise on these mistakes: yahtzee-sim practice"];
  show(json, { players }, (colors) =>
    paragraphs(...players.flatMap((player) => historyLines(player, colors)), file === undefined ? next : []),
  );
}

async function reviewOne({ file, name, moves, json }: Args): Promise<void> {
  const { session, path } = await (file === undefined ? latestFinished(note) : gameIn(file, note));
  const names = chosen(session.names, name);
  const review = reviewOfSession(solverFor(session.setup.rules), session);
  const document = { file: path, ...review, players: review.players.filter((player) => names.includes(player.name)) };
  const heading = paragraphs([`Rules  ${describeRules(document.rules)}`, `Game   ${printable(path)}`]);
  const rows = process.stdout.isTTY ? process.stdout.rows - OTHER_ROWS : undefined;
  show(
    json,
    document,
    (colors) =>
      `${heading}\n${moves ? drawMoves(asTold(document), colors) : drawReview(asTold(document), colors, rows)}`,
  );
}

export const review = command({
  usage: "review [file]",
  summary: "Tell the luck and skill in a game that people played",
  options: OPTIONS,
  examples: [
    ["review", "The game just played"],
    ["review yahtzee-game.json --moves", "Every move of one from a phone"],
    ["review --all --name Ann", "How Ann is getting on"],
  ],
  async run(args) {
    if (args.all && args.moves)
      throw badInput`${option("moves")} is about one game, and ${option("all")} about them all. Give just one.`;
    return args.all ? reviewAll(args) : reviewOne(args);
  },
});
