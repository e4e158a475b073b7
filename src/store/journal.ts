/** The list of renames that a change of several files is about to make. It lies in their folder until the last is done. */

import { readFile, writeFile } from "node:fs/promises";
import { join, relative, sep } from "node:path";

export type Move = readonly [from: string, to: string];

const VERSION = 1;

export class Journal {
  readonly path: string;

  constructor(private readonly folder: string) {
    this.path = join(folder, "changing.yahtzee-sim");
  }

  write(moves: readonly Move[]): Promise<void> {
    const renames = moves.map((move) => move.map((path) => relative(this.folder, path)));
    return writeFile(this.path, JSON.stringify({ version: VERSION, renames }), { flush: true });
  }

  /** A journal that is cut short lists nothing, since no rename starts before it is whole. */
  async read(): Promise<Move[]> {
    const text = await readFile(this.path, "utf8");
    try {
      const renames: Move[] = JSON.parse(text).renames;
      return renames.map(([from, to]) => [this.inside(from), this.inside(to)]);
    } catch {
      return [];
    }
  }

  /** A folder may come from someone else, so its journal must not reach other files. */
  private inside(name: string): string {
    const path = join(this.folder, name);
    if (relative(this.folder, path).split(sep)[0] === "..") throw new Error(`${name} is outside the folder.`);
    return path;
  }
}
