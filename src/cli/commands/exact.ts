import type { ExactProgress } from "../../runner/exact-run.js";
import { runExact } from "../../runner/exact-run.js";
import {
  type Args,
  type Command,
  countOf,
  folderOptions,
  JSON_FLAG,
  MOVE_TIMEOUT,
  numberOf,
  OUTPUT,
  RULES,
  TARGET,
  texts,
  textsOf,
} from "../options.js";
import { exactReading, Progress } from "../progress.js";
import { announce } from "../results.js";
import { rulesOf } from "../rules-option.js";
import { leaveOnInterruption } from "../terminal.js";

async function run(args: Args): Promise<void> {
  const options = {
    ...(await rulesOf(args)),
    ...folderOptions(args),
    agents: textsOf(args, "agent"),
    target: countOf(args, "target"),
    moveTimeout: numberOf(args, "move-timeout"),
  };
  const progress = new Progress();
  const work: ExactProgress = { done: 0 };
  leaveOnInterruption();
  await progress.start(() => exactReading(work));
  const outcome = await runExact(options, work).finally(() => progress.stop());
  announce(outcome, Boolean(args.json));
}

export const exact: Command = {
  usage: "exact",
  summary: "Work out an agent's distribution, with no sampling",
  options: {
    agent: texts("Agents that decide from their card alone: built-in ones and value bots"),
    ...TARGET,
    ...RULES,
    ...MOVE_TIMEOUT,
    ...OUTPUT,
    ...JSON_FLAG,
  },
  examples: [
    ["exact --agent optimal", "The best possible mean, and the chance of every score"],
    ["exact --agent heuristic heuristic:chance=20", "What one parameter is worth"],
  ],
  run,
};
