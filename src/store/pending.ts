/** What the entries of a crowd have played of the chunk after the checkpoint, a line each. A resume need not repeat it. */
import { createReadStream, existsSync } from "node:fs";
import { appendFile } from "node:fs/promises";
import { createInterface } from "node:readline";
import { resultJson, type TaskResult } from "../analysis/job.js";
import type { Chunk } from "../analysis/tally.js";
import { writing } from "./atomic.js";

const VERSION = 1;

export function addPending(path: string, { first, count, results }: Chunk, entry: number): Promise<void> {
  const line = resultJson({ version: VERSION, first, count, entry, result: results[entry] });
  // The line before may have been cut short.
  return writing(path, () => appendFile(path, `\n${line}\n`));
}

function parsed(line: string): (Omit<Chunk, "results"> & { entry: number; result: TaskResult }) | undefined {
  try {
    const contents = JSON.parse(line);
    return contents.version === VERSION ? contents : undefined;
  } catch {
    return undefined;
  }
}

/** The entries of the last chunk in the file. A line that cannot be read only means that its games are played again. */
export async function readPending(path: string): Promise<Chunk | undefined> {
  if (!existsSync(path)) return undefined;
  let chunk: Chunk | undefined;
  for await (const line of createInterface({ input: createReadStream(path) })) {
    const found = parsed(line);
    if (!found) continue;
    const { first, count, entry, result } = found;
    if (chunk?.first !== first || chunk.count !== count) chunk = { first, count, results: [] };
    chunk.results[entry] = result;
  }
  return chunk;
}
