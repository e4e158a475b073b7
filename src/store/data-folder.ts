/** The per-user data folder. Each game and score has its own file, so two games at once cannot overwrite each other. */

import { readdir, readFile, stat } from "node:fs/promises";
import { dirname, join } from "node:path";
import { errorCode, RunError } from "../common/errors.js";
import { printable, randomHex } from "../common/text.js";
import { LARGEST_SAVED } from "../play/saved-form.js";
import { readStored, Unreadable } from "../play/stored.js";
import { fileReason, makeFolder, writeAtomically, writing } from "./atomic.js";
import { userFolder } from "./user-folders.js";

/** The data folder of a user with no home. Nothing can be found in it. */
const NOWHERE = "/dev/null";

export const dataFolder = (kind: "games" | "finished" | "high-scores" | "practice"): string =>
  join(userFolder("data") ?? NOWHERE, kind);

export const newFileIn = (folder: string): string => join(folder, `${Date.now()}-${randomHex(8)}.json`);

export async function store(path: string, contents: object): Promise<void> {
  if (!userFolder("data")) throw new RunError("There is no home folder to save in. Set HOME to one.");
  await writing(path, () => makeFolder(dirname(path)));
  await writeAtomically(path, `${JSON.stringify(contents)}\n`);
}

export type Warn = (message: string) => void;

/** A kind of stored file: its latest version, and a reader that throws on a damaged one. */
export interface Format<T> {
  version: number;
  read(contents: unknown, path: string): T;
}

/** Throws `Unreadable` for any fault, with the file system's error as its cause if that is one. */
export async function textIn(path: string, mostBytes: number): Promise<string> {
  try {
    const stats = await stat(path);
    if (stats.isCharacterDevice() || stats.size > mostBytes)
      throw new Unreadable(`is no file of up to ${mostBytes >> 20} MB`);
    return new TextDecoder().decode(await readFile(path));
  } catch (error) {
    throw errorCode(error) ? new Unreadable(`cannot be read (${fileReason(error)})`, { cause: error }) : error;
  }
}

const readOne = async <T>(path: string, { version, read }: Format<T>): Promise<T> =>
  readStored(await textIn(path, LARGEST_SAVED), version, (contents) => read(contents, path));

export async function filesIn(folder: string): Promise<string[]> {
  const names = await readdir(folder).catch(() => []);
  return names
    .filter((name) => name.endsWith(".json"))
    .sort()
    .map((name) => join(folder, name));
}

/** Reads files one by one. One that cannot be read is reported and left as it is. */
export async function* readEach<T>(paths: readonly string[], format: Format<T>, warn: Warn): AsyncGenerator<T> {
  for (const path of paths) {
    try {
      yield await readOne(path, format);
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      if (errorCode(error.cause) !== "ENOENT") warn(printable(`${path} ${error.message}. It is kept, and left out.`));
    }
  }
}

export async function readAll<T>(folder: string, format: Format<T>, warn: Warn): Promise<T[]> {
  const found: T[] = [];
  for await (const each of readEach(await filesIn(folder), format, warn)) found.push(each);
  return found;
}
