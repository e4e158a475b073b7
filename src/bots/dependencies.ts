/** The files that make a bot what it is, found by reading its source. Their hashes tell whether two bots are the same. */

import { closeSync, openSync, readFileSync, readSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import type { Params } from "../agents/declaration.js";
import { InputError, messageOf, RunError } from "../common/errors.js";
import { quote } from "../common/text.js";
import type { AgentSpec, BotFile } from "../job/job.js";
import { isFile } from "./bot-files.js";

const SCRIPT = /\.([cm]?[jt]s|[jt]sx)$/i;
const PYTHON = /\.py$/i;
/** Files in which models and weights are kept. Logs and text are left out, since bots write those. */
const DATA = /\.(json|npy|npz|pt|pt2|pth|pkl|onnx|safetensors|bin|zip|h5|keras|joblib|wasm)$/i;

const SCRIPT_IMPORT = /\b(?:from|import|require)\s*\(?\s*["'`](\.{1,2}\/[^"'`\n]*)["'`]/g;
const SCRIPT_ENDINGS = ["", ".ts", ".js", ".mjs", ".cjs", ".mts", ".cts", ".json", "/index.ts", "/index.js"];
const PYTHON_IMPORT = /^[ \t]*(?:from[ \t]+([\w.]+)[ \t]+)?import[ \t]+(\([^)]*\)|.*)/gm;
const QUOTED = /["'`]([^"'`\n]{1,200}\.\w+)["'`]/g;

/** It reads in pieces, since a model may be larger than a buffer can be. */
export function hashOf(path: string): string {
  // Every thread loads this file, and crypto takes milliseconds that most have no need to spend.
  const hash = process.getBuiltinModule("node:crypto").createHash("sha256");
  const piece = Buffer.allocUnsafe(2 ** 18);
  const file = openSync(path, "r");
  try {
    for (let count = readSync(file, piece); count > 0; count = readSync(file, piece))
      hash.update(piece.subarray(0, count));
  } finally {
    closeSync(file);
  }
  return hash.digest("hex");
}

export function botFile(path: string): BotFile {
  try {
    return { path, sha256: hashOf(path) };
  } catch (error) {
    throw new InputError(`Cannot read the bot file ${quote(path)}: ${messageOf(error)}.`);
  }
}

function scriptImports(path: string, source: string): string[] {
  return [...source.matchAll(SCRIPT_IMPORT)].flatMap(([, name]) => {
    const named = join(dirname(path), name);
    // TypeScript imports a .ts file by the name that it would have once compiled.
    const candidates = [...SCRIPT_ENDINGS.map((ending) => named + ending), named.replace(/js$/, "ts")];
    return candidates.find(isFile) ?? [];
  });
}

/** `root` is the folder of the file that Python was started on, where it looks for modules first. */
function pythonImports(path: string, source: string, root: string): string[] {
  return [...source.matchAll(PYTHON_IMPORT)].flatMap(([, from = "", list]) => {
    const dots = from.length - from.replace(/^\.+/, "").length;
    const start = dots === 0 ? root : join(dirname(path), "../".repeat(dots - 1));
    const modules = list.split(",").map((item) => `${from}.${/[\w.]+/.exec(item)?.[0] ?? ""}`);
    return modules.flatMap((name) => {
      const parts = name.split(".").filter(Boolean);
      const packages = parts.map((_, last) => join(start, ...parts.slice(0, last + 1)));
      return packages.flatMap((each) => [`${each}.py`, join(each, "__init__.py")]).filter(isFile);
    });
  });
}

/** Empty for a file that holds no source, or cannot be read. Loading the bot reports that. */
export function sourceOf(path: string): string {
  try {
    return SCRIPT.test(path) || PYTHON.test(path) ? readFileSync(path, "utf8") : "";
  } catch {
    return "";
  }
}

/** What the files of a bot import, and the data that they or its parameters name. Installed packages are left out. */
export function dependenciesOf(own: readonly string[], params: Params): Pick<AgentSpec, "imports" | "data"> {
  const code = [...own];
  const data: string[] = [];
  const seen = new Set(own.map((path) => resolve(path)));
  const addNew = (list: string[], paths: string[]): void => {
    for (const path of paths) {
      if (!seen.has(resolve(path))) list.push(path);
      seen.add(resolve(path));
    }
  };
  const root = dirname(own.find((path) => PYTHON.test(path)) ?? ".");
  // The list grows as it is walked.
  for (const path of code) {
    const source = sourceOf(path);
    addNew(code, PYTHON.test(path) ? pythonImports(path, source, root) : scriptImports(path, source));
    const names = [...source.matchAll(QUOTED)].map(([, name]) => name).filter((name) => DATA.test(name));
    addNew(
      data,
      names.flatMap((name) => [join(dirname(path), name), name].find(isFile) ?? []),
    );
  }
  addNew(
    data,
    Object.values(params)
      .map(String)
      .filter((value) => DATA.test(value) && isFile(value)),
  );
  return { imports: code.slice(own.length).map(botFile), data: data.map(botFile) };
}

/** A run loads a bot anew for each thread and each turn. One that was edited meanwhile would blend two bots. */
export function checkUnedited({ name, files, imports = [] }: AgentSpec): void {
  for (const { path, sha256 } of [...files, ...imports]) {
    const isSource = (SCRIPT.test(path) || PYTHON.test(path)) && isFile(path);
    if (isSource && hashOf(path) !== sha256) {
      throw new RunError(`${path} was changed while ${name} was playing. Put it back as it was, or start a new run.`);
    }
  }
}
