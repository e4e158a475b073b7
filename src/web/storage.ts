/** Games in the browser's storage. Each has its own key, so a damaged one harms no other. */

import { messageOf } from "../common/errors.js";
import { randomHex } from "../common/text.js";
import { readSavedForm, SAVED_VERSION, savedForm } from "../play/saved-form.js";
import type { Session } from "../play/session.js";
import { readStored } from "../play/stored.js";

const PREFIX = "yahtzee-sim:game:";

export type StoredGame = { id: string; text: string } & ({ session: Session; savedAt: string } | { problem: string });

export const keyOfGame = (id: string): string => PREFIX + id;
export const newGameId = (): string => `${Date.now()}-${randomHex(8)}`;
export const gameText = (session: Session): string => `${JSON.stringify(savedForm(session))}\n`;

/** A browser may forbid storage, or have none left. Play goes on without it. */
function tryStorage<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

/** Returns whether the game is kept. */
export const storeGame = (id: string, session: Session): boolean =>
  tryStorage((storage) => {
    storage.setItem(keyOfGame(id), gameText(session));
    return true;
  }) ?? false;

export const removeGame = (id: string): void => tryStorage((storage) => storage.removeItem(keyOfGame(id)));

export function storedGame(id: string): StoredGame | undefined {
  const text = tryStorage((storage) => storage.getItem(keyOfGame(id)));
  if (typeof text !== "string") return undefined;
  try {
    return { id, text, ...readStored(text, SAVED_VERSION, readSavedForm) };
  } catch (error) {
    return { id, text, problem: messageOf(error) };
  }
}

/** The newest first. */
export function gameIds(): string[] {
  const keys = tryStorage((storage) => Object.keys(storage)) ?? [];
  return keys
    .filter((key) => key.startsWith(PREFIX))
    .map((key) => key.slice(PREFIX.length))
    .sort()
    .reverse();
}

/** Hands a game to the browser as the file that `review` reads. */
export function download(id: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  Object.assign(document.createElement("a"), { href, download: `yahtzee-${id}.json` }).click();
}
