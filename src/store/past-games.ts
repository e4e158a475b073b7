/** Finds saved games: all of them, the latest finished, or one that is named by its ID or its file. */

import { existsSync } from "node:fs";
import { stat } from "node:fs/promises";
import { basename, resolve } from "node:path";
import { InputError } from "../common/errors.js";
import { printable } from "../common/text.js";
import { collectionIn, type GameText, LARGEST_COLLECTION } from "../play/collection.js";
import type { PastGame } from "../play/history.js";
import { LARGEST_SAVED, readSavedForm, SAVED_VERSION } from "../play/saved-form.js";
import { readStored, Unreadable } from "../play/stored.js";
import { dataFolder, type Format, filesIn, readEach, textIn, type Warn } from "./data-folder.js";

export type GameFile = PastGame & { path: string };

export const idOf = (path: string): string => basename(path, ".json");
/** What `list games` shows, and people type. */
export const shortId = (id: string): string => id.slice(-8);

export const GAME_FORMAT: Format<GameFile> = {
  version: SAVED_VERSION,
  read: (contents, path) => ({ ...readSavedForm(contents), id: idOf(path), path }),
};

/** The earliest first. A game that a crash left in both folders counts as unfinished. */
async function gamePaths(): Promise<string[]> {
  const paths = (await Promise.all([filesIn(dataFolder("finished")), filesIn(dataFolder("games"))])).flat();
  return [...new Map(paths.map((path) => [idOf(path), path]))].sort().map(([, path]) => path);
}

export async function pastGames(warn: Warn): Promise<readonly GameFile[]> {
  const games: GameFile[] = [];
  for await (const game of readEach(await gamePaths(), GAME_FORMAT, warn)) games.push(game);
  return games;
}

/** The saved game whose ID starts with this, if it has the form of one. */
export async function pathOfId(typed: string): Promise<string | undefined> {
  const start = typed.trim().toLowerCase();
  const looksLikeId = /^[\da-f]{4,8}$/.test(start);
  const found = (await gamePaths()).filter(
    (path) => (looksLikeId && shortId(idOf(path)).startsWith(start)) || path === resolve(typed),
  );
  if (found.length === 1 || !looksLikeId || (found.length === 0 && existsSync(typed))) return found[0];
  const problem =
    found.length === 0 ? `No saved game has the ID ${start}` : `More than one game's ID starts with ${start}`;
  throw new InputError(`${problem}. To see them: yahtzee-sim list games`);
}

function refusal(path: string, error: unknown): unknown {
  if (!(error instanceof Unreadable)) return error;
  const problem = error.message.replace("is damaged", "is damaged, or is no saved game");
  return new InputError(`${path} ${problem}. Give a game that play kept, or that the page exported.`);
}

function gameFrom({ id, text }: GameText, path: string): GameFile {
  if (text.length > LARGEST_SAVED) throw new Unreadable(`is no file of up to ${LARGEST_SAVED >> 20} MB`);
  return { ...readStored(text, SAVED_VERSION, readSavedForm), id, path };
}

/** The games of a file, which has one or a collection. A damaged game in a collection is reported and left out. */
export async function gamesIn(typed: string, warn: Warn): Promise<GameFile[]> {
  const path = (await pathOfId(typed)) ?? typed;
  try {
    const texts = collectionIn(await textIn(path, LARGEST_COLLECTION), idOf(path)).games;
    return texts
      .toSorted((a, b) => a.id.localeCompare(b.id))
      .flatMap((each) => {
        try {
          return gameFrom(each, path);
        } catch (error) {
          if (texts.length === 1 || !(error instanceof Unreadable)) throw error;
          warn(printable(`The game ${each.id} in ${path} ${error.message}. It is left out.`));
          return [];
        }
      });
  } catch (error) {
    throw refusal(path, error);
  }
}

export async function gameIn(typed: string, warn: Warn): Promise<GameFile> {
  const games = await gamesIn(typed, warn);
  if (games.length === 1) return games[0];
  throw new InputError(
    `${typed} holds ${games.length} games. Give a file with one, or see them all with review --all.`,
  );
}

export async function latestFinished(warn: Warn): Promise<GameFile> {
  const paths = await filesIn(dataFolder("finished"));
  const times = await Promise.all(
    paths.map((path) =>
      stat(path).then(
        ({ mtimeMs }) => mtimeMs,
        () => 0,
      ),
    ),
  );
  const newestFirst = [...paths.keys()].sort((a, b) => times[b] - times[a] || b - a).map((at) => paths[at]);
  for await (const game of readEach(newestFirst, GAME_FORMAT, warn)) return game;
  throw new InputError("There is no finished game to review. Play one with yahtzee-sim play, or give a game's file.");
}
