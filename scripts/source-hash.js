import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";

/** Holds the hash of what dist/ was built from. */
export const STAMP = "dist/.source-hash";

const inside = (folder) => readdirSync(folder, { recursive: true }).map((name) => `${folder}/${name}`);

export const sourceHash = () =>
  hashOf([...inside("src"), ...inside("scripts"), "package.json", "package-lock.json", "tsconfig.json"]);

export const tableCodeHash = () => hashOf([...inside("src/engine"), ...inside("src/solver")]);

function hashOf(files) {
  const hash = createHash("sha256");
  for (const file of files.filter((name) => /\.(tsx?|js|json|css)$/.test(name)).sort()) {
    hash.update(file).update(readFileSync(file));
  }
  return hash.digest("hex");
}
