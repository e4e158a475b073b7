import Module, { createRequire } from "node:module";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import type { AgentFactory } from "../agents/setup.js";
import type { ValueBot } from "../agents/value.js";
import { quote } from "../common/text.js";
import { DIST } from "../paths.js";
import { userFolder } from "../store/user-folders.js";
import { sourceOf } from "./dependencies.js";
import type { HookData } from "./import-hooks.js";
import { ENTRY_POINTS, resolveWith } from "./import-hooks.js";

/** By default jiti keeps compiled code in the system's folder for temporary files, where anyone could replace it. */
function compiledFolder(): string | false {
  const cache = userFolder("cache");
  return cache !== undefined && join(cache, "compiled");
}

/** Any way to reach a module that is not one of Node's own. */
const LOADS_OTHERS = /\b(?:from|import)\s*["'](?!node:)|\bimport\s*[(./]|\bfrom\s*\/|require/i;

const TYPE_IMPORT = /^import type \{[\w\s,]*\} from "[^"]*";/gm;

const loadsOthers = (path: string): boolean => LOADS_OTHERS.test(sourceOf(path).replace(TYPE_IMPORT, ""));

type Exported = { default?: Exported; value?: unknown } | undefined;

export type BotModule = { create: AgentFactory } | { value: ValueBot };

function registeredHooks(): HookData {
  const data: HookData = { library: DIST.href, jiti: import.meta.resolve("jiti") };
  // Node 20 has only `register`, which Node 26 deprecates.
  const { registerHooks } = Module as { registerHooks?(hooks: object): void };
  if (registerHooks) registerHooks({ resolve: resolveWith(data) });
  else Module.register(new URL("bots/import-hooks.js", DIST), { data });
  return data;
}

/** Loads users' modules from any folder, with no build step. Each gets its own instance of all but the library. */
export class ModuleLoader {
  private readonly require = createRequire(import.meta.url);
  private readonly required = this.require.cache;
  private readonly ours = new Set(Object.keys(this.required));
  private loaded = 0;
  /** Set once the hooks are registered. */
  private hooks: HookData | undefined;

  async load(path: string): Promise<BotModule> {
    // A native addon cannot be loaded twice.
    const earlier = Object.keys(this.required).filter(
      (file) => !this.ours.has(file) && !/\.node$|[/\\]jiti[/\\]/.test(file),
    );
    for (const file of earlier) delete this.required[file];
    const instance = this.loaded++ === 0 ? "" : `?instance=${this.loaded}`;
    const compiled = (): Promise<Exported> => this.withJiti(path, instance);
    const exported = await (path.endsWith(".mjs") ? this.withNode(path, instance).catch(compiled) : compiled());
    // CommonJS may export the function itself, or have its default export one level down.
    const create = [exported?.default, exported?.default?.default, exported].find((each) => typeof each === "function");
    if (typeof create === "function") return { create: create as AgentFactory };
    if (typeof exported?.value === "function") return { value: exported.value as ValueBot };
    throw new Error(
      "Its default export must be a function that returns { decide(view) }, or it must export a function named value. " +
        "yahtzee-sim init writes either.",
    );
  }

  /** jiti and the hooks take as long to start as all the rest, so neither starts until it is needed. */
  private withNode(path: string, instance: string): Promise<Exported> {
    if (loadsOthers(path)) this.hooks ??= registeredHooks();
    return import(pathToFileURL(path).href + instance);
  }

  private async withJiti(path: string, instance: string): Promise<Exported> {
    // jiti hands any file that is not TypeScript to Node, which without the hooks would load it only once.
    const hooks = path.endsWith(".ts") && !loadsOthers(path) ? undefined : (this.hooks ?? registeredHooks());
    const { createJiti }: typeof import("jiti") = hooks ? await import(hooks.jiti + instance) : this.require("jiti");
    const virtualModules: Record<string, unknown> = {};
    this.hooks ??= hooks;
    for (const name of hooks ? Object.keys(ENTRY_POINTS) : []) virtualModules[name] = await import(name);
    // With interopDefault, every call of an imported function would go through a slow proxy.
    const jiti = createJiti(import.meta.url, { virtualModules, interopDefault: false, fsCache: compiledFolder() });
    return jiti.import<Exported>(path);
  }
}

const OUR_FILES = [DIST.href, fileURLToPath(DIST), "node:", "node_modules"];

/** What a bot threw, and the place in its own code that it came from. */
export function describeThrown(thrown: unknown, fallback = `It threw ${quote(thrown)}.`): string {
  if (!(thrown instanceof Error)) return fallback;
  const frames = (thrown.stack ?? "").split("\n").filter((line) => /^\s+at .*:\d+/.test(line));
  const own = frames.find((frame) => !OUR_FILES.some((part) => frame.includes(part)));
  const place = own?.replace(/\?instance=\d+/, "").match(/([^\s(]+:\d+):\d+\)?$/)?.[1];
  const message = thrown.message
    .split("\nRequire stack:")[0]
    .replace(/\s*\n\s*/g, " ")
    .trim()
    .slice(0, 500);
  return `${thrown.name === "Error" ? "" : `${thrown.name}: `}${message}${place ? ` (${place})` : ""}`;
}
