/** Where each system keeps a user's files. A user may have no home, as in some containers, and then has no such folder. */

import { homedir } from "node:os";
import { isAbsolute, join } from "node:path";

const NAME = "yahtzee-sim";

const FOLDERS = {
  data: { variable: "XDG_DATA_HOME", linux: ".local/share", macOs: "Library/Application Support", windows: "Data" },
  cache: { variable: "XDG_CACHE_HOME", linux: ".cache", macOs: "Library/Caches", windows: "Cache" },
};

/** A relative path would put files wherever the command is run, so the XDG specification has it ignored. */
const ifAbsolute = (path: string | undefined): string | undefined => (path && isAbsolute(path) ? path : undefined);

function inHome(folder: string): string | undefined {
  try {
    return ifAbsolute(join(homedir(), folder));
  } catch {
    return undefined;
  }
}

export function userFolder(kind: keyof typeof FOLDERS): string | undefined {
  const { variable, linux, macOs, windows } = FOLDERS[kind];
  const inside = (parent: string | undefined, ...parts: string[]) => parent && join(parent, NAME, ...parts);
  if (process.platform === "darwin") return inside(inHome(macOs));
  if (process.platform === "win32")
    return inside(ifAbsolute(process.env.LOCALAPPDATA) ?? inHome("AppData/Local"), windows);
  return inside(ifAbsolute(process.env[variable]) ?? inHome(linux));
}
