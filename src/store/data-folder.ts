/** The per-user data folder. Each game and score has its own file, so two games at once cannot overwrite each other. */
import { readdir, readFile, stat } from "node:fs/promises";
import { dirname, join } from "node:path";
import envPaths from "env-paths";
import { errorCode } from "../common/errors.js";
import { printable, randomHex } from "../common/text.js";
import { fileReason, makeFolder, writeAtomically, writing } from "./atomic.js";

const LARGEST_FILE = 2 ** 20;

export const dataFolder = (kind: "games" | "high-scores"): string =>
  join(envPaths("yahtzee-sim", { suffix: "" }).data, kind);

export const newFileIn = (folder: string): string => join(folder, `${Date.now()}-${randomHex(8)}.json`);

export async function store(path: string, contents: object): Promise<void> {
  await writing(path, () => makeFolder(dirname(path)));
  await writeAtomically(path, `${JSON.stringify({ version: 1, ...contents })}\n`);
}

export type Warn = (message: string) => void;

async function readOne<T>(path: string, read: (contents: unknown) => T, warn: Warn): Promise<T[]> {
  let problem = "is damaged";
  try {
    if ((await stat(path)).size > LARGEST_FILE) throw new RangeError("too large");
    const contents = JSON.parse(new TextDecoder().decode(await readFile(path)));
    if (contents.version === 1) return [read(contents)];
    if (contents.version > 1) problem = "needs a later release of yahtzee-sim";
  } catch (error) {
    if (errorCode(error) === "ENOENT") return [];
    if (errorCode(error)) problem = `cannot be read (${fileReason(error)})`;
  }
  warn(printable(`${path} ${problem}. It is kept, and left out.`));
  return [];
}

/** Reads every file of a folder. One that `read` throws on is reported and left as it is. */
export async function readAll<T>(
  folder: string,
  read: (contents: unknown, path: string) => T,
  warn: Warn,
): Promise<T[]> {
  const names = await readdir(folder).catch(() => []);
  const found: T[] = [];
  for (const name of names.filter((each) => each.endsWith(".json")).sort()) {
    found.push(...(await readOne(join(folder, name), (contents) => read(contents, join(folder, name)), warn)));
  }
  return found;
}
