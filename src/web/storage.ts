/** Games and practice answers in the browser's storage. Each has its own key, so a damaged one harms no other. */

import { messageOf } from "../common/errors.js";
import { randomHex } from "../common/text.js";
import type { GameText } from "../play/collection.js";
import type { PastGame } from "../play/history.js";
import { ANSWER_VERSION, type Answer, keyOfQuestion, readAnswer } from "../play/question.js";
import { readSavedForm, SAVED_VERSION, savedForm } from "../play/saved-form.js";
import type { Session } from "../play/session.js";
import { readStored } from "../play/stored.js";

const PREFIX = "yahtzee-sim:game:";
const ANSWER_PREFIX = "yahtzee-sim:practice:";

export type StoredGame = GameText & (PastGame | { problem: string });

export const keyOfGame = (id: string): string => PREFIX + id;
export const newGameId = (): string => `${Date.now()}-${randomHex(8)}`;
export const gameText = (session: Session, savedAt?: string): string =>
  `${JSON.stringify({ ...savedForm(session), ...(savedAt && { savedAt }) })}\n`;

/** A browser may forbid storage, or have none left. Play goes on without it. */
function tryStorage<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

/** Returns whether it is kept. */
const store = (key: string, text: string): boolean =>
  tryStorage((storage) => {
    storage.setItem(key, text);
    return true;
  }) ?? false;

export const storeText = ({ id, text }: GameText): boolean => store(keyOfGame(id), text);
export const storeAnswer = (answer: Answer): boolean =>
  store(ANSWER_PREFIX + keyOfQuestion(answer.question), JSON.stringify(answer));

const keysWith = (prefix: string): string[] =>
  (tryStorage((storage) => Object.keys(storage)) ?? []).filter((key) => key.startsWith(prefix));

/** Undefined if it is damaged, and so counts as not given. */
export function answerFrom(text: string): Answer | undefined {
  try {
    return readStored(text, ANSWER_VERSION, readAnswer);
  } catch {
    return undefined;
  }
}

export const storedAnswers = (): Answer[] =>
  keysWith(ANSWER_PREFIX).flatMap((key) => answerFrom(tryStorage((storage) => storage.getItem(key)) ?? "") ?? []);

export const removeGame = (id: string): void => tryStorage((storage) => storage.removeItem(keyOfGame(id)));

export const storedText = (id: string): string | undefined =>
  tryStorage((storage) => storage.getItem(keyOfGame(id))) ?? undefined;

export function storedGame(id: string): StoredGame | undefined {
  const text = storedText(id);
  return text === undefined ? undefined : gameFrom({ id, text });
}

export function gameFrom({ id, text }: GameText): StoredGame {
  try {
    return { id, text, ...readStored(text, SAVED_VERSION, readSavedForm) };
  } catch (error) {
    return { id, text, problem: messageOf(error) };
  }
}

/** The earliest first. */
export const storedGames = (): StoredGame[] =>
  keysWith(PREFIX)
    .sort()
    .flatMap((key) => storedGame(key.slice(PREFIX.length)) ?? []);

export const isReadable = (stored: StoredGame): stored is GameText & PastGame => "session" in stored;

export const pastGames = (): readonly (StoredGame & PastGame)[] => storedGames().filter(isReadable);

/** Changes a game that is not open here, which keeps its date. Returns whether it could. */
export function amendGame(id: string, change: (session: Session) => void): boolean {
  const stored = storedGame(id);
  if (!stored || !isReadable(stored)) return false;
  change(stored.session);
  return storeText({ id, text: gameText(stored.session, stored.savedAt) });
}

/** Hands games to the browser as a file that `review` reads. */
export function download(id: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  Object.assign(document.createElement("a"), { href, download: `yahtzee-${id}.json` }).click();
}

/** What should outlast a reload of this tab, and no more. */
export function remember(key: string, value: unknown): void {
  tryStorage(() => sessionStorage.setItem(`yahtzee-sim:${key}`, JSON.stringify(value ?? null)));
}

export const recall = <T>(key: string): T | undefined =>
  tryStorage(() => JSON.parse(sessionStorage.getItem(`yahtzee-sim:${key}`) ?? "null") ?? undefined);

/** A game in which nothing has happened is only its setup, which the next game that its own tab starts replaces. */
export function replaceUnplayed(next: string): void {
  const stored = storedGame(recall<string>("started") ?? "");
  remember("started", next);
  if (!stored || !isReadable(stored)) return;
  const { events, tapped, redoable } = stored.session;
  if (events.length + tapped.length + redoable.length === 0) removeGame(stored.id);
}
