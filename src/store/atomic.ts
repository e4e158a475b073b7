/**
 * Every file that a user keeps is replaced or removed here, by one rule: nothing goes until its successor is whole on
 * the disk, and files that belong together all change or are all put back.
 */

import { existsSync, mkdirSync } from "node:fs";
import { rm, writeFile } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import stubborn from "stubborn-fs";
import { errorCode, RunError } from "../common/errors.js";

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

type Contents = string | AsyncIterable<string>;
type Move = readonly [from: string, to: string];

export interface Change {
  /** Files that are whole already, and get another name. These go first, in order. */
  move?: readonly Move[];
  write?: readonly (readonly [path: string, Contents])[];
  remove?: readonly string[];
}

export const draftOf = (path: string): string => `${path}.yahtzee-sim-new`;
const keptAs = (path: string): string => `${path}.yahtzee-sim-old`;

/** On Windows a virus scanner may hold a file for a moment. */
const renamed = (from: string, to: string): Promise<void> => stubborn.retry.rename({ timeout: 2000 })(from, to);

const discard = (paths: readonly string[]): Promise<unknown> =>
  Promise.allSettled(paths.map((path) => rm(path, { force: true })));

/** Does all the moves and removals, or none. Whatever is in the way is kept under another name until the last is done. */
async function rearrange(moves: readonly Move[], removals: readonly string[]): Promise<void> {
  const done: Move[] = [];
  const move = async (from: string, to: string, shown: string): Promise<void> => {
    await writing(shown, () => renamed(from, to));
    done.unshift([from, to]);
  };
  const clear = async (path: string): Promise<unknown> => existsSync(path) && move(path, keptAs(path), path);
  try {
    for (const [from, to] of moves) {
      // One rename replaces a file whole, with no moment in which it is missing.
      if (moves.length + removals.length > 1) await clear(to);
      await move(from, to, to);
    }
    for (const path of removals) await clear(path);
  } catch (error) {
    for (const [from, to] of done) await writing(from, () => renamed(to, from));
    throw error;
  }
  await discard(done.flatMap(([from, to]) => (to === keptAs(from) ? to : [])));
}

/** Makes the whole change, or leaves every file as it was. The caller must be their only writer. */
export async function changeFiles({ move = [], write = [], remove = [] }: Change): Promise<void> {
  const drafts = write.map(([path, contents]) =>
    writing(path, () => writeFile(draftOf(path), contents, { flush: true })),
  );
  try {
    await Promise.all(drafts);
    await rearrange([...move, ...write.map(([path]): Move => [draftOf(path), path])], remove);
  } catch (error) {
    await Promise.allSettled(drafts);
    await discard(write.map(([path]) => draftOf(path)));
    throw error;
  }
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
