/** A folder of tables. Whatever goes wrong with it costs only time: a table that cannot be read is made again. */

import { createHash, randomUUID } from "node:crypto";
import { existsSync, readdirSync, renameSync, rmSync, statSync, utimesSync } from "node:fs";
import { join, resolve } from "node:path";
import envPaths from "env-paths";
import type { Allocator } from "../solver/allocator.js";
import { makeFolder } from "../store/atomic.js";
import { readTable, TableFile } from "./table-file.js";

const MOST_CACHE_BYTES = 1e9;
/** Tables, and the drafts that a killed run left. The folder may hold a user's own files too. */
const OUR_FILE = /^[\da-f]{32}\.table(\.[\da-f-]{36})?$/;

export class TableFolder {
  constructor(
    private readonly path: string,
    private readonly mostBytes = Number.POSITIVE_INFINITY,
  ) {}

  has(key: string): boolean {
    return existsSync(this.fileOf(key));
  }

  read<Table>(key: string, from: Allocator): Table | undefined {
    const table = unlessFailing(() => readTable<Table>(this.fileOf(key), key, from));
    if (table) unlessFailing(() => utimesSync(this.fileOf(key), new Date(), new Date()));
    return table;
  }

  /** Returns whether the table is now stored. */
  write(key: string, table: object): boolean {
    const file = new TableFile(key, table);
    if (file.bytes > this.mostBytes) return false;
    // Each writer has a draft of its own, so two commands can store one table at once.
    const draft = `${this.fileOf(key)}.${randomUUID()}`;
    const written = unlessFailing(() => {
      makeFolder(this.path);
      this.shrinkTo(this.mostBytes - file.bytes);
      file.write(draft);
      renameSync(draft, this.fileOf(key));
      // Another command may have written meanwhile.
      this.shrinkTo(this.mostBytes);
      return true;
    });
    if (!written) unlessFailing(() => rmSync(draft));
    return written ?? false;
  }

  private fileOf(key: string): string {
    return join(this.path, `${createHash("sha256").update(key).digest("hex").slice(0, 32)}.table`);
  }

  /** Drops the tables that were used longest ago. */
  private shrinkTo(bytes: number): void {
    const files = readdirSync(this.path)
      .filter((name) => OUR_FILE.test(name))
      .map((name) => join(this.path, name))
      .flatMap((path) => unlessFailing(() => ({ path, stats: statSync(path) })) ?? []);
    let total = 0;
    for (const { path, stats } of files.sort((a, b) => b.stats.mtimeMs - a.stats.mtimeMs)) {
      total += stats.size;
      if (total > bytes) rmSync(path, { force: true });
    }
  }
}

function unlessFailing<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

/** The folder in which tables last from run to run, unless the user has turned that off. */
export function cacheFolder(): TableFolder | undefined {
  const chosen = process.env.YAHTZEE_SIM_CACHE?.trim();
  if (chosen?.toLowerCase() === "off") return undefined;
  return new TableFolder(resolve(chosen || envPaths("yahtzee-sim", { suffix: "" }).cache), MOST_CACHE_BYTES);
}
