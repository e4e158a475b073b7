/** The words that work at every prompt of a game. */

import type { Action } from "../../engine/agent.js";
import { moveOf } from "../../engine/moves.js";
import { hintsFor, oddsText, situationOf } from "../../play/coach.js";
import { asGraded } from "../../play/grading.js";
import { correcting, leaving, leavingQuestion, redoing, undoing } from "../../play/news.js";
import { explaining, type Puzzle } from "../../play/why.js";
import { moveText } from "../../report/format.js";
import { wrap } from "../../report/text/layout.js";
import { adviceTable } from "../../report/text/position.js";
import { correctionIn } from "./correction-words.js";
import { drawCard } from "./draw-card.js";
import { helpLines } from "./help.js";
import { keyOf } from "./keys.js";
import { agrees, joiningAs, leaverIn, offerNewName, renamingAs } from "./people-words.js";
import { namesOpenBox, stepIn } from "./phrases.js";
import type { Prompter } from "./prompter.js";
import { asksToQuit, InvalidInput, Quit } from "./screen.js";
import { solving } from "./solving.js";

/** Thrown from any prompt once the game's past has changed, since its question no longer stands. */
export class Changed extends Error {}

/** `change` returns what it did, in words. */
async function changed(prompter: Prompter, change: () => string): Promise<never> {
  const { session, saved, display } = prompter;
  const { names } = session;
  const news = change();
  await saved.save();
  display.moved();
  display.news(news);
  await offerNewName(prompter, names);
  throw new Changed();
}

export function undo(prompter: Prompter): Promise<never> {
  const { session } = prompter;
  const counts = (): boolean => typeof session.highScores() !== "string";
  const counted = counts();
  if (counted && session.game.over && !("rename" in (session.undoable ?? {})))
    throw new InvalidInput("This game is over and has counted for the high scores, so it stands.");
  const forfeit = " That showed dice, so this game sets no high score.";
  return changed(prompter, () => undoing(session) + (counted && !counts() ? forfeit : ""));
}

async function leave(prompter: Prompter, typed: string): Promise<void> {
  const seat = leaverIn(prompter.session, typed);
  const question = leavingQuestion(prompter.session, seat);
  if (!question || (await agrees(prompter, question))) await changed(prompter, () => leaving(prompter.session, seat));
}

/** Shows help from the solver, which costs the high score. */
async function helped({ session, saved, display, screen }: Prompter, lines: string[]): Promise<void> {
  const first = !session.hinted && !session.setup.realDice && !session.setup.coach && !session.game.over;
  display.reply([...lines, ...(first ? [screen.colors.dim("A game with hints sets no high score.")] : [])]);
  if (session.game.over) return;
  session.hinted = true;
  await saved.save();
}

function hint(prompter: Prompter): Promise<void> {
  const { screen, session, solver } = prompter;
  const { game, hand } = session;
  if (game.over)
    throw new InvalidInput("The game is over, so there is no move to hint at. Type review to see your moves judged.");
  if (session.awaitsDice) throw new InvalidInput("A hint needs the dice. Type them first.");
  const typed = (action: Action): string => {
    if ("score" in action) return `key ${keyOf(game.tables, action.score)}`;
    return action.keep.length === 0 ? "hold none" : `positions ${hand.positionsOf(action.keep).join(" ")}`;
  };
  const describe = (action: Action): string => `${moveText(action, session.choices)} (${typed(action)})`;
  const hints = hintsFor(solver, situationOf(game));
  prompter.commented = undefined;
  const aim = hints[0].chance === undefined ? [] : ["In the last turns, the best move is the one most likely to win."];
  return helped(prompter, [...adviceTable(hints, describe, screen.colors, false, 1), ...aim]);
}

/** The move that follows `why`, or the coach's last comment, or the dice on the table, or a person's last move. */
function puzzleOf({ session, commented }: Prompter, typed: string): Puzzle {
  const { game, record, seats } = session;
  const diceShow = !game.over && !session.awaitsDice;
  if (typed !== "") {
    const step = diceShow ? stepIn(session, typed.replace(/^not /, "")) : undefined;
    if (!step) throw new InvalidInput("Type why alone, or with a move for the dice on the table, as in why keep 6 6.");
    return { ...situationOf(game), move: moveOf(game.tables, game, step) };
  }
  const last = record.played.findLast(({ seat }) => seats[seat - 1].bot === undefined);
  const puzzle = commented ?? (diceShow ? situationOf(game) : last && asGraded(record, last));
  if (!puzzle) throw new InvalidInput("There is no move to explain yet. Type the dice first.");
  return puzzle;
}

async function why(prompter: Prompter, typed: string): Promise<void> {
  const paragraphs = await solving(prompter.screen, explaining(prompter.solver, puzzleOf(prompter, typed)));
  return helped(
    prompter,
    paragraphs.flatMap((text) => wrap(text, "", "  ")),
  );
}

async function odds(prompter: Prompter): Promise<void> {
  const { session, solver, screen } = prompter;
  if (session.game.over) throw new InvalidInput("The game is over, so no chance is left open.");
  return helped(prompter, wrap(await solving(screen, oddsText(solver, session))));
}

/** These are newer than rule files, so an open box of the same name goes first. A slash before the word overrules that. */
function newerWord(prompter: Prompter, line: string): Promise<void> | undefined {
  const { session } = prompter;
  const [, slash, word, rest = ""] = /^(\/?)(why|odds|redo|correct|rename|join|leave)\??(?: (.*))?$/.exec(line) ?? [];
  if (!word || (!slash && namesOpenBox(session, line))) return undefined;
  if (word === "why") return why(prompter, rest);
  const asTyped = prompter.screen.typed.replace(/^\S+ ?/, "");
  if (word === "correct") return changed(prompter, () => correcting(session, correctionIn(session, rest)));
  if (word === "rename") return changed(prompter, () => renamingAs(session, asTyped));
  if (word === "join") return changed(prompter, () => joiningAs(session, asTyped));
  if (word === "leave") return leave(prompter, rest);
  if (rest !== "") return undefined;
  return word === "odds" ? odds(prompter) : changed(prompter, () => redoing(session));
}

/** Returns whether the line was one of these words. */
export async function serveWord(prompter: Prompter, line: string): Promise<boolean> {
  const { session, display, screen } = prompter;
  if (asksToQuit(line)) throw new Quit();
  if (line === "help" || line === "?") display.page(helpLines(session.game.tables.dice, session.setup.realDice));
  else if (line === "card") display.page(["", ...drawCard(session.game, session.names, screen.colors), ""]);
  else return (line === "hint" ? hint(prompter) : newerWord(prompter, line))?.then(() => true) ?? false;
  return true;
}
