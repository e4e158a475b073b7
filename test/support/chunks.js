import { readdirSync } from "node:fs";

const DIST = new URL("../../dist/", import.meta.url);

/** A class or function from one of the files that the build's entry points share, whose exports the bundler renames. */
export async function fromChunk(chunk, name) {
  const file = readdirSync(DIST).find((each) => each.startsWith(`${chunk}-`));
  return Object.values(await import(new URL(file, DIST).href)).find((each) => each?.name === name);
}
