/**
 * Every file that a user keeps is replaced or removed here, by one rule: nothing goes until its successor is whole on
 * the disk, and files that belong together all change or are all put back. After a kill, the next run puts them back.
 */

import { existsSync, mkdirSync } from "node:fs";
import { rm, writeFile } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import stubborn from "stubborn-fs";
import { errorCode, RunError } from "../common/errors.js";
import { Journal, type Move } from "./journal.js";

const REASONS: Record<string, string> = {
  ENOSPC: "the disk is full",
  EDQUOT: "the disk quota is used up",
  EFBIG: "the file is too large",
  EACCES: "permission is denied",
  EPERM: "permission is denied",
  EROFS: "the disk is read-only",
  ENOENT: "there is no such file or folder",
  ENOTDIR: "part of that path is a file",
  EEXIST: "a file has that name",
  EISDIR: "a folder has that name",
  EMFILE: "too many files are open (see ulimit -n)",
  ENAMETOOLONG: "the name is too long",
};

/** Why a file could not be used, in words. */
export const fileReason = (error: unknown): string => REASONS[errorCode(error) ?? ""] ?? (error as Error).message;

/** Turns a failure of the file system into a message that names the file. */
export async function writing<T>(path: string, write: () => T | Promise<T>): Promise<T> {
  try {
    return await write();
  } catch (error) {
    throw errorCode(error) ? new RunError(`Cannot write ${path}: ${fileReason(error)}.`) : error;
  }
}

export type Contents = string | Uint8Array | AsyncIterable<string>;

export interface Change {
  /** Files that are whole already, and get another name. These go first, in order. */
  move?: readonly Move[];
  write?: readonly (readonly [path: string, Contents])[];
  remove?: readonly string[];
  /** A folder that holds all the files. With it, `undoCutChange` can put them back if we are killed midway. */
  journalIn?: string;
}

export const draftOf = (path: string): string => `${path}.yahtzee-sim-new`;
const keptAs = (path: string): string => `${path}.yahtzee-sim-old`;

/** On Windows a virus scanner may hold a file for a moment. */
const renamed = (from: string, to: string): Promise<void> => stubborn.retry.rename({ timeout: 2000 })(from, to);

const discard = (paths: readonly string[]): Promise<unknown> =>
  Promise.allSettled(paths.map((path) => rm(path, { force: true })));

/** The single renames of a change. Whatever is in the way, or is to be removed, first gets another name. */
function renamesFor(moves: readonly Move[], removals: readonly string[]): Move[] {
  // One rename replaces a file whole, with no moment in which it is missing.
  if (moves.length === 1 && removals.length === 0) return [...moves];
  const renames: Move[] = [];
  const clear = (path: string): void => {
    const movedAway = renames.some(([from]) => from === path);
    if (existsSync(path) && !movedAway) renames.push([path, keptAs(path)]);
  };
  for (const move of moves) {
    clear(move[1]);
    renames.push(move);
  }
  removals.forEach(clear);
  return renames;
}

/** Takes back those of the renames that were done. Their files tell which: the source of any other is still there. */
async function undo(renames: readonly Move[]): Promise<void> {
  for (const [from, to] of renames.toReversed()) {
    if (existsSync(to) && !existsSync(from)) await writing(from, () => renamed(to, from));
  }
}

/** Does all the renames, or none. */
async function rearrange(renames: readonly Move[], journalIn: string | undefined): Promise<void> {
  const journal = journalIn !== undefined && renames.length > 1 ? new Journal(journalIn) : undefined;
  try {
    if (journal) await writing(journal.path, () => journal.write(renames));
    for (const [from, to] of renames) await writing(to === keptAs(from) ? from : to, () => renamed(from, to));
    if (journal) await writing(journal.path, () => rm(journal.path));
  } catch (error) {
    if (renames.length > 1) await undo(renames);
    if (journal) await discard([journal.path]);
    throw error;
  }
  await discard(renames.filter(([from, to]) => to === keptAs(from)).map(([, to]) => to));
}

/** Makes the whole change, or leaves every file as it was. The caller must be their only writer. */
export async function changeFiles({ move = [], write = [], remove = [], journalIn }: Change): Promise<void> {
  const drafts = write.map(([path, contents]) =>
    writing(path, () => writeFile(draftOf(path), contents, { flush: true })),
  );
  try {
    await Promise.all(drafts);
    const moves = [...move, ...write.map(([path]): Move => [draftOf(path), path])];
    await rearrange(renamesFor(moves, remove), journalIn);
  } catch (error) {
    await Promise.allSettled(drafts);
    await discard(write.map(([path]) => draftOf(path)));
    throw error;
  }
}

/** Puts a folder back as it was before a change that a kill cut short. The caller must hold its lock. */
export async function undoCutChange(folder: string): Promise<void> {
  const journal = new Journal(folder);
  if (!existsSync(journal.path)) return;
  const renames = await journal.read();
  await undo(renames);
  await writing(journal.path, () => rm(journal.path));
  await discard(renames.filter(([from, to]) => from === draftOf(to)).map(([from]) => from));
}

/** Replaces a file whole or not at all. */
export const writeAtomically = (path: string, contents: Contents): Promise<void> =>
  changeFiles({ write: [[path, contents]] });

/**
 * Makes a folder and its parents, and returns those that were new, the innermost first. Node's own recursive `mkdir`
 * never returns for a path under /proc.
 */
export function makeFolder(path: string): string[] {
  const parent = dirname(resolve(path));
  const parents = existsSync(parent) ? [] : makeFolder(parent);
  try {
    mkdirSync(path);
    return [resolve(path), ...parents];
  } catch (error) {
    if (errorCode(error) === "EEXIST") return parents;
    throw error;
  }
}
