import { spawn, spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { parse } from "csv-parse/sync";
import { expect, onTestFinished, vi } from "vitest";

import { inProcess } from "./in-process";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const MAIN = join(ROOT, "dist/cli/main.js");
export const example = (name) => join(ROOT, "examples", name);

/** One of our files, as a script can import it on any system. */
export const urlOf = (path) => pathToFileURL(join(ROOT, path)).href;
/** The environment in which Node first loads a file of this folder. */
export const preloading = (name) => ({ NODE_OPTIONS: `--require ${JSON.stringify(join(ROOT, "test/support", name))}` });
/** Windows has no signal that a process can catch, and no POSIX shell. */
export const UNIX = process.platform !== "win32";
/** The exit code of a process that another has killed. */
export const KILLED = UNIX ? null : 1;

/** In CI a missing program is a failure. Elsewhere its tests are skipped. */
export function has(program) {
  const found = !spawnSync(program, ["--version"]).error;
  if (!found && process.env.CI) throw new Error(`${program} is not installed.`);
  return found;
}
export const until = (condition) => vi.waitUntil(condition, { timeout: 60_000, interval: 25 });

/** Gives this test its own cache of tables, or with "off" none. Otherwise the tests share one. */
export function withCache(folder) {
  vi.stubEnv("YAHTZEE_SIM_CACHE", folder);
  onTestFinished(() => vi.unstubAllEnvs());
}

const folders = [];
const children = [];
/** `setup.ts` calls this after each file. */
export function cleanUp() {
  for (const child of children.splice(0)) child.kill("SIGKILL");
  for (const folder of folders.splice(0)) rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
}

/** A printed command has quotes around a path with a backslash. */
const wordsOf = (args) => (Array.isArray(args) ? args : args.split(" ").map((word) => word.replace(/^"(.*)"$/, "$1")));

const DATA = "data/yahtzee-sim";
const SYSTEM_DATA =
  { darwin: "Library/Application Support/yahtzee-sim", win32: "local/yahtzee-sim/Data" }[process.platform] ?? DATA;

/** An empty folder in which to run the command. On any system, `data/yahtzee-sim` names its own data folder. */
export function sandbox(files = {}) {
  const dir = mkdtempSync(join(tmpdir(), "yahtzee-"));
  folders.push(dir);
  const path = (name) => join(dir, name.replace(DATA, SYSTEM_DATA));
  const read = (name) => readFileSync(path(name), "utf8");
  const write = (name, text) => {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), text);
  };
  for (const [name, text] of Object.entries(files)) write(name, text);

  const own = { HOME: dir, XDG_DATA_HOME: path("data"), LOCALAPPDATA: path("local") };

  function launch(program, args, env = {}) {
    const child = spawn(program, args, {
      cwd: dir,
      env: { ...process.env, ...own, ...env },
    });
    children.push(child);
    const running = { child, stdout: "", stderr: "" };
    for (const name of ["stdout", "stderr"]) {
      child[name].setEncoding("utf8").on("data", (text) => {
        running[name] += text;
      });
    }
    child.stdin.on("error", () => {});
    const done = new Promise((resolve) =>
      child.on("close", (code) => resolve({ code, stdout: running.stdout, stderr: running.stderr })),
    );
    return Object.assign(running, { done });
  }

  const start = (args, env = {}) => launch(process.execPath, [MAIN, ...wordsOf(args)], env);

  const run = (args, { input = "" } = {}) => inProcess(dir, wordsOf(args), input, own);

  /** For what needs a process of its own: its environment, what its bots print, or running beside another. */
  function runApart(args, { input = "", env = {} } = {}) {
    const { child, done } = start(args, env);
    child.stdin.end(input);
    return done;
  }

  return {
    dir,
    path,
    read,
    write,
    launch,
    start,
    run,
    runApart,
    /** Copies a file or a folder to `name`, and any data folder in it to this system's place. */
    copy(from, name) {
      cpSync(from, path(name), { recursive: true });
      if (SYSTEM_DATA !== DATA && existsSync(join(dir, DATA))) cpSync(join(dir, DATA), path(DATA), { recursive: true });
    },
    typeCheck: (project) =>
      launch(process.execPath, [join(ROOT, "node_modules/typescript/bin/tsc"), "-p", project]).done,
    json: async (args) => JSON.parse((await run(Array.isArray(args) ? [...args, "--json"] : `${args} --json`)).stdout),
    csv: (name) => parse(read(name), { columns: true }),
    csvs: (folder) =>
      Object.fromEntries(
        readdirSync(path(folder))
          .filter((name) => name.endsWith(".csv"))
          .map((name) => [name, read(`${folder}/${name}`)]),
      ),
  };
}

/** One line that names the cause, exit code 2, and nothing on stdout. */
export function expectRefusal({ code, stdout, stderr }, cause) {
  expect(stderr).toMatch(cause);
  expect({ code, stdout, lines: stderr.trim().split("\n").length }).toEqual({ code: 2, stdout: "", lines: 1 });
}
