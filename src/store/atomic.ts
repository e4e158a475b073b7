import { existsSync } from "node:fs";
import { mkdir, rename, rm, writeFile } from "node:fs/promises";
import { dirname, resolve } from "node:path";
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
export async function writing<T>(path: string, write: () => Promise<T>): Promise<T> {
  try {
    return await write();
  } catch (error) {
    throw errorCode(error) ? new RunError(`Cannot write ${path}: ${fileReason(error)}.`) : error;
  }
}

type Contents = string | AsyncIterable<string>;

/** Writes drafts of all the files before any takes its place, or a `stale` one goes. The caller must be their only writer. */
export async function writeTogether(
  files: readonly (readonly [path: string, Contents])[],
  stale: readonly string[] = [],
): Promise<void> {
  const draft = (path: string): string => `${path}.tmp`;
  const drafts = files.map(([path, contents]) =>
    writing(path, () => writeFile(draft(path), contents, { flush: true })),
  );
  try {
    await Promise.all(drafts);
    await Promise.all(stale.map((path) => writing(path, () => rm(path, { force: true }))));
    await Promise.all(files.map(([path]) => writing(path, () => rename(draft(path), path))));
  } catch (error) {
    await Promise.allSettled(drafts);
    await Promise.allSettled(files.map(([path]) => rm(draft(path), { force: true })));
    throw error;
  }
}

/** Replaces a file whole or not at all. */
export const writeAtomically = (path: string, contents: Contents): Promise<void> => writeTogether([[path, contents]]);
/** Makes a folder and its parents. Node's own recursive `mkdir` never returns for a path under /proc. */
export async function makeFolder(path: string): Promise<void> {
  const parent = dirname(resolve(path));
  if (!existsSync(parent)) await makeFolder(parent);
  await mkdir(path).catch((error) => errorCode(error) === "EEXIST" || Promise.reject(error));
}
