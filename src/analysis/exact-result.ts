import { RELEASE } from "../common/release.js";
import { exactCommand, replayedFailure } from "../job/commands.js";
import type { Job } from "../job/job.js";
import { type Lineup, pairsOf } from "../job/job.js";
import type { ExactOutcome } from "../solver/outcome.js";
import { conductWarnings, solverUseOf, warningsField } from "./conduct.js";
import { exactFigures, identity } from "./figures.js";
import { outscoring } from "./outscoring.js";
import type { Conduct, Faulted } from "./played.js";
import { addRanks } from "./ranks.js";
import type { BenchResult, Comparison, ScoredAgent } from "./record.js";
import { type AgentResult, isScored } from "./record.js";
import { chanceOfReaching } from "./target-rates.js";
import { EQUAL, IDENTICAL, wording } from "./verdicts.js";

/** Means closer than this differ only by rounding. */
const SAME = 1e-9;

export function exactComparison(a: ScoredAgent, b: ScoredAgent, difference = a.mean - b.mean): Comparison {
  const alike = a.categories.every(({ mean }, box) => Math.abs(mean - b.categories[box].mean) < SAME);
  const level = alike ? IDENTICAL : EQUAL;
  const verdict = Math.abs(difference) < SAME ? level : wording(difference > 0 ? a.name : b.name);
  return { a: a.name, b: b.name, difference, ci95: null, p: null, ...verdict, method: "exact" };
}

export type ExactAgent = (ExactOutcome & Conduct) | Faulted;

/** `outcomes` has one for each agent. */
export function exactResult(job: Lineup & Pick<Job, "target">, outcomes: ExactAgent[], seconds: number): BenchResult {
  const agents = outcomes.map(
    (outcome, agent): AgentResult => ({
      ...identity(job, agent),
      ...("fault" in outcome
        ? { failure: replayedFailure(job, agent, outcome.fault) }
        : exactFigures(job, [...outcome.chances], outcome.cards, solverUseOf(job.agents[agent], outcome))),
    }),
  );
  const scored = agents.filter(isScored);
  const { target } = job;
  if (target !== undefined)
    for (const agent of scored) agent.target = { rate: chanceOfReaching(agent, target), ci95: null };
  const merit = (agent: ScoredAgent): number => agent.target?.rate ?? agent.mean;
  const comparisons = pairsOf(scored.length).map(([a, b]) => ({
    ...exactComparison(scored[a], scored[b], merit(scored[a]) - merit(scored[b])),
    outscores: outscoring(scored[a].distribution, scored[b].distribution),
  }));
  addRanks(agents, (agent) => Math.round(merit(agent) / SAME), comparisons);
  return {
    kind: "exact",
    version: 1,
    release: RELEASE,
    command: exactCommand(job),
    rules: job.rules,
    seed: null,
    games: null,
    complete: true,
    seconds,
    agents,
    ...warningsField(
      outcomes.flatMap((outcome, agent) => conductWarnings(job.agents[agent], "fault" in outcome ? [] : [outcome])),
    ),
    ...(target !== undefined && { target }),
    comparisons,
  };
}
