/**
 * The backward pass for the mean. A *sweep* is all that the pass needs, as plain data, so a thread can take part without
 * knowing the rules. It imports next to nothing, because each import would delay such a thread's start.
 */

import { grow, reserving } from "./allocator.js";
import { BackwardPass } from "./backward-pass.js";
import type { RuleNumbers, TakesRules } from "./plans.js";

/** A part is named by a sheet. It solves every sheet of that block that has at least the same upper boxes filled. */
export interface Part {
  /** Its block's first state, and the block's entry in the kernel's index. */
  block: number;
  entry: number;
  needs: number[];
  /** Where its records start. */
  records: number;
}

export interface Sweep {
  /** In an order in which they can be done. */
  parts: Map<number, Part>;
  /** A record for each sheet of each part, and how many cells each part has. */
  records: Int32Array;
  recordCells: number;
  /** The same lanes serve every part. No lane needs another of its own group or a later one. */
  groups: Uint16Array;
  groupCount: number;
  /** The sets of upper boxes that a part solves, and the runs of its block in which their states lie. */
  uppers: number[];
  runs: [start: number, end: number][];
  /** How many states a block has, and the most blocks that a part reads, with its own. */
  blockSize: number;
  mostBlocks: number;
}

export interface SolutionMemory {
  passState: Int32Array;
  values: Float32Array;
}

export interface SweepExports extends Record<"RECORDS" | "GROUPS" | "INDEX", WebAssembly.Global>, TakesRules {
  memory: WebAssembly.Memory;
  solveGroups(groups: number): void;
}

/** What a thread needs to take part in a sweep: a kernel's code, its memory up to its copy of the values, and the table. */
export interface Handout {
  code: WebAssembly.Module;
  image: Uint8Array;
  rules: RuleNumbers;
  sweep: Sweep;
  memory: SolutionMemory;
}

/** A call to `set` costs as much as copying this many values one by one. */
const FEW = 32;

function move(from: Float32Array, source: number, to: Float32Array, target: number, runs: Sweep["runs"]): void {
  for (const [start, end] of runs) {
    if (end - start > FEW) to.set(from.subarray(source + start, source + end), target + start);
    else for (let state = start; state < end; state++) to[target + state] = from[source + state];
  }
}

/** The kernel holds only the blocks that one part reads, so its memory stays small and in the processor's cache. */
function partSolver({ code, image, rules, sweep, memory: { values } }: Handout): (part: Part) => void {
  const { parts, runs, blockSize, recordCells } = sweep;
  const wasm = new WebAssembly.Instance(code).exports as unknown as SweepExports;
  grow(wasm.memory, image.length + sweep.mostBlocks * blockSize * values.BYTES_PER_ELEMENT);
  const { buffer } = wasm.memory;
  new Uint8Array(buffer).set(image);
  wasm.setRules(...rules);
  new Uint16Array(buffer, wasm.GROUPS.value).set(sweep.groups);
  const records = new Int32Array(buffer, wasm.RECORDS.value);
  const blocks = new Int32Array(buffer, new Int32Array(buffer, wasm.INDEX.value)[1]);
  const copy = new Float32Array(buffer, image.length);
  return (part) => {
    records.set(sweep.records.subarray(part.records, part.records + recordCells));
    blocks[part.entry] = image.length;
    for (const [at, needed] of part.needs.entries()) {
      const { block, entry } = parts.get(needed) as Part;
      blocks[entry] = image.length + (at + 1) * blockSize * values.BYTES_PER_ELEMENT;
      move(values, block, copy, (at + 1) * blockSize, runs);
    }
    wasm.solveGroups(sweep.groupCount);
    move(copy, 0, values, part.block, runs);
  };
}

export function joinSweep(handout: Handout): BackwardPass {
  const { sweep, memory } = handout;
  const solvePart = reserving(() => partSolver(handout));
  const partOf = (sheet: number): Part => sweep.parts.get(sheet) as Part;
  const pass = new BackwardPass(
    {
      partsFor: () => [...sweep.parts.keys()],
      eachNeeded(sheet, visit) {
        for (const needed of partOf(sheet).needs) visit(needed);
      },
    },
    memory.passState,
    (sheet) => {
      solvePart(partOf(sheet));
      for (const upper of sweep.uppers) if ((sheet | upper) !== sheet) pass.markDone(sheet | upper);
    },
  );
  return pass;
}
