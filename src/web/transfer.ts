/** Takes games in from a file. It never replaces one that is here. */

import { InputError } from "../common/errors.js";
import { type GameText, gamesInText, LARGEST_COLLECTION } from "../play/collection.js";
import { LARGEST_SAVED } from "../play/saved-form.js";
import { Unreadable } from "../play/stored.js";
import { plural } from "../report/format.js";
import { gameFrom, isReadable, newGameId, type StoredGame, storedGames, storeText } from "./storage.js";

const ID_IN_NAME = /\d{13}-[\da-f]{8}/;

/** Equal for two copies of a game at the same point, whenever they were saved. */
const contentOf = (game: StoredGame): string =>
  isReadable(game) ? JSON.stringify([game.session.setup, game.session.events]) : game.text;

/** Returns what became of them, in words. */
export function importGames(texts: readonly GameText[]): string {
  const here = storedGames();
  const [ids, contents] = [new Set(here.map(({ id }) => id)), new Set(here.map(contentOf))];
  const counts = { added: 0, known: 0, unreadable: 0, unkept: 0 };
  for (const each of texts) {
    const game = gameFrom(each.text.length > LARGEST_SAVED ? { ...each, text: "" } : each);
    const id = ids.has(game.id) || !ID_IN_NAME.test(game.id) ? newGameId() : game.id;
    if (contents.has(contentOf(game))) counts.known++;
    else if (!isReadable(game)) counts.unreadable++;
    else counts[storeText({ ...game, id }) ? "added" : "unkept"]++;
    ids.add(id);
    contents.add(contentOf(game));
  }
  return [
    `Added ${plural(counts.added, "game")}.`,
    counts.known > 0 ? ` Here already: ${counts.known}.` : "",
    counts.unreadable > 0 ? ` Damaged, or from a later release: ${counts.unreadable}.` : "",
    counts.unkept > 0 ? ` This browser has no room for the other ${counts.unkept}. Delete some games first.` : "",
  ].join("");
}

export async function importFile(file: File): Promise<string> {
  if (file.size > LARGEST_COLLECTION) throw new InputError(`${file.name} is over ${LARGEST_COLLECTION >> 20} MB.`);
  try {
    return importGames(gamesInText(await file.text(), ID_IN_NAME.exec(file.name)?.[0] ?? ""));
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    throw new InputError(`${file.name} ${error.message}, or holds no games. Choose a file that this page exported.`);
  }
}
