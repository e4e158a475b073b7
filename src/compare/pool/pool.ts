/** `compare --pool`: the runs are repeats, as of training seeds, and an agent is known by its name. */

import { type Comparison, isBot, isScored, type ScoredAgent } from "../../analysis/record.js";
import { EQUAL, IDENTICAL, verdicts, wording } from "../../analysis/verdicts.js";
import { badInput } from "../../common/errors.js";
import { option } from "../../common/phrase.js";
import { listed } from "../../common/text.js";
import { pairsOf } from "../../job/job.js";
import { plural } from "../../report/format.js";
import { type Estimate, type Interval, interval95, unpaired } from "../../stats/estimate.js";
import { checkKinds, checkRules } from "../checks.js";
import { areLuckFree, type Measure } from "../difference.js";
import { isByShare, meanMeasure, shareMeasure } from "../measures.js";
import { type CompareOrigin, optimumIn, originOf, type RunFacts, runFacts, runWarnings } from "../origin.js";
import type { SavedRun } from "../record.js";
import { gapOf, meanOverRuns, type Sample, sampleOf, spreadOf } from "./estimate.js";

export interface Pooled {
  name: string;
  runs: number;
  mean: number;
  ci95: Interval | null;
  /** The standard deviation of its runs' figures. */
  sd: number | null;
  least: number;
  most: number;
  /** By run: its figure there, if it has one. */
  values: (number | null)[];
}

export interface PooledRuns extends CompareOrigin {
  runs: RunFacts[];
  /** A share is of games won, from 0 to 1. */
  figure: "mean" | "share";
  luckFree: boolean;
  optimalMean?: number;
  /** Best first. */
  pooled: Pooled[];
  /** Two agents are `paired` if they are in the same runs. */
  comparisons: (Omit<Comparison, "method"> & { method: "paired" | "unpaired" | "exact" })[];
  warnings: string[];
}

/** An agent in one run. `against` names its opponents there. */
interface Entry {
  run: number;
  agent: ScoredAgent;
  against: string;
  measure: Measure;
}

interface Group {
  name: string;
  entries: Entry[];
  samples: Sample[];
  estimate: Estimate;
}

function entriesOf({ result }: SavedRun, run: number): Entry[] {
  const scored = (result.agents as ScoredAgent[]).filter(isScored);
  return scored.flatMap((agent) => {
    if (!isByShare(result)) return { run, agent, against: "", measure: meanMeasure(result, agent) };
    const others = scored.filter((other) => other !== agent).map(({ name }) => name);
    if (others.length === 0) return [];
    return { run, agent, against: others.toSorted().join("\n"), measure: shareMeasure(result, agent, others) };
  });
}

/** A built-in agent is not trained, so one run of it is as good as its own interval says. */
function groupOf(entries: Entry[], luckFree: boolean): Group {
  const samples = entries.map(({ measure }) => sampleOf(measure, luckFree));
  const isFixed = entries.every(({ agent }) => !isBot(agent) && agent.source === entries[0].agent.source);
  const estimate = isFixed && (samples.length === 1 || samples[0].deals === null) ? samples[0] : meanOverRuns(samples);
  return { name: entries[0].agent.name, entries, samples, estimate };
}

const isExact = ({ freedom }: Estimate): boolean => freedom === Number.POSITIVE_INFINITY;

function figuresOf({ name, entries, samples, estimate }: Group, runs: readonly SavedRun[]): Pooled {
  const means = samples.map(({ mean }) => mean);
  return {
    name,
    runs: samples.length,
    mean: estimate.mean,
    ci95: isExact(estimate) ? null : interval95(estimate),
    sd: samples.length > 1 ? spreadOf(samples) : null,
    least: Math.min(...means),
    most: Math.max(...means),
    values: runs.map((_, run) => means[entries.findIndex((entry) => entry.run === run)] ?? null),
  };
}

