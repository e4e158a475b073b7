/** Reads what follows `rename`, `join` and `leave`. A player is given by name, or by the number of their seat. */

import { messageOf } from "../../common/errors.js";
import { offerAfter, offerText, renamedSince, renamedText, renameIn } from "../../play/new-name.js";
import { joining, renaming } from "../../play/news.js";
import type { Session } from "../../play/session.js";
import { wrap } from "../../report/text/layout.js";
import { pastGames } from "../../store/past-games.js";
import { SavedGame } from "../../store/saved-game.js";
import { note } from "../terminal.js";
import { cuts, seatsNamed } from "./correction-words.js";
import { type Prompter, yesOrNo } from "./prompter.js";
import { InvalidInput } from "./screen.js";

/** `typed` is in the letter case that the new name is to have. */
export function renamingAs(session: Session, typed: string): string {
  const [player, name] = cuts(typed.split(" ")).findLast(([first]) => seatsNamed(session, first).length > 0) ?? [];
  if (!player || !name)
    throw new InvalidInput(`Type a player and their new name, as in rename ${session.names[0]} Sam.`);
  return renaming(session, seatsNamed(session, player)[0], name.replace(/^to (?=.)/i, ""));
}

export function joiningAs(session: Session, typed: string): string {
  if (typed === "") throw new InvalidInput("Say who joins, as in join Sam.");
  return joining(session, typed);
}

export function leaverIn(session: Session, typed: string): number {
  const [seat] = seatsNamed(session, typed);
  if (!seat) throw new InvalidInput(`Say who leaves, as in leave ${session.names[0]}. To stop the game, type quit.`);
  return seat;
}

export function agrees(prompter: Prompter, question: string): Promise<boolean> {
  prompter.display.reply(wrap(question));
  return prompter.ask({
    keys: "y for yes · n for no",
    prompt: "(Y/N)",
    read: (line) => yesOrNo(line, `${question} Type y or n.`),
  });
}

/** If someone no longer has the name that they had `before`, asks whether their other games should follow. */
export async function offerNewName(prompter: Prompter, before: readonly string[]): Promise<void> {
  const { session, saved, evening } = prompter;
  if (renamedSince(before, session) < 0) return;
  const others = (await pastGames(() => {})).filter(({ id }) => id !== saved.id);
  const offer = offerAfter(before, session, others);
  if (!offer || !(await agrees(prompter, offerText(offer)))) return;
  const change = (game: Session): void => renameIn(game, offer);
  const failed = (error: unknown): boolean => {
    note(messageOf(error));
    return false;
  };
  let done = 0;
  for (const game of offer.games) if (await SavedGame.amend(game, change, note).catch(failed)) done++;
  evening.forEach(change);
  prompter.display.news(renamedText(offer, done));
}
