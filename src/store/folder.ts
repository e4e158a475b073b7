import { existsSync, rmdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { readdir, realpath, rmdir } from "node:fs/promises";
import { join } from "node:path";
import type { Result } from "../analysis/record.js";
import { isScored } from "../analysis/record.js";
import { badInput, errorCode, type InputError } from "../common/errors.js";
import { phrase } from "../common/phrase.js";
import { quote } from "../common/text.js";
import type { Rules } from "../engine/rules.js";
import { type Contents, changeFiles, draftOf, fileReason, makeFolder, undoCutChange, writing } from "./atomic.js";
import { readCheckpoint } from "./checkpoint.js";
import { lock, type Unlock } from "./lock.js";
import {
  BOT,
  CHECKPOINT,
  FORCE,
  filesWrittenBy,
  LOG,
  NEXT,
  OUT,
  PAGES,
  pageFiles,
  RESULT,
  RESUME,
  RUN_FILES,
  type RunShape,
  writtenByRun,
} from "./run-files.js";

/** The exporters take long enough to load that a run starts this while its games are played. */
export const loadExporters = () => import("../report/run/files.js");

export interface Saved {
  path: string;
  files: string[];
  /** Where the run as it stood before a resume is kept. */
  earlier?: string;
  /** Nothing was written, because this result has no figures and the folder holds one that may have. */
  spared?: boolean;
}

/** A result's files, and how they take the place of what the folder holds. */
export interface Saving {
  files: Record<string, Contents>;
  /** Whether it has nothing to show, as when every agent failed. It then replaces no earlier result. */
  empty?: boolean;
  /** Files that are here already: each with the name that it gets, which may be the one that it has. */
  kept?: [from: string, to: string][];
  /** A folder to make inside this one for the earlier result, with more files to put there. */
  aside?: { name: string; files: Record<string, string> };
}

const isPage = (name: string): boolean => name.startsWith(`${PAGES}/`);

const unwritable = (path: string, error: unknown): InputError =>
  badInput`Cannot write to the folder ${quote(path)}: ${fileReason(error)}. Choose another with ${OUT}.`;

function madeFor(path: string): string[] {
  try {
    return makeFolder(path);
  } catch (error) {
    throw unwritable(path, error);
  }
}

/** The folder of one run, which no other run can write to while it is open. */
export class Folder {
  /** The files here that an earlier run wrote, or this one will. No other is touched. */
  private owned: string[] = [];
  /** Whether an earlier run had left anything here. */
  holdsEarlier = false;

  private unlock: Unlock | undefined;

  private constructor(
    readonly path: string,
    /** The folders that were made for it, which go again if they stay empty. */
    private readonly made: string[],
  ) {
    process.once("exit", this.close);
  }

  /** Makes the folder if need be, and proves that it can be written to. */
  static async open(path: string, shape: RunShape, mayHoldResult: boolean, made: string[] = []): Promise<Folder> {
    // Nothing is awaited between making a folder and this, so Ctrl-C cannot leave an empty one.
    const folder = new Folder(path, [...madeFor(path), ...made]);
    await folder.claim(shape, mayHoldResult).catch((error) => {
      folder.close();
      throw errorCode(error) ? unwritable(path, error) : error;
    });
    return folder;
  }

  private async claim(shape: RunShape, mayHoldResult: boolean): Promise<void> {
    this.unlock = await lock(await realpath(this.path));
    if (!this.unlock) {
      this.made.length = 0;
      throw badInput`Another run is writing to ${quote(this.path)}. Wait for it, or choose another ${OUT}.`;
    }
    await undoCutChange(this.path);
    // A Python function that raised at once has left an empty checkpoint, and its author expects to just call it again.
    const retried = shape.agents[0]?.kind === "function" && (await this.holdsNoGames());
    await this.check(filesWrittenBy(shape), mayHoldResult || retried);
  }

  private async holdsNoGames(): Promise<boolean> {
    if (existsSync(this.file(RESULT)) || existsSync(this.file(LOG))) return false;
    const checkpoint = await readCheckpoint(this.file(CHECKPOINT)).catch(() => undefined);
    return checkpoint?.tally.deals === 0 && checkpoint.job.agents[0].kind === "function";
  }

  readonly close = (): void => {
    process.off("exit", this.close);
    try {
      for (const path of this.made) rmdirSync(path);
    } catch {
      // It is not empty.
    }
    this.unlock?.();
  };

  private async check(wanted: string[], mayHoldResult: boolean): Promise<void> {
    writeFileSync(draftOf(this.file(RESULT)), "");
    rmSync(draftOf(this.file(RESULT)));
    const pages = await readdir(this.file(PAGES)).catch((error) =>
      errorCode(error) === "ENOENT" || !wanted.some(isPage) ? [] : Promise.reject(error),
    );
    const ownPages = pages.filter((name) => name.endsWith(".html")).map((name) => `${PAGES}/${name}`);
    const names = [...RUN_FILES, ...ownPages, ...wanted.filter((name) => name === BOT)];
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
    this.holdsEarlier = earlier.length > 0;
    if (earlier.length === 0 || mayHoldResult) return;
    const resume = existsSync(this.file(CHECKPOINT)) ? phrase`, ${RESUME} to go on with it` : "";
    throw badInput`${quote(this.path)} holds an earlier result. Add ${FORCE} to replace it${resume}, or choose another ${OUT}.`;
  }

  /** A new folder under results/, named after the run. */
  static async named(words: readonly string[], shape: RunShape): Promise<Folder> {
    const slug = words.map((word) => word.replace(/[^\w.]+/g, "-").slice(0, 24)).join("-");
    const parents = madeFor("results");
    for (let copy = 1; ; copy++) {
      const path = join("results", copy === 1 ? slug : `${slug}-${copy}`);
      const made = madeFor(path);
      if (made.length > 0) return Folder.open(path, shape, false, [...made, ...parents]);
    }
  }

  file(name: string): string {
    return join(this.path, name);
  }

  /** Writes all of a result or none of it. Of the files that an earlier run wrote, none stays beside it. */
  async save({ files, empty, kept = [], aside }: Saving): Promise<Saved> {
    const { path } = this;
    if (empty && this.holdsEarlier) return { path, files: [], spared: true };
    const earlier = aside && (await this.makeAside(aside.name));
    const old = this.owned.filter((name) => existsSync(this.file(name)) && !kept.some(([from]) => from === name));
    const within = (folder: string, all: Record<string, Contents>): [string, Contents][] =>
      Object.entries(all).map(([name, contents]) => [join(folder, name), contents]);
    if (Object.keys(files).some(isPage)) await writing(this.file(PAGES), () => makeFolder(this.file(PAGES)));
    await changeFiles({
      journalIn: path,
      move: [
        ...(earlier ? old.map((name) => [this.file(name), join(earlier, name)] as const) : []),
        ...kept.filter(([from, to]) => from !== to).map(([from, to]) => [this.file(from), this.file(to)] as const),
      ],
      write: [...within(path, files), ...(earlier ? within(earlier, aside.files) : [])],
      remove: old
        // A bot is replaced only by another. Its user may have built on it.
        .filter((name) => name !== BOT && !(name in files) && !kept.some(([, to]) => to === name))
        .map((name) => this.file(name)),
    });
    // This fails, as it should, unless the folder is left empty.
    if (this.owned.some(isPage)) await rmdir(this.file(PAGES)).catch(() => {});
    return {
      path,
      files: [...new Set(Object.keys(files).map((name) => (isPage(name) ? `${PAGES}/` : name)))],
      earlier,
    };
  }

  private async makeAside(name: string): Promise<string> {
    let path = this.file(name);
    for (let copy = 2; existsSync(path); copy++) path = this.file(`${name}-${copy}`);
    const inner = this.owned.some((file) => isPage(file) && existsSync(this.file(file))) ? join(path, PAGES) : path;
    await writing(path, () => makeFolder(inner));
    return path;
  }
}

/** Makes a folder ready to resume from, if a run was killed while it renamed its files. */
export async function recoverFolder(path: string): Promise<void> {
  const unlock = existsSync(path) ? await lock(await realpath(path)) : undefined;
  if (!unlock) return;
  try {
    await undoCutChange(path);
    for (const checkpoint of [CHECKPOINT, NEXT + CHECKPOINT].map((name) => join(path, name))) {
      const draft = draftOf(checkpoint);
      const isWhole = existsSync(draft) && (await readCheckpoint(draft).catch(() => undefined));
      if (isWhole) await changeFiles({ move: [[draft, checkpoint]] });
    }
  } finally {
    unlock();
  }
}

/** A result's files, with a page for each of the results `alone`. */
export async function savingOf(result: Result, alone: Result[] = []): Promise<Saving> {
  const { resultFiles, resultPage } = await loadExporters();
  const pages = pageFiles(alone.map(({ agents }) => agents[0])).map((name, at) => [name, resultPage(alone[at])]);
  return { files: { ...resultFiles(result), ...Object.fromEntries(pages) }, empty: !result.agents.some(isScored) };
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

/** A record, and what gives its files if they are wanted. */
export interface Finding<Found> {
  record: Found;
  saving(): Saving | Promise<Saving>;
}

/** Takes the folder for a result if there is to be one, does the work, and saves what that found. */
export async function inFolder<Found>(
  options: FolderOptions,
  run: Parameters<typeof folderFor>[1],
  work: (folder: Folder | undefined) => Promise<Finding<Found>>,
): Promise<{ record: Found; saved?: Saved }> {
  const folder = await folderFor(options, run);
  try {
    const { record, saving } = await work(folder);
    return { record, saved: await folder?.save(await saving()) };
  } finally {
    folder?.close();
  }
}
