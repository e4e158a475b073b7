/** The tasks that a crowd has played of the chunk after the checkpoint, a line each. A resume need not repeat them. */
import { createReadStream, existsSync } from "node:fs";
import { createInterface } from "node:readline";
import { resultJson, type Task, type TaskResult } from "../analysis/job.js";
import type { Chunk } from "../analysis/tally.js";

const VERSION = 1;

export interface Part {
  entry: number;
  task: Task;
  result: TaskResult;
}

export type Pending = Omit<Chunk, "results"> & { parts: Part[] };

/** It starts on a new line, since the one before may have been cut short. */
export const pendingLine = ({ first, count }: Chunk, part: Part): string =>
  `\n${resultJson({ version: VERSION, first, count, part })}\n`;

function parsed(line: string): (Omit<Chunk, "results"> & { part: Part }) | undefined {
  try {
    const contents = JSON.parse(line);
    return contents.version === VERSION ? contents : undefined;
  } catch {
    return undefined;
  }
}

/** The tasks of the last chunk in the file. A line that cannot be read only means that its games are played again. */
export async function readPending(path: string): Promise<Pending | undefined> {
  if (!existsSync(path)) return undefined;
  let chunk: Pending | undefined;
  for await (const line of createInterface({ input: createReadStream(path) })) {
    const found = parsed(line);
    if (!found) continue;
    const { first, count, part } = found;
    if (chunk?.first !== first || chunk.count !== count) chunk = { first, count, parts: [] };
    chunk.parts.push(part);
  }
  return chunk;
}
