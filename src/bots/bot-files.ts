/** Finds the bot files that a folder or a pattern stands for. No shell does that on Windows, or for the library. */
import type { Stats } from "node:fs";
import { readdirSync, statSync } from "node:fs";

/** A bot file's path, its extension, and any parameters after it. */
export const BOT_FILE = /^(.+?\.([cm]?[jt]s|py))(?::(.*))?$/is;
/** Files that are no bots: hidden ones, type declarations, Python's own, and helpers marked by an underscore. */
const SKIPPED = /^[._]|\.d\.[cm]?ts$|^node_modules$/;

function statOf(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}

export const isFile = (path: string): boolean => statOf(path)?.isFile() ?? false;
export const isFolder = (path: string): boolean => statOf(path)?.isDirectory() ?? false;

const isBotName = (name: string): boolean => BOT_FILE.exec(name)?.[1] === name;

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder || ".")
      .filter((name) => !SKIPPED.test(name))
      .sort();
  } catch {
    return [];
  }
}

/** The bot files in a folder, and the one named `bot` in each folder inside it. */
export function botsIn(folder: string): string[] {
  return namesIn(folder).flatMap((name) => {
    const path = `${folder.replace(/[/\\]+$/, "")}/${name}`;
    if (!isFolder(path)) return isBotName(name) ? [path] : [];
    return namesIn(path).flatMap((inner) =>
      /^bot\.\w+$/i.test(inner) && isBotName(inner) ? [`${path}/${inner}`] : [],
    );
  });
}

/** The bot files that match a path with `*` in any of its parts. */
export function botsMatching(pattern: string): string[] {
  const step = (starts: string[], part: string): string[] => {
    if (!part.includes("*")) return starts.map((start) => `${start}${part}/`);
    const matcher = new RegExp(`^${part.replace(/[^\w*]/g, "\\$&").replace(/\*+/g, ".*")}$`);
    return starts.flatMap((start) =>
      namesIn(start).flatMap((name) => (matcher.test(name) ? [`${start}${name}/`] : [])),
    );
  };
  const paths = pattern
    .split(/[/\\]/)
    .reduce(step, [""])
    .map((path) => path.slice(0, -1));
  return paths.filter((path) => isFile(path) && isBotName(path));
}
