/** The per-user data folder. Each game and score has its own file, so two games at once cannot overwrite each other. */
import { readdir, readFile, stat } from "node:fs/promises";
import { dirname, join } from "node:path";
import envPaths from "env-paths";
import * as v from "valibot";
import { printable } from "../../engine/errors.js";
import { getRules, type Rules } from "../../engine/rules.js";
import { codeOf, fileReason, writeAtomically, writing } from "../../runner/files/atomic.js";
import { makeFolder } from "../../runner/files/folder.js";
import { note } from "../terminal.js";

const LARGEST_FILE = 2 ** 20;

export const dataFolder = (shelf: "games" | "high-scores"): string =>
  join(envPaths("yahtzee-sim", { suffix: "" }).data, shelf);

export const newFileIn = (folder: string): string =>
  join(folder, `${Date.now()}-${crypto.randomUUID().slice(0, 8)}.json`);

export const STORED_TEXT = v.pipe(v.string(), v.transform(printable));
export const STORED_RULES = v.pipe(
  v.looseObject({ name: STORED_TEXT, boxes: v.array(v.string()) }),
  v.transform((rules) => getRules(rules as unknown as Rules)),
);

export async function store(path: string, contents: object): Promise<void> {
  await writing(path, () => makeFolder(dirname(path)));
  await writeAtomically(path, `${JSON.stringify({ version: 1, ...contents })}\n`);
}

async function readOne<T>(path: string, read: (contents: unknown) => T): Promise<T[]> {
  let problem = "is damaged";
  try {
    if ((await stat(path)).size > LARGEST_FILE) throw new RangeError("too large");
    const contents = JSON.parse(new TextDecoder().decode(await readFile(path)));
    if (contents.version === 1) return [read(contents)];
    if (contents.version > 1) problem = "needs a later release of yahtzee-sim";
  } catch (error) {
    if (codeOf(error) === "ENOENT") return [];
    if (codeOf(error)) problem = `cannot be read (${fileReason(error)})`;
  }
  note(printable(`${path} ${problem}. It is kept, and left out.`));
  return [];
}

/** Reads every file of a folder. One that `read` throws on is reported and left as it is. */
export async function readAll<T>(folder: string, read: (contents: unknown, path: string) => T): Promise<T[]> {
  const names = await readdir(folder).catch(() => []);
  const found: T[] = [];
  for (const name of names.filter((each) => each.endsWith(".json")).sort()) {
    found.push(...(await readOne(join(folder, name), (contents) => read(contents, join(folder, name)))));
  }
  return found;
}
