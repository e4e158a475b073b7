import { open, stat } from "node:fs/promises";
import { dirname } from "node:path";
import { badInput, errorCode } from "../common/errors.js";
import { makeFolder, writeAtomically, writing } from "./atomic.js";
import { FORCE, OUT } from "./run-files.js";

/** Every release's page says this near its start. */
const MARK = '<meta name="generator" content="yahtzee-sim web">';

async function isForeign(path: string): Promise<boolean> {
  const file = await open(path).catch((error) => (errorCode(error) === "ENOENT" ? undefined : Promise.reject(error)));
  const start = await file?.read(Buffer.alloc(256)).finally(() => file.close());
  return start !== undefined && start.bytesRead > 0 && !start.buffer.includes(MARK);
}

/** Replaces an earlier copy of the page, but no other file unless forced. */
export async function savePage(path: string, page: string, force: boolean): Promise<void> {
  const existing = await stat(path).catch(() => undefined);
  if (existing && !existing.isFile())
    throw badInput`${path} is no file. Give ${OUT} a file's name, such as yahtzee.html.`;
  if (!force && (await writing(path, () => isForeign(path)))) {
    throw badInput`${path} is another file. Choose a new name, or replace it with ${FORCE}.`;
  }
  await writing(path, () => makeFolder(dirname(path)));
  await writeAtomically(path, page);
}
