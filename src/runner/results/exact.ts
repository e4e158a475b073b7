import { setImmediate as breathe } from "node:timers/promises";
import { BUILT_IN } from "../../agents/built-in.js";
import { InputError } from "../../engine/errors.js";
import { commandLine } from "../../report/format.js";
import type { BenchResult, Comparison, ScoredAgent } from "../../report/record.js";
import { exactOutcome } from "../../solver/exact.js";
import { OPTIMAL, type Strategy, workshopFor } from "../../solver/workshop.js";
import { type Job, pairsOf } from "../job.js";
import { RELEASE } from "../release.js";
import { agentArguments, rulesFlag } from "./commands.js";
import { exactFigures, identity } from "./figures.js";
import { wording } from "./verdicts.js";

/** Means closer than this differ only by rounding. */
const SAME = 1e-9;

/** Refuses an agent whose play cannot be read from a table. */
export function strategiesOf(job: Job): Strategy[] {
  return job.agents.map(({ name, source, kind, target, params }) => {
    const strategy = kind === "built-in" ? BUILT_IN[target].strategy?.(job.rules, params) : undefined;
    if (strategy) return strategy;
    const why = kind === "built-in" ? "it moves by chance" : "a bot's moves may depend on more than its card";
    throw new InputError(
      `${name} has no exact figures, because ${why}. Measure it with: ${commandLine("bench", { agent: source })}`,
    );
  });
}

function compare(a: ScoredAgent, b: ScoredAgent): Comparison {
  const difference = a.mean - b.mean;
  const verdict =
    Math.abs(difference) < SAME ? { better: null, verdict: "equal" } : wording(difference > 0 ? a.name : b.name);
  return { a: a.name, b: b.name, difference, ci95: null, p: null, ...verdict, method: "exact" };
}

/** `onProgress` gets a number from 0 to 1. */
export async function exactResult(job: Job, onProgress?: (done: number) => void): Promise<BenchResult> {
  const began = performance.now();
  const workshop = workshopFor(job.rules);
  const agents: ScoredAgent[] = [];
  for (const [agent, strategy] of strategiesOf(job).entries()) {
    const { chances, cards } = await exactOutcome(workshop.states(), workshop.policy(strategy), async (done) => {
      onProgress?.((agent + done) / job.agents.length);
      await breathe();
    });
    agents.push({
      ...identity(job, agent),
      ...exactFigures(job, [...chances], cards, strategy === OPTIMAL),
    } as ScoredAgent);
  }
  return {
    kind: "exact",
    version: 1,
    release: RELEASE,
    command: commandLine("exact", { agent: agentArguments(job), ...rulesFlag(job) }),
    rules: job.rules,
    seed: null,
    games: null,
    complete: true,
    seconds: (performance.now() - began) / 1000,
    agents,
    comparisons: pairsOf(agents.length).map(([a, b]) => compare(agents[a], agents[b])),
  };
}
