/** Node's module hooks for a thread that runs users' modules. `module.ts` registers them. */
import type { InitializeHook, ResolveFnOutput, ResolveHook, ResolveHookContext } from "node:module";

export interface HookData {
  /** The URL of our own entry points' folder, and that of jiti. */
  library: string;
  jiti: string;
}

export const ENTRY_POINTS: Record<string, string> = { "yahtzee-sim": "index.js", "yahtzee-sim/core": "core.js" };
const given: HookData = { library: "", jiti: "" };

export const initialize: InitializeHook<HookData> = (data) => void Object.assign(given, data);

/**
 * Stands for a CommonJS file, with all its exports by name. Node offers only the names that it can read off the source,
 * and jiti's own way to get the rest slows every call.
 */
function wholeExports(file: URL): string {
  const source = `import { createRequire } from "node:module"; import { fileURLToPath } from "node:url";
    const url = ${JSON.stringify(file.href)}, all = createRequire(url)(fileURLToPath(url));
    export const then = (resolve) => resolve({ ...all, __esModule: true, default: all });`;
  return `data:text/javascript,${encodeURIComponent(source)}`;
}

const located = (specifier: string, { library }: HookData): string =>
  Object.hasOwn(ENTRY_POINTS, specifier) ? library + ENTRY_POINTS[specifier] : specifier;

/** For `register`, which runs it on a thread of its own. */
export const resolve: ResolveHook = async (specifier, context, next) =>
  redirected(await next(located(specifier, given), context), context, given);

type ResolveNow = (specifier: string, context: ResolveHookContext) => ResolveFnOutput;

/** The same for `registerHooks`, which also sees each `require`. */
export const resolveWith =
  (known: HookData) =>
  (specifier: string, context: ResolveHookContext, next: ResolveNow): ResolveFnOutput =>
    [...context.conditions].includes("import")
      ? redirected(next(located(specifier, known), context), context, known)
      : next(specifier, context);

/** A query in a URL makes Node load another instance of the module. All that it imports inherits the query. */
function redirected(found: ResolveFnOutput, context: ResolveHookContext, known: HookData): ResolveFnOutput {
  if (!found.url.startsWith("file:") || found.url.startsWith(known.library)) return found;
  const url = new URL(found.url);
  const parent = new URL(context.parentURL ?? found.url);
  const instance = parent.searchParams.get("instance");
  if (instance) url.searchParams.set("instance", instance);
  const forJiti = parent.href.startsWith(known.jiti) && !url.pathname.endsWith("/jiti.cjs");
  const isCommonJs = found.format !== "module" && /\.c?js$/.test(url.pathname);
  return forJiti && isCommonJs ? { url: wholeExports(url), format: "module" } : { ...found, url: url.href };
}
