/** The tasks that bots playing in turn have finished of the chunk after the checkpoint, a line each. A resume need not repeat them. */

import { createReadStream, existsSync } from "node:fs";
import { createInterface } from "node:readline";
import type { TaskResult } from "../analysis/played.js";
import { resultJson } from "../analysis/played.js";
import type { Chunk } from "../analysis/tally.js";
import type { Deals } from "../job/job.js";
import { updateSides } from "./older-tallies.js";

const VERSION = 3;

export interface FinishedTask {
  entry: number;
  task: Deals;
  result: TaskResult;
}

export type Pending = Deals & { tasks: FinishedTask[] };

/** It starts on a new line, since the one before may have been cut short. */
export const pendingLine = ({ first, count }: Chunk, part: FinishedTask): string =>
  `\n${resultJson({ version: VERSION, first, count, part })}\n`;

function parsed(line: string): (Omit<Chunk, "results"> & { part: FinishedTask }) | undefined {
  try {
    const contents = JSON.parse(line);
    const { version, part } = contents;
    const isUsable = version === VERSION || (version < VERSION && updateSides(part.result.sides));
    return isUsable ? contents : undefined;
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
    if (chunk?.first !== first || chunk.count !== count) chunk = { first, count, tasks: [] };
    chunk.tasks.push(part);
  }
  return chunk;
}
