/**
 * The one store of tables. A table is looked for in memory, which threads share, and then on the disk, which processes
 * and later runs share. One that is in neither is filled by whoever asked, with helper threads if that takes long.
 */

import { Worker } from "node:worker_threads";
import { range } from "../common/numbers.js";
import { TABLE_CODE } from "../common/release.js";
import { gameOf, type Rules } from "../engine/rules.js";
import { packaged } from "../paths.js";
import type { Allocator } from "../solver/allocator.js";
import { partsDone, passProgress } from "../solver/backward-pass.js";
import { allocate, RECIPES } from "../solver/recipes.js";
import { type Solve, type TableMemory, tableKey } from "../solver/solve.js";
import type { States } from "../solver/states.js";
import { TableMemories } from "../solver/table-memories.js";
import type { TableSource } from "../solver/table-source.js";
import { SHARED } from "./shared-memory.js";
import { cacheFolder, TableFolder } from "./table-folder.js";

/** A helper is started for each so much work, since it takes part of that to start and to warm up. */
const SECONDS_A_HELPER = 0.25;
/** The same for one that is given a handout, and so needs no solver. */
const SECONDS_A_SWEEPER = 0.05;
/** Less work than this is not worth a file. */
const LEAST_SECONDS_STORED = 0.05;

export interface HelperData {
  rules: Rules;
  tables: Map<string, TableMemory>;
  solve: Solve;
}

export interface StoreOptions {
  /** How many helper threads there is room for just now. */
  spareThreads?(): number;
  /** A folder that lasts for one run. Its processes hand each other tables there that the cache does not keep. */
  runFolder?: string;
  /** Whether it serves one question, which is no reason yet to fill the disk with a bulky table. */
  oneQuestion?: boolean;
  /** A store that no other thread reads can do with memory that is not shared. */
  allocator?: Allocator;
}

export class TableStore implements TableSource {
  readonly memories = new TableMemories();
  /** The cache first. */
  private readonly folders: TableFolder[];
  private readonly runFolder: TableFolder | undefined;
  private readonly allocator: Allocator;
  /** How many parts of each table its file has. */
  private readonly partsStored = new WeakMap<TableMemory, number>();
  private readonly helpers = new Map<Worker, string>();

  constructor(
    private readonly rules: Rules,
    private readonly options: StoreOptions = {},
  ) {
    this.runFolder = options.runFolder === undefined ? undefined : new TableFolder(options.runFolder);
    this.folders = [cacheFolder(), this.runFolder].filter((folder) => folder !== undefined);
    this.allocator = options.allocator ?? SHARED;
  }

  memoryFor(solve: Solve, states: States): TableMemory {
    return this.memories.of(solve, () => this.read(solve) ?? allocate(states, solve, this.allocator));
  }

  isStored(solve: Solve): boolean {
    return this.folders.some((folder) => folder.has(this.keyOf(solve)));
  }

  help(solve: Solve, seconds: number, handout?: () => object): void {
    const key = tableKey(solve);
    const tables = this.memories.byKey;
    if (!tables.has(key)) return;
    const helping = [...this.helpers.values()].filter((each) => each === key).length;
    const worth = Math.floor(seconds / (handout ? SECONDS_A_SWEEPER : SECONDS_A_HELPER));
    const count = Math.min(this.options.spareThreads?.() ?? 0, worth) - helping;
    if (count <= 0) return;
    const helpers = range(count).map(() => this.startHelper(key, handout ? "tables/sweeper.js" : "tables/helper.js"));
    // A handout takes about as long to make as a thread does to start.
    const work = handout?.() ?? ({ rules: this.rules, tables, solve } satisfies HelperData);
    for (const helper of helpers) helper.postMessage(work);
  }

  filled(solve: Solve, seconds: number): void {
    const memory = this.memories.byKey.get(tableKey(solve));
    if (!memory || seconds < LEAST_SECONDS_STORED || passProgress(memory.passState) !== undefined) return;
    if (this.options.oneQuestion && RECIPES[solve.kind].bulky && !this.wasWanted(solve)) return;
    // This is copied before the rest is read, so that every part that it calls done is whole in the file.
    const passState = memory.passState.slice();
    if (partsDone(passState) <= (this.partsStored.get(memory) ?? 0)) return;
    this.partsStored.set(memory, partsDone(passState));
    const table = { ...(RECIPES[solve.kind].toStore?.(memory) ?? memory), passState };
    for (const folder of this.folders) if (folder.write(this.keyOf(solve), table)) return;
  }

  /** A value bot's table, if another process of this run has filled it. It is never kept beyond the run. */
  readValues(agent: number): Float32Array | undefined {
    return this.runFolder?.read(`values ${agent}`, this.allocator);
  }

  writeValues(agent: number, values: Float32Array): void {
    this.runFolder?.write(`values ${agent}`, values);
  }

  get helped(): boolean {
    return this.helpers.size > 0;
  }

  /** How far the table is that is now being filled, from 0 to 1; undefined if there is none. */
  progress(): number | undefined {
    return [...this.memories.byKey.values()]
      .map(({ passState }) => passProgress(passState))
      .find((done) => done !== undefined);
  }

  async close(): Promise<void> {
    this.memories.clear();
    await Promise.all([...this.helpers.keys()].map((helper) => helper.terminate()));
  }

  /** Whether an earlier command has needed this table. It leaves word of this one, as a table of nothing. */
  private wasWanted(solve: Solve): boolean {
    const [folder] = this.folders;
    const key = `${this.keyOf(solve)} wanted`;
    return folder !== undefined && (folder.has(key) || !folder.write(key, {}));
  }

  /** All that a table depends on: the code that made it, the game, and which table it is. */
  private keyOf(solve: Solve): string {
    return `${TABLE_CODE} ${gameOf(this.rules)} ${tableKey(solve)}`;
  }

  private read(solve: Solve): TableMemory | undefined {
    for (const folder of this.folders) {
      const memory = folder.read<TableMemory>(this.keyOf(solve), this.allocator);
      if (!memory) continue;
      this.partsStored.set(memory, partsDone(memory.passState));
      return memory;
    }
    return undefined;
  }

  /** A helper belongs to no pool, because it must start while this thread is busy. If it fails, the others do its part. */
  private startHelper(key: string, file: string): Worker {
    const helper = new Worker(packaged(file), { execArgv: [] });
    this.helpers.set(helper, key);
    helper
      .on("error", () => {})
      .on("exit", () => this.helpers.delete(helper))
      .unref();
    return helper;
  }
}
