/** Runs under different rules: what each change from the first run's rules did to each agent's game. */

import { outscoring } from "../../analysis/outscoring.js";
import type { AgentResult, ScoredAgent, Verdict } from "../../analysis/record.js";
import { isScored } from "../../analysis/record.js";
import { IDENTICAL, TOO_CLOSE, verdicts } from "../../analysis/verdicts.js";
import { hasUpperBonus, type Rules } from "../../engine/rules.js";
import { pairsOf } from "../../job/job.js";
import { checkKinds, checkMatching, checkRules } from "../checks.js";
import { contestsOf } from "../contests.js";
import { type Difference, differenceOf } from "../difference.js";
import { type CompareOrigin, optimumIn, originOf, type RunFacts, runFacts, runWarnings } from "../origin.js";
import type { RunComparison, SavedRun } from "../record.js";
import { type RuleChange, ruleChanges } from "./rule-changes.js";

/** A figure in the first run and in the other. It is null where the rules or the run lack it. */
export type Both = (number | null)[];

/** Other rules make another game, so `better` is always null. The verdict says whether the later mean is higher or lower. */
export interface Effect
  extends Verdict,
    Pick<RunComparison, "a" | "b" | "runs" | "agents" | "means" | "difference" | "method"> {
  sd: Both;
  upperBonusRate: Both;
  yahtzeeBonusRate: Both;
  /** The optimal mean under each run's own rules, minus the agent's. */
  gapToOptimum: Both;
  boxes: { name: string; points: Both; zeroRate: Both }[];
}

export interface ComparedVariants extends CompareOrigin {
  runs: (RunFacts & { rules: Rules; optimalMean?: number; ruleChanges: RuleChange[] })[];
  comparisons: Effect[];
  /** For two agents of exact runs, by run: how often `a` outscores `b`. */
  outscoring: { a: string; b: string; outscores: Both }[];
  warnings: string[];
}

/** Exact means that are closer than this differ only by rounding. */
const SAME = 1e-9;

function figuresOf(
  both: SavedRun[],
  agents: ScoredAgent[],
  means: number[],
): Omit<Effect, keyof RunComparison> & Pick<Effect, "boxes"> {
  const each = (figure: (agent: ScoredAgent, rules: Rules) => number | null | undefined): Both =>
    agents.map((agent, at) => figure(agent, both[at].result.rules) ?? null);
  const names = new Set(both.flatMap(({ result }) => result.rules.boxes));
  return {
    sd: each(({ sd }) => sd),
    upperBonusRate: each(({ upperBonusRate }, rules) => (hasUpperBonus(rules) ? upperBonusRate : null)),
    yahtzeeBonusRate: each(({ yahtzeeBonusRate }, rules) => (rules.yahtzeeBonus > 0 ? yahtzeeBonusRate : null)),
    gapToOptimum: both.map(optimumIn).map((optimum, at) => (optimum === undefined ? null : optimum - means[at])),
    boxes: [...names].map((name) => ({
      name,
      points: each(({ categories }, { boxes }) => categories[boxes.indexOf(name)]?.mean),
      zeroRate: each(({ categories }, { boxes }) => categories[boxes.indexOf(name)]?.zeroRate),
    })),
  };
}

function verdictOf({ method, estimate, identical }: Difference, { ci95, p, better }: Verdict): Verdict {
  const direction = estimate.mean < 0 ? "higher" : "lower";
  if (method === "exact")
    return { ci95: null, p: null, better: null, verdict: Math.abs(estimate.mean) < SAME ? "the same" : direction };
  return { ci95, p, better: null, verdict: identical ? IDENTICAL.verdict : better ? direction : TOO_CLOSE };
}

function effectsOf(runs: SavedRun[]): Effect[] {
  const found = runs.flatMap((run, at) =>
    (at === 0 ? [] : contestsOf(runs, runs[0], run)).map(({ agents, measures }) => {
      const [a, b] = agents.map(({ name }, side) => `${name} (${runs[side * at].path})`);
      return { a, b, at, agents, ...differenceOf(measures[0], measures[1]) };
    }),
  );
  const judged = verdicts(found, 0);
  return found.map((each, place) => {
    const { a, b, at, agents, means, method, estimate } = each;
    return {
      a,
      b,
      runs: [0, at],
      agents: agents.map(({ name }) => name),
      means,
      difference: estimate.mean,
      method,
      ...verdictOf(each, judged[place]),
      ...figuresOf([runs[0], runs[at]], agents, means),
    };
  });
}

function outscoringOf(runs: SavedRun[]): ComparedVariants["outscoring"] {
  const exact = runs.map(({ result }) => (result.kind === "exact" ? result.agents.filter(isScored) : []));
  const order = exact[0].toSorted((a, b) => b.mean - a.mean).map(({ name }) => name);
  return pairsOf(order.length).map((places) => {
    const [a, b] = places.map((place) => order[place]);
    const outscores = exact.map((agents) => {
      const [own, other] = [a, b].map((name) => agents.find((agent) => agent.name === name));
      return own && other ? outscoring(own.distribution, other.distribution) : null;
    });
    return { a, b, outscores };
  });
}

export function compareVariants(runs: SavedRun[]): ComparedVariants {
  checkKinds(runs);
  if (runs[0].result.kind === "match") checkRules(runs, "Only runs of bench or exact can be compared across rules.");
  checkMatching(runs);
  const comparisons = effectsOf(runs);
  const unmatched = (run: SavedRun, at: number): string[] =>
    (run.result.agents as AgentResult[])
      .filter(({ name }) => !comparisons.some((each) => each.agents[each.runs.indexOf(at)] === name))
      .map(
        ({ name, failure }) => `${name} ${failure ? "failed in" : "has nothing to be compared with in"} ${run.path}.`,
      );
  return {
    ...originOf(runs),
    runs: runs.map((run) => ({
      ...runFacts(run),
      rules: run.result.rules,
      optimalMean: optimumIn(run),
      ruleChanges: ruleChanges(runs[0].result.rules, run.result.rules),
    })),
    comparisons,
    outscoring: outscoringOf(runs),
    warnings: runs.flatMap((run, at) => [...runWarnings(run), ...unmatched(run, at)]),
  };
}
