import type { TargetMemory } from "./reaching/layout.js";
import type { Solve, TableMemory } from "./solve.js";
import { tableKey } from "./solve.js";

/** Targets and endgames can be asked for without end, and each table may take gigabytes. */
const MOST_ADDED = 4;

/** The memory of each table. Those that it starts with stay; of the targets and endgames added later, only the latest do. */
export class TableMemories {
  readonly byKey: Map<string, TableMemory>;
  private readonly added: string[] = [];

  constructor(given?: ReadonlyMap<string, TableMemory>) {
    this.byKey = new Map(given);
  }

  of(solve: Solve, make: () => TableMemory): TableMemory {
    const key = tableKey(solve);
    const known = this.byKey.get(key);
    if (known) return known;
    const memory = make();
    this.byKey.set(key, memory);
    if (key !== solve.kind && this.added.push(key) > MOST_ADDED) this.byKey.delete(this.added.shift() as string);
    return memory;
  }

  targets(): TargetMemory[] {
    return [...this.byKey.values()].filter((memory): memory is TargetMemory => "goal" in memory);
  }

  clear(): void {
    this.byKey.clear();
  }
}
