/** The page as a site that installs, or as one file. */

import { existsSync } from "node:fs";
import { open, readFile, stat } from "node:fs/promises";
import { dirname, join } from "node:path";
import { badInput, errorCode } from "../common/errors.js";
import { packaged } from "../paths.js";
import { changeFiles, makeFolder, writeAtomically, writing } from "./atomic.js";
import { FORCE, OUT } from "./run-files.js";

export const PAGE = "index.html";
const WORKER = "service-worker.js";
/** The worker is the last to be replaced, since a new one makes browsers fetch the others. */
const TYPES = {
  [PAGE]: "text/html; charset=utf-8",
  "manifest.json": "application/manifest+json",
  "icon.png": "image/png",
  [WORKER]: "text/javascript",
};

export type Site = Map<string, { type: string; body: Buffer }>;

export async function readSite(): Promise<Site> {
  const site: Site = new Map();
  for (const [name, type] of Object.entries(TYPES))
    site.set(name, { type, body: await readFile(packaged(`site/${name}`)) });
  return site;
}

/** Every release's page and service worker say this near their start. */
const MARK = '<meta name="generator" content="yahtzee-sim web">';

async function isForeign(path: string): Promise<boolean> {
  const file = await open(path).catch((error) => (errorCode(error) === "ENOENT" ? undefined : Promise.reject(error)));
  const start = await file?.read(Buffer.alloc(256)).finally(() => file.close());
  return start !== undefined && start.bytesRead > 0 && !start.buffer.includes(MARK);
}

const foreign = (path: string): Error =>
  badInput`${path} is another file. Choose a new name, or replace it with ${FORCE}.`;

/** Replaces an earlier copy of the page, but no other file unless forced. */
export async function savePage(path: string, force: boolean): Promise<void> {
  const existing = await stat(path).catch(() => undefined);
  if (existing && !existing.isFile())
    throw badInput`${path} is no file. Give ${OUT} a file's name, such as yahtzee.html.`;
  if (!force && (await writing(path, () => isForeign(path)))) throw foreign(path);
  const page = await readFile(packaged(`site/${PAGE}`), "utf8");
  await writing(path, () => makeFolder(dirname(path)));
  await writeAtomically(path, page.replace(/^<link rel="manifest".*\n/m, ""));
}

/** Replaces an earlier copy of the site, and leaves whatever else the folder holds. */
export async function saveSite(folder: string, force: boolean): Promise<void> {
  const files = [...(await readSite())].map(([name, { body }]) => [join(folder, name), body] as const);
  const [page, worker] = [PAGE, WORKER].map((name) => join(folder, name));
  // The icon and the manifest have no mark, so the worker's stands for them.
  const isOurs = async (path: string): Promise<boolean> =>
    path === page ? !(await isForeign(page)) : existsSync(worker) && !(await isForeign(worker));
  for (const [path] of files) {
    if (!force && existsSync(path) && !(await writing(path, () => isOurs(path)))) throw foreign(path);
  }
  await writing(folder, () => makeFolder(folder));
  await changeFiles({ write: files });
}
