import { existsSync } from "node:fs";
import { mkdir, readdir, realpath, rename, rm, writeFile } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { InputError, quote } from "../../engine/errors.js";
import type { Result } from "../../report/record.js";
import { codeOf, fileReason, writeAtomically, writing } from "./atomic.js";
import { lock, type Unlock } from "./lock.js";

export const CHECKPOINT = "checkpoint.json";
export const GAMES = "games.csv";
export const GAMES_SO_FAR = "games.csv.partial";
const TABLES = ["summary", "distribution", "categories", "comparisons", "matches", "leaks"].map(
  (name) => `${name}.csv`,
);
const OUR_FILES = [...TABLES, GAMES, GAMES_SO_FAR, CHECKPOINT, "result.json", "report.html"];

/** Makes a folder and its parents. Node's own recursive `mkdir` never returns for a path under /proc. */
export async function makeFolder(path: string): Promise<void> {
  const parent = dirname(resolve(path));
  if (!existsSync(parent)) await makeFolder(parent);
  await mkdir(path).catch((error) => codeOf(error) === "EEXIST" || Promise.reject(error));
}

/** Loads what turns a result into files, which takes long enough to be worth starting while games are played. */
export const loadExporters = () => Promise.all([import("../../report/csv.js"), import("../../report/html/page.js")]);

const unwritable = (path: string, error: unknown): InputError =>
  new InputError(`Cannot write to the folder ${quote(path)}: ${fileReason(error)}. Choose another with --out.`);

/** The folder of one run, which no other run can write to while it is open. */
export class Folder {
  private constructor(
    readonly path: string,
    readonly close: Unlock,
  ) {}

  /** Makes the folder if need be, and proves that it can be written to. */
  static async open(path: string, mayHoldResult: boolean): Promise<Folder> {
    const failed = (error: unknown): Promise<never> => Promise.reject(unwritable(path, error));
    await makeFolder(path).catch(failed);
    const unlock = await lock(await realpath(path).catch(failed));
    if (!unlock)
      throw new InputError(`Another run is writing to ${quote(path)}. Wait for it, or choose another --out.`);
    const folder = new Folder(path, unlock);
    await writeFile(folder.file("result.json.tmp"), "").catch(failed);
    await rm(folder.file("result.json.tmp"));
    const earlier = (await readdir(path, { withFileTypes: true })).filter(({ name }) => OUR_FILES.includes(name));
    const inTheWay = earlier.find((entry) => entry.isDirectory());
    if (inTheWay) throw new InputError(`${folder.file(inTheWay.name)} is a folder. Move it, or choose another --out.`);
    if (earlier.length === 0 || mayHoldResult) return folder;
    const resume = existsSync(folder.file(CHECKPOINT)) ? ", --resume to go on with it" : "";
    throw new InputError(
      `${quote(path)} holds an earlier result. Add --force to replace it${resume}, or choose another --out.`,
    );
  }

  /** A new folder under results/, named after the run. */
  static async named(words: readonly string[]): Promise<Folder> {
    const slug = words.map((word) => word.replace(/[^\w.]+/g, "-").slice(0, 24)).join("-");
    await makeFolder("results").catch((error) => Promise.reject(unwritable("results", error)));
    for (let copy = 1; ; copy++) {
      const path = join("results", copy === 1 ? slug : `${slug}-${copy}`);
      const made = await mkdir(path).then(
        () => true,
        (error) => codeOf(error) !== "EEXIST" && Promise.reject(unwritable(path, error)),
      );
      if (made) return Folder.open(path, false);
    }
  }

  file(name: string): string {
    return join(this.path, name);
  }

  /** Moves the result that is here into a new folder inside this one, and returns its path. */
  async setAside(name: string): Promise<string> {
    let path = this.file(name);
    for (let copy = 2; existsSync(path); copy++) path = this.file(`${name}-${copy}`);
    const files = OUR_FILES.filter(
      (file) => file !== CHECKPOINT && file !== GAMES_SO_FAR && existsSync(this.file(file)),
    );
    await writing(path, async () => {
      await mkdir(path);
      for (const file of files) await rename(this.file(file), join(path, file));
    });
    return path;
  }

  /** Writes a result's files and returns their names. Of an earlier run's files, only those in `kept` stay. */
  async save(result: Result, kept: readonly string[]): Promise<string[]> {
    const [{ csvFiles }, { reportPage }] = await loadExporters();
    const files = {
      ...csvFiles(result),
      "result.json": `${JSON.stringify(result)}\n`,
      "report.html": reportPage(result),
    };
    await Promise.all(Object.entries(files).map(([name, contents]) => writeAtomically(this.file(name), contents)));
    const stale = OUR_FILES.filter((name) => !(name in files) && !kept.includes(name));
    await Promise.all(stale.map((name) => rm(this.file(name), { force: true })));
    return Object.keys(files);
  }
}
