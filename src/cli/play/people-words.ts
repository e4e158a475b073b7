/** Reads what follows `rename` and `leave`. A player is given by name, or by the number of their seat. */

import { leaving, renaming } from "../../play/news.js";
import type { Session } from "../../play/session.js";
import { cuts, seatsNamed } from "./correction-words.js";
import { InvalidInput } from "./screen.js";

/** `typed` is in the letter case that the new name is to have. */
export function renamingAs(session: Session, typed: string): string {
  const [player, name] = cuts(typed.split(" ")).findLast(([first]) => seatsNamed(session, first).length > 0) ?? [];
  if (!player || !name)
    throw new InvalidInput(`Type a player and their new name, as in rename ${session.names[0]} Sam.`);
  return renaming(session, seatsNamed(session, player)[0], name.replace(/^to (?=.)/i, ""));
}

export function leavingAs(session: Session, typed: string): string {
  const [seat] = seatsNamed(session, typed);
  if (!seat) throw new InvalidInput(`Say who leaves, as in leave ${session.names[0]}. To stop the game, type quit.`);
  return leaving(session, seat);
}
