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
/** Files in which models and weights are kept. */
const DATA = /\.(json|npy|npz|pt|pt2|pth|pkl|pickle|ckpt|gguf|onnx|safetensors|bin|zip|gz|h5|keras|joblib|wasm)$/i;
/** Files of text may hold weights too. One that the bot has code to write is taken for its log. */
const TEXT = /\.(txt|csv|tsv|dat|jsonl|ya?ml|toml|ini|cfg|conf|md)$/i;
const WRITING = /write|append|save|dump|to_csv|rename|["'][wax][bt+]*["']|FileHandler|basicConfig/i;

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

/** Whether a line that writes has this word, or a variable that a line with the word sets. */
function isWritten(word: string, lines: readonly string[]): boolean {
  const naming = lines.filter((line) => line.includes(word));
  const variables = naming.flatMap((line) => /(\w+)\s*(?::[^=]+)?=[^=>]/.exec(line)?.[1] ?? []);
  const has = (line: string): boolean =>
    line.includes(word) || line.split(/\W+/).some((each) => variables.includes(each));
  return lines.some((line) => WRITING.test(line.replace(word, "")) && has(line));
}

/** Each of `named` is a file, and the word by which the source knows it. */
function dataFiles(named: ReadonlyMap<string, string>, sources: readonly string[]): BotFile[] {
  const lines = sources.flatMap((source) => source.split("\n"));
  return [...named].flatMap(([path, word]) => {
    if (!isWritten(word, lines)) return botFile(path);
    return TEXT.test(path) ? [] : { ...botFile(path), writable: true };
  });
}

const isData = (name: string): boolean => DATA.test(name) || TEXT.test(name);

/** What the files of a bot import, and the data that they or its parameters name. Installed packages are left out. */
export function dependenciesOf(own: readonly string[], params: Params): Pick<AgentSpec, "imports" | "data"> {
  const code = [...own];
  const data = new Map<string, string>();
  const seen = new Set(own.map((path) => resolve(path)));
  const isNew = (path: string): boolean => seen.size < seen.add(resolve(path)).size;
  const root = dirname(own.find((path) => PYTHON.test(path)) ?? ".");
  const sources: string[] = [];
  // The list grows as it is walked.
  for (const path of code) {
    const source = sourceOf(path);
    sources.push(source);
    code.push(...(PYTHON.test(path) ? pythonImports(path, source, root) : scriptImports(path, source)).filter(isNew));
    for (const [, name] of source.matchAll(QUOTED)) {
      const file = isData(name) && [join(dirname(path), name), name].find(isFile);
      if (file && isNew(file)) data.set(file, name);
    }
  }
  for (const [key, value] of Object.entries(params)) {
    const file = String(value);
    if (isData(file) && isFile(file) && isNew(file)) data.set(file, key);
  }
  return { imports: code.slice(own.length).map(botFile), data: dataFiles(data, sources) };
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
