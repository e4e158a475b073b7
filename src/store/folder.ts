import { existsSync, statSync } from "node:fs";
import { mkdir, readdir, realpath, rename, rm, rmdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Result } from "../analysis/record.js";
import { badInput, errorCode, type InputError } from "../common/errors.js";
import { phrase } from "../common/phrase.js";
import { quote } from "../common/text.js";
import type { Rules } from "../engine/rules.js";
import { fileReason, makeFolder, writeTogether, writing } from "./atomic.js";
import { lock, type Unlock } from "./lock.js";
import {
  CHECKPOINT,
  FORCE,
  filesWrittenBy,
  GAMES_SO_FAR,
  OUT,
  PAGES,
  PENDING,
  pageFiles,
  RESUME,
  RUN_FILES,
  type RunShape,
  writtenByRun,
} from "./run-files.js";

/** The exporters take long enough to load that a run starts this while its games are played. */
export const loadExporters = () => import("../report/files.js");

export interface Saved {
  path: string;
  files: string[];
  /** Where the run as it stood before a resume is kept. */
  earlier?: string;
}

const isPage = (name: string): boolean => name.startsWith(`${PAGES}/`);

const unwritable = (path: string, error: unknown): InputError =>
  badInput`Cannot write to the folder ${quote(path)}: ${fileReason(error)}. Choose another with ${OUT}.`;

/** The folder of one run, which no other run can write to while it is open. */
export class Folder {
  /** The files here that an earlier run wrote, or this one will. No other is touched. */
  private owned: string[] = [];

  private constructor(
    readonly path: string,
    readonly close: Unlock,
  ) {}

  /** Makes the folder if need be, and proves that it can be written to. */
  static async open(path: string, shape: RunShape, mayHoldResult: boolean): Promise<Folder> {
    const failed = (error: unknown): Promise<never> => Promise.reject(unwritable(path, error));
    await makeFolder(path).catch(failed);
    const unlock = await lock(await realpath(path).catch(failed));
    if (!unlock) throw badInput`Another run is writing to ${quote(path)}. Wait for it, or choose another ${OUT}.`;
    const folder = new Folder(path, unlock);
    await folder.check(filesWrittenBy(shape), mayHoldResult).catch((error) => {
      unlock();
      throw errorCode(error) ? unwritable(path, error) : error;
    });
    return folder;
  }

  private async check(wanted: string[], mayHoldResult: boolean): Promise<void> {
    await writeFile(this.file("result.json.tmp"), "");
    await rm(this.file("result.json.tmp"));
    const pages = await readdir(this.file(PAGES)).catch((error) =>
      errorCode(error) === "ENOENT" || !wanted.some(isPage) ? [] : Promise.reject(error),
    );
    const names = [...RUN_FILES, ...pages.filter((name) => name.endsWith(".html")).map((name) => `${PAGES}/${name}`)];
    const found = names.filter((name) => existsSync(this.file(name)));
    const isFolder = (name: string): boolean => statSync(this.file(name)).isDirectory();
    const earlier = await writtenByRun(
      this.path,
      found.filter((name) => statSync(this.file(name)).isFile()),
    );
    const clash = found.find((name) => wanted.includes(name) && !earlier.includes(name));
    if (clash) {
      const what = isFolder(clash) ? "is a folder" : "is no file of an earlier run, and this run would replace it";
      throw badInput`${this.file(clash)} ${what}. Move it, or choose another ${OUT}.`;
    }
    this.owned = [...new Set([...earlier, ...wanted])];
    if (earlier.length === 0 || mayHoldResult) return;
    const resume = existsSync(this.file(CHECKPOINT)) ? phrase`, ${RESUME} to go on with it` : "";
    throw badInput`${quote(this.path)} holds an earlier result. Add ${FORCE} to replace it${resume}, or choose another ${OUT}.`;
  }

  /** A new folder under results/, named after the run. */
  static async named(words: readonly string[], shape: RunShape): Promise<Folder> {
    const slug = words.map((word) => word.replace(/[^\w.]+/g, "-").slice(0, 24)).join("-");
    await makeFolder("results").catch((error) => Promise.reject(unwritable("results", error)));
    for (let copy = 1; ; copy++) {
      const path = join("results", copy === 1 ? slug : `${slug}-${copy}`);
      const made = await mkdir(path).then(
        () => true,
        (error) => errorCode(error) !== "EEXIST" && Promise.reject(unwritable(path, error)),
      );
      if (made) return Folder.open(path, shape, false);
    }
  }

  file(name: string): string {
    return join(this.path, name);
  }

  /** Moves the result that is here into a new folder inside this one, and returns its path. */
  async setAside(name: string): Promise<string> {
    let path = this.file(name);
    for (let copy = 2; existsSync(path); copy++) path = this.file(`${name}-${copy}`);
    const files = this.owned.filter(
      (file) => ![CHECKPOINT, PENDING, GAMES_SO_FAR].includes(file) && existsSync(this.file(file)),
    );
    await writing(path, async () => {
      await makeFolder(files.some(isPage) ? join(path, PAGES) : path);
      for (const file of files) await rename(this.file(file), join(path, file));
    });
    return path;
  }

  /** Writes all these files or none. Of the folder's other run files, only those in `kept` stay. */
  async replace(files: Record<string, string>, kept: readonly string[]): Promise<void> {
    const stale = this.owned.filter((name) => !(name in files) && !kept.includes(name));
    const byPath = Object.entries(files).map(([name, contents]) => [this.file(name), contents] as const);
    await writeTogether(
      byPath,
      stale.map((name) => this.file(name)),
    );
  }

  /** Writes the files of a run that has no checkpoint. */
  async saveFiles(files: Record<string, string>): Promise<Saved> {
    await this.replace(files, []);
    return { path: this.path, files: Object.keys(files) };
  }

  /** Writes a result's files, and a page for each of the results `alone`. Returns their names. */
  async save(result: Result, kept: readonly string[], alone: Result[] = []): Promise<string[]> {
    const { resultFiles, reportPage } = await loadExporters();
    const files = resultFiles(result);
    const pages = pageFiles(alone.map(({ agents }) => agents[0])).map((name, at) => [name, reportPage(alone[at])]);
    if (pages.length > 0) await writing(this.file(PAGES), () => makeFolder(this.file(PAGES)));
    await this.replace({ ...files, ...Object.fromEntries(pages) }, kept);
    // This fails, as it should, unless the folder is left empty.
    if (this.owned.some(isPage)) await rmdir(this.file(PAGES)).catch(() => {});
    return [...Object.keys(files), ...(pages.length > 0 ? [`${PAGES}/`] : [])];
  }
}

export interface FolderOptions {
  /** The folder for the result files. */
  out?: string;
  /** Replaces an earlier result in `out`. */
  force?: boolean;
  /** Without `out`, makes a new folder under results/. */
  alwaysSave?: boolean;
}

const MOST_NAMED = 2;

/** The folder for a new result, if it is to be saved. */
export async function folderFor(
  { out, force = false, alwaysSave }: FolderOptions,
  run: RunShape & { rules: Rules; seed?: string },
): Promise<Folder | undefined> {
  const { kind, agents, rules, seed } = run;
  if (out !== undefined) return Folder.open(out, run, force);
  const names = agents.length > MOST_NAMED ? [`${agents.length}-agents`] : agents.map(({ name }) => name);
  return alwaysSave
    ? Folder.named([kind, ...names, rules.name, ...(kind === "exact" || seed === undefined ? [] : [seed])], run)
    : undefined;
}
