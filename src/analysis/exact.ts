import { RELEASE } from "../common/release.js";
import type { ExactOutcome } from "../solver/exact.js";
import { exactCommand, replayedFailure } from "./commands.js";
import { exactFigures, identity } from "./figures.js";
import { type Faulted, type Lineup, pairsOf } from "./job.js";
import { addRanks } from "./ranks.js";
import type { BenchResult, Comparison, ScoredAgent } from "./record.js";
import { type AgentResult, isScored } from "./record.js";
import { EQUAL, IDENTICAL, wording } from "./verdicts.js";

/** Means closer than this differ only by rounding. */
const SAME = 1e-9;

export function exactComparison(a: ScoredAgent, b: ScoredAgent): Comparison {
  const difference = a.mean - b.mean;
  const alike = a.categories.every(({ mean }, box) => Math.abs(mean - b.categories[box].mean) < SAME);
  const level = alike ? IDENTICAL : EQUAL;
  const verdict = Math.abs(difference) < SAME ? level : wording(difference > 0 ? a.name : b.name);
  return { a: a.name, b: b.name, difference, ci95: null, p: null, ...verdict, method: "exact" };
}

export type ExactAgent = (ExactOutcome & { usedSolver: boolean }) | Faulted;

/** `outcomes` has one for each agent. */
export function exactResult(job: Lineup, outcomes: ExactAgent[], seconds: number): BenchResult {
  const agents = outcomes.map(
    (outcome, agent): AgentResult => ({
      ...identity(job, agent),
      ...("fault" in outcome
        ? { failure: replayedFailure(job, agent, outcome.fault) }
        : exactFigures(job, [...outcome.chances], outcome.cards, outcome.usedSolver)),
    }),
  );
  const scored = agents.filter(isScored);
  const comparisons = pairsOf(scored.length).map(([a, b]) => exactComparison(scored[a], scored[b]));
  addRanks(agents, ({ mean }) => Math.round(mean / SAME), comparisons);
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
    comparisons,
  };
}
