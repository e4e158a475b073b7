import { runExact } from "../../runner/exact-run.js";
import type { Values } from "../command.js";
import { command, needed, texts } from "../command.js";
import { FORMATS, OUTPUT, RULES, rulesOf, settingOptions, THREADS } from "../options.js";
import { withProgress } from "../progress.js";
import { announce } from "../results.js";

const OPTIONS = {
  agents: needed(texts("Agents that decide from their card alone: built-in ones and value bots")),
  ...RULES,
  ...THREADS,
  ...settingOptions(["target", "moveTimeout"]),
  ...OUTPUT,
  ...FORMATS,
};

async function run(args: Values<typeof OPTIONS>): Promise<void> {
  const request = { ...args, ...(await rulesOf(args)), alwaysSave: true };
  announce(await withProgress((pacing) => runExact({ ...request, ...pacing })), args);
}

export const exact = command({
  usage: "exact",
  summary: "Work out an agent's distribution, with no sampling",
  options: OPTIONS,
  examples: [
    ["exact --agent optimal", "The best possible mean, and the chance of every score"],
    ["exact --agent heuristic heuristic:chance=20", "What one parameter is worth"],
  ],
  run,
});
