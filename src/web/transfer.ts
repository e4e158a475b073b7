/** Gives out all that the page has stored, and takes it in again. A game that is here is replaced only by its own continuation. */

import { InputError } from "../common/errors.js";
import { collectionIn, collectionText, type GameText, LARGEST_COLLECTION } from "../play/collection.js";
import { keyOfQuestion } from "../play/question.js";
import { LARGEST_SAVED } from "../play/saved-form.js";
import { Unreadable } from "../play/stored.js";
import { plural } from "../report/format.js";
import {
  answerFrom,
  gameFrom,
  isReadable,
  newGameId,
  type StoredGame,
  storeAnswer,
  storedAnswers,
  storedGames,
  storeText,
} from "./storage.js";

const ID_IN_NAME = /\d{13}-[\da-f]{8}/;
/** Ends the id of a game that has gone another way than the one of that id here. */
export const COPY = "-copy";

/** Equal for two copies of a game at the same point, whenever they were saved. */
const contentOf = (game: StoredGame): string =>
  isReadable(game) ? JSON.stringify([game.session.setup, game.session.events]) : game.text;

/** Whether a game has all the events of another copy of it. */
function includes(game: StoredGame | undefined, other: StoredGame | undefined): boolean {
  if (!game || !other || !isReadable(game) || !isReadable(other)) return false;
  const events = game.session.events;
  const start = other.session.events;
  return JSON.stringify(events.slice(0, start.length)) === JSON.stringify(start);
}

/** Returns what became of them, in words. */
export function importGames(texts: readonly GameText[]): string {
  const here = new Map(storedGames().map((game) => [game.id, game]));
  const contents = new Set([...here.values()].map(contentOf));
  const counts = { added: 0, updated: 0, known: 0, unreadable: 0, unkept: 0 };
  for (const each of texts) {
    const game = gameFrom(each.text.length > LARGEST_SAVED ? { ...each, text: "" } : each);
    const copies = [...here.values()].filter(({ id }) => ID_IN_NAME.test(game.id) && id.startsWith(game.id));
    const behind = copies.find((own) => includes(game, own));
    const fresh =
      copies.length > 0 ? `${game.id}-${copies.length}${COPY}` : ID_IN_NAME.test(game.id) ? game.id : newGameId();
    const id = behind?.id ?? (here.has(fresh) ? newGameId() + COPY : fresh);
    if (contents.has(contentOf(game)) || copies.some((own) => includes(own, game))) counts.known++;
    else if (!isReadable(game)) counts.unreadable++;
    else if (!storeText({ ...game, id })) counts.unkept++;
    else {
      counts[behind ? "updated" : "added"]++;
      here.set(id, { ...game, id });
    }
    contents.add(contentOf(game));
  }
  return [
    `Added ${plural(counts.added, "game")}.`,
    counts.updated > 0 ? ` Brought up to date: ${counts.updated}.` : "",
    counts.known > 0 ? ` Here already: ${counts.known}.` : "",
    counts.unreadable > 0 ? ` Damaged, or from a later release: ${counts.unreadable}.` : "",
    counts.unkept > 0 ? ` This browser has no room for the other ${counts.unkept}. Delete some games first.` : "",
  ].join("");
}

/** Of two answers to one question, the later stays. Returns what became of them, in words. */
function importAnswers(given: readonly unknown[]): string {
  const here = new Map(storedAnswers().map(({ question, answeredAt }) => [keyOfQuestion(question), answeredAt]));
  const counts = { added: 0, lost: 0 };
  for (const contents of given) {
    const answer = answerFrom(JSON.stringify(contents));
    if (answer && (here.get(keyOfQuestion(answer.question)) ?? "") >= answer.answeredAt) continue;
    if (answer && storeAnswer(answer)) counts.added++;
    else counts.lost++;
  }
  return [
    counts.added > 0 ? ` Added ${plural(counts.added, "practice answer")}.` : "",
    counts.lost > 0 ? ` Practice answers that are damaged, or found no room: ${counts.lost}.` : "",
  ].join("");
}

export const backupText = (): string => collectionText({ games: storedGames(), answers: storedAnswers() });

export async function importFile(file: File): Promise<string> {
  if (file.size > LARGEST_COLLECTION) throw new InputError(`${file.name} is over ${LARGEST_COLLECTION >> 20} MB.`);
  try {
    const { games, answers } = collectionIn(await file.text(), ID_IN_NAME.exec(file.name)?.[0] ?? "");
    return importGames(games) + importAnswers(answers);
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    throw new InputError(`${file.name} ${error.message}, or holds no games. Choose a file that this page exported.`);
  }
}
