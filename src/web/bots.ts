import type { BotName } from "./worker.js";

/** `tactical` needs more memory than a phone gives a page. */
export const BOTS: Record<BotName, string> = {
  greedy: "Greedy: easy",
  heuristic: "Heuristic: hard",
  optimal: "Optimal: perfect play",
};
