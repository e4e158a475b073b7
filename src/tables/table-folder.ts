/** A folder of tables. Whatever goes wrong with it costs only time: a table that cannot be read is made again. */

import { createHash, randomUUID } from "node:crypto";
import { existsSync, readdirSync, renameSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { errorCode } from "../common/errors.js";
import type { Allocator } from "../solver/allocator.js";
import { makeFolder } from "../store/atomic.js";
import { userFolder } from "../store/user-folders.js";
import { readTable, TableFile } from "./table-file.js";

const MOST_CACHE_BYTES = 1e9;
/** A table, or a draft of one, which ends in the id of its writer's process. The folder may hold a user's own files too. */
const OUR_FILE = /^[\da-f]{32}\.table(?<draft>\.[\da-f-]{36}(?:\.(?<writer>\d+))?)?$/;
/** A writer never pauses for this long. It settles what a process id cannot, since ids are used again. */
const ABANDONED_MS = 60_000;

/** Tells backup programs to leave a folder out. The signature is that of the Cache Directory Tagging Specification. */
const TAG = "CACHEDIR.TAG";
const TAG_TEXT =
  "Signature: 8a477f597d28d172789f06886806bc55\n# yahtzee-sim makes these files again if they are lost.\n";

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
    const draft = `${this.fileOf(key)}.${randomUUID()}.${process.pid}`;
    const written = unlessFailing(() => {
      makeFolder(this.path);
      this.tag();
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

  /** A folder that holds any file of the user's own must stay in their backups. */
  private tag(): void {
    const isOurs = (name: string): boolean => OUR_FILE.test(name) || name === "compiled";
    if (readdirSync(this.path).every(isOurs)) writeFileSync(join(this.path, TAG), TAG_TEXT);
  }

  /** Drops the drafts that killed runs left, and then the tables that were used longest ago. */
  private shrinkTo(bytes: number): void {
    const files = readdirSync(this.path).flatMap((name) => {
      const parts = OUR_FILE.exec(name)?.groups;
      const path = join(this.path, name);
      const stats = parts && unlessFailing(() => statSync(path));
      if (!stats) return [];
      const isAbandoned = parts.draft && (hasEnded(parts.writer) || Date.now() - stats.mtimeMs > ABANDONED_MS);
      if (isAbandoned) unlessFailing(() => rmSync(path));
      return isAbandoned ? [] : { path, stats };
    });
    let total = 0;
    for (const { path, stats } of files.sort((a, b) => b.stats.mtimeMs - a.stats.mtimeMs)) {
      total += stats.size;
      if (total > bytes) rmSync(path, { force: true });
    }
  }
}

/** The drafts of earlier releases name no process. */
function hasEnded(pid: string | undefined): boolean {
  try {
    return pid !== undefined && !process.kill(Number(pid), 0);
  } catch (error) {
    return errorCode(error) === "ESRCH";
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
  if (chosen && /^(off|0|false|no)$/i.test(chosen)) return undefined;
  const path = chosen && !/^(on|1|true|yes)$/i.test(chosen) ? resolve(chosen) : userFolder("cache");
  return path === undefined ? undefined : new TableFolder(path, MOST_CACHE_BYTES);
}
