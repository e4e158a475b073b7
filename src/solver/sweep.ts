/**
 * The backward pass for the mean. A *sweep* is all that the pass needs, as plain data, so a thread can take part without
 * knowing the rules. It imports next to nothing, because each import would delay such a thread's start.
 */

import { grow } from "./allocator.js";
import { BackwardPass } from "./backward-pass.js";

/** A part is named by a sheet. It solves every sheet of that block that has at least the same upper boxes filled. */
export interface Part {
  /** Its block's first state. */
  block: number;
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
  rerolls: number;
}

export interface SolutionMemory {
  passState: Int32Array;
  values: Float32Array;
}

export interface SweepExports extends Record<"RECORDS" | "GROUPS", WebAssembly.Global> {
  memory: WebAssembly.Memory;
  solveGroups(groups: number, rerolls: number): void;
}

/** A kernel that is set up for the solution, and its own copy of the values. */
export interface Sweeper {
  wasm: SweepExports;
  copy: Float32Array;
}

/** What a thread needs to join a sweep: a kernel's code, its memory up to its copy of the values, and the table. */
export interface Handout {
  code: WebAssembly.Module;
  image: Uint8Array;
  sweep: Sweep;
  memory: SolutionMemory;
}

/** A call to `set` costs as much as copying this many values one by one. */
const FEW = 32;

function move(from: Float32Array, to: Float32Array, block: number, runs: Sweep["runs"]): void {
  for (const [start, end] of runs) {
    if (end - start > FEW) to.set(from.subarray(block + start, block + end), block + start);
    else for (let state = block + start; state < block + end; state++) to[state] = from[state];
  }
}

function solvePart({ wasm, copy }: Sweeper, sweep: Sweep, values: Float32Array, part: Part): void {
  const { buffer } = wasm.memory;
  const records = sweep.records.subarray(part.records, part.records + sweep.recordCells);
  new Int32Array(buffer, wasm.RECORDS.value).set(records);
  new Uint16Array(buffer, wasm.GROUPS.value).set(sweep.groups);
  for (const needed of part.needs) move(values, copy, (sweep.parts.get(needed) as Part).block, sweep.runs);
  wasm.solveGroups(sweep.groupCount, sweep.rerolls);
  move(copy, values, part.block, sweep.runs);
}

/** `sweeper` is asked before each part, since the kernel may have other uses between them. */
export function sweepPass(sweep: Sweep, { passState, values }: SolutionMemory, sweeper: () => Sweeper): BackwardPass {
  const partOf = (sheet: number): Part => sweep.parts.get(sheet) as Part;
  const pass = new BackwardPass(
    {
      partsFor: () => [...sweep.parts.keys()],
      eachNeeded(sheet, visit) {
        for (const needed of partOf(sheet).needs) visit(needed);
      },
    },
    passState,
    (sheet) => {
      solvePart(sweeper(), sweep, values, partOf(sheet));
      for (const upper of sweep.uppers) if ((sheet | upper) !== sheet) pass.markDone(sheet | upper);
    },
  );
  return pass;
}

export function joinSweep({ code, image, sweep, memory }: Handout): BackwardPass {
  const wasm = new WebAssembly.Instance(code).exports as unknown as SweepExports;
  grow(wasm.memory, image.length + memory.values.byteLength);
  new Uint8Array(wasm.memory.buffer).set(image);
  const sweeper = { wasm, copy: new Float32Array(wasm.memory.buffer, image.length, memory.values.length) };
  return sweepPass(sweep, memory, () => sweeper);
}
