/** All of a page's games and practice answers in one file, as it exports them. */

import * as v from "valibot";
import { isRecord } from "../common/text.js";
import { readStored } from "./stored.js";

export const LARGEST_COLLECTION = 2 ** 25;
/** Version 1 has no practice answers. */
const VERSION = 2;

/** A game as it is stored, which may be damaged. */
export interface GameText {
  id: string;
  text: string;
}

export interface Collection {
  games: readonly GameText[];
  /** As they were read, since a damaged one must harm nothing else. */
  answers: readonly unknown[];
}

const COLLECTION = v.object({
  games: v.array(v.object({ id: v.pipe(v.string(), v.regex(/^[\w-]{1,64}$/)), text: v.string() })),
  answers: v.optional(v.array(v.unknown()), []),
});

export const collectionText = ({ games, answers }: Collection): string =>
  `${JSON.stringify({ version: VERSION, games: games.map(({ id, text }) => ({ id, text })), answers })}\n`;

/** Any JSON that is no collection is taken for a single game, which gets this id. */
export function collectionIn(text: string, id: string): Collection {
  const contents = readStored(text, Number.POSITIVE_INFINITY, (read) => read);
  if (!isRecord(contents) || !("games" in contents)) return { games: [{ id, text }], answers: [] };
  return readStored(text, VERSION, (read) => v.parse(COLLECTION, read));
}
