import { fileURLToPath } from "node:url";
import type { AgentFactory } from "../agents/setup.js";

/** Loads a user's module from any folder, with no build step. It gets this thread's copy of the library. */
export async function loadBotModule(path: string): Promise<AgentFactory> {
  // Threads that run no module save the time that this takes to load.
  const { createJiti } = await import("jiti");
  const library = fileURLToPath(new URL("../index.js", import.meta.url));
  // With interopDefault, every call of an imported function would go through a slow proxy.
  const jiti = createJiti(import.meta.url, { alias: { "yahtzee-sim": library }, interopDefault: false });
  const { default: create } = await jiti.import<{ default?: unknown }>(path);
  if (typeof create === "function") return create as AgentFactory;
  throw new Error("Its default export must be a function that returns { decide(view) }. yahtzee-sim init writes one.");
}

const OUR_FILES = [
  new URL("..", import.meta.url).href,
  fileURLToPath(new URL("..", import.meta.url)),
  "node:",
  "node_modules",
];

/** What a bot threw, and the place in its own code that it came from. */
export function describeThrown(thrown: unknown, fallback: string): string {
  if (!(thrown instanceof Error)) return fallback;
  const frames = (thrown.stack ?? "").split("\n").filter((line) => /^\s+at .*:\d+/.test(line));
  const own = frames.find((frame) => !OUR_FILES.some((part) => frame.includes(part)));
  const place = own?.match(/([^\s(]+:\d+):\d+\)?$/)?.[1];
  const message = thrown.message
    .split("\nRequire stack:")[0]
    .replace(/\s*\n\s*/g, " ")
    .trim()
    .slice(0, 500);
  return `${thrown.name === "Error" ? "" : `${thrown.name}: `}${message}${place ? ` (${place})` : ""}`;
}