function comparisonsOf(groups: readonly Group[]): PooledRuns["comparisons"] {
  const runsOf = ({ entries }: Group): string => String(entries.map(({ run }) => run));
  const pairs = pairsOf(groups.length).flatMap((places) => {
    const [a, b] = places.map((place) => groups[place]);
    const together = runsOf(a) === runsOf(b);
    // Shares against other opponents say nothing of each other.
    if (!together && a.entries[0].against !== b.entries[0].against) return [];
    const exact = isExact(a.estimate) && isExact(b.estimate);
    const method = exact ? "exact" : together && a.samples.length > 1 ? "paired" : "unpaired";
    const estimate =
      method === "paired"
        ? meanOverRuns(a.samples.map((sample, at) => gapOf(sample, b.samples[at])))
        : unpaired(a.estimate, b.estimate);
    const identical = together && a.entries.every(({ measure }, at) => measure.trace === b.entries[at].measure.trace);
    return { a: a.name, b: b.name, estimate, identical, method } as const;
  });
  const sampled = pairs.filter(({ method }) => method !== "exact");
  const judged = verdicts(sampled, 0);
  return pairs.map((pair) => {
    const { a, b, estimate, identical, method } = pair;
    // The groups are best first.
    const exactly = identical ? IDENTICAL : estimate.mean > 0 ? wording(a) : EQUAL;
    const verdict = judged[sampled.indexOf(pair)] ?? { ci95: null, p: null, ...exactly };
    return { a, b, difference: estimate.mean, ...verdict, method };
  });
}

/** Runs that are left out can flatter an agent, so each is named. */
function leftOut(runs: readonly SavedRun[], name: string): string[] {
  const lacking = runs.filter(({ result }) => result.agents.some((agent) => agent.name === name && !isScored(agent)));
  const paths = listed(
    lacking.map(({ path }) => path),
    "and",
  );
  return lacking.length > 0
    ? [`${name} failed or has no games in ${paths}, so its figures leave out ${plural(lacking.length, "run")}.`]
    : [];
}

export function poolRuns(runs: SavedRun[]): PooledRuns {
  checkKinds(runs);
  checkRules(runs, "Only repeats of one game can be pooled.");
  if (runs.some(({ result }) => isByShare(result) !== isByShare(runs[0].result)))
    throw badInput`One agent has every seat in some of these runs, and not in others. Give ${option("pool")} only one kind.`;
  const entries = runs.flatMap(entriesOf);
  const names = [...new Set(runs.flatMap(({ result }) => result.agents.map(({ name }) => name)))];
  const byName = names.map((name) => entries.filter(({ agent }) => agent.name === name)).filter(({ length }) => length);
  const mixed = byName.filter((own) => own.some(({ against }) => against !== own[0].against));
  const luckFree = areLuckFree(entries.map(({ measure }) => measure));
  const groups = byName
    .filter((own) => !mixed.includes(own))
    .map((own) => groupOf(own, luckFree))
    .sort((a, b) => b.estimate.mean - a.estimate.mean);
  if (groups.every(({ samples }) => samples.length < 2)) {
    const where = mixed.length > 0 ? "two of these runs against the same opponents" : "two of these runs";
    throw badInput`No agent has figures in ${where}, so there is nothing to pool. Give its repeats one name, as in ${option("agents", ["mine=./bot.ts"])}.`;
  }
  return {
    ...originOf(runs, { pool: true }),
    runs: runs.map(runFacts),
    figure: isByShare(runs[0].result) ? "share" : "mean",
    luckFree: luckFree && runs.some(({ result }) => result.games !== null),
    optimalMean: runs.map(optimumIn).find((mean) => mean !== undefined),
    pooled: groups.map((group) => figuresOf(group, runs)),
    comparisons: comparisonsOf(groups),
    warnings: [
      ...runs.flatMap(runWarnings),
      ...names.flatMap((name) => leftOut(runs, name)),
      ...mixed.map(([{ agent }]) => `${agent.name} is left out, since its opponents differ from run to run.`),
    ],
  };
}
