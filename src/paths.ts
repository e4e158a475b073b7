// This file lies at the top of dist/, whether or not it is bundled with others.
import { fileURLToPath } from "node:url";

export const DIST = new URL(".", import.meta.url);

/** The path of one of the package's files, given from dist/. */
export const packaged = (path: string): string => fileURLToPath(new URL(path, DIST));
