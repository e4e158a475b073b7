/** The tasks that bots playing in turn have finished of the chunk after the checkpoint, a line each. A resume need not repeat them. */

import { createReadStream, existsSync } from "node:fs";
import { createInterface } from "node:readline";
import type { TaskResult } from "../analysis/played.js";
import { resultJson } from "../analysis/played.js";
import type { Chunk } from "../analysis/tally.js";
import type { Deals } from "../job/job.js";
import { sideFromVersion1 } from "./checkpoint-v1.js";

const VERSION = 2;

export interface Part {
  entry: number;
  task: Deals & { agents: number[] };
  result: TaskResult;
}

export type Pending = Omit<Chunk, "results"> & { parts: Part[] };

/** It starts on a new line, since the one before may have been cut short. */
export const pendingLine = ({ first, count }: Chunk, part: Part): string =>
  `\n${resultJson({ version: VERSION, first, count, part })}\n`;

function parsed(line: string): (Omit<Chunk, "results"> & { part: Part }) | undefined {
  try {
    const contents = JSON.parse(line);
    const { version, part } = contents;
    if (version === 1) part.result.sides = part.result.sides.map(sideFromVersion1);
    return version === 1 || version === VERSION ? contents : undefined;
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
