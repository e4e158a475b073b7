/** Many games in one file, as the page exports them. */

import * as v from "valibot";
import { isRecord } from "../common/text.js";
import { readStored } from "./stored.js";

export const LARGEST_COLLECTION = 2 ** 25;
const VERSION = 1;

/** A game as it is stored, which may be damaged. */
export interface GameText {
  id: string;
  text: string;
}

const COLLECTION = v.object({
  games: v.array(v.object({ id: v.pipe(v.string(), v.regex(/^[\w-]{1,64}$/)), text: v.string() })),
});

export const collectionText = (games: readonly GameText[]): string =>
  `${JSON.stringify({ version: VERSION, games: games.map(({ id, text }) => ({ id, text })) })}\n`;

/** The games of a collection. Any other JSON is taken for a single game, which gets this id. */
export function gamesInText(text: string, id: string): GameText[] {
  const contents = readStored(text, Number.POSITIVE_INFINITY, (read) => read);
  if (!isRecord(contents) || !("games" in contents)) return [{ id, text }];
  return readStored(text, VERSION, (read) => v.parse(COLLECTION, read).games);
}
