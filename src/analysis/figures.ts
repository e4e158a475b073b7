import { RELEASE } from "../common/release.js";
import type { CardTally } from "../engine/card-tally.js";
import { tablesFor } from "../engine/rule-tables.js";
import type { Rules } from "../engine/rules.js";
import { hasUpperBonus } from "../engine/rules.js";
import { failureOf, runCommand } from "../job/commands.js";
import { gamesPerDeal, hasBot, type Job, type Lineup } from "../job/job.js";
import { interval95 } from "../stats/estimate.js";
import { binsOf, type Histogram, quantile, spreadOf } from "../stats/histogram.js";
import { conductWarnings, forgivenOf, resumeWarnings, solverUseOf, warningsField } from "./conduct.js";
import type { AgentResult, CardFigures, Figures, RunRecord } from "./record.js";
import type { SideTally, Tally } from "./tally.js";

const NO_GAMES = { mean: null, sd: null, ci95: null, min: null, median: null, max: null };

/** Exact chances are sums of many terms, whose rounding leaves up to this much where there is none. */
const ROUNDING = 1e-12;

const cleaned = (share: number): number => (share < ROUNDING ? 0 : Math.min(share, 1));

export function cardFigures({ rules }: Lineup, cards: CardTally): CardFigures {
  const { names, yahtzeeBox } = tablesFor(rules);
  const { games } = cards;
  return {
    upperBonusRate: cards.upperBonuses / games,
    yahtzeeRate: yahtzeeBox < 0 ? null : cards.boxHits[yahtzeeBox] / games,
    yahtzeeBonusRate: cards.yahtzeeBonusGames / games,
    yahtzeeBonusMean: cards.yahtzeeBonusPoints / games,
    categories: names.map((category, box) => ({
      category,
      mean: cards.boxPoints[box] / games,
      zeroRate: cleaned((games - cards.boxHits[box]) / games),
    })),
  };
}

/** The mean points of each box and bonus, and how often a bonus is earned. */
export function pointsByBox(figures: CardFigures, rules: Rules): { name: string; points: number; rate?: number }[] {
  const { categories, upperBonusRate, yahtzeeBonusMean, yahtzeeBonusRate } = figures;
  return [
    ...rules.boxes.map((name, box) => ({ name, points: categories[box].mean })),
    ...(hasUpperBonus(rules)
      ? [{ name: "upper bonus", points: upperBonusRate * rules.upperBonus, rate: upperBonusRate }]
      : []),
    ...(rules.yahtzeeBonus > 0 ? [{ name: "Yahtzee bonus", points: yahtzeeBonusMean, rate: yahtzeeBonusRate }] : []),
  ];
}

/** The figures of a whole distribution, as they are when nothing was sampled. */
export function exactFigures(job: Lineup, scores: Histogram, cards: CardTally, usedSolver: boolean | null): Figures {
  const bins = binsOf(scores);
  const { mean, variance } = spreadOf(bins);
  const [p5, p25, median, p75, p95] = [0.05, 0.25, 0.5, 0.75, 0.95].map((share) => quantile(bins, share));
  return {
    mean,
    sd: Math.sqrt(variance),
    ci95: null,
    min: bins[0].value,
    p5,
    p25,
    median,
    p75,
    p95,
    max: bins[bins.length - 1].value,
    gamesPerSecond: null,
    secondsPerDecision: null,
    usedSolver,
    ...cardFigures(job, cards),
    distribution: bins.map(({ value, share, cumulative }) => ({
      score: value,
      games: null,
      probability: share,
      cumulative,
    })),
  };
}

/** `independent` is how many games had dice of their own. In a round robin, each pair meets the same ones, as does each place at a table. */
function sampledFigures(job: Job, side: SideTally, independent: number): Figures {
  const { scores, cards, seconds, decisions } = side;
  const figures = exactFigures(job, scores, cards, solverUseOf(job.agents[side.agent], side));
  const { games } = cards;
  const sd = games > 1 ? (figures.sd as number) * Math.sqrt(games / (games - 1)) : null;
  return {
    ...figures,
    sd,
    ci95: interval95({ mean: figures.mean, error: (sd ?? 0) / Math.sqrt(independent), freedom: independent - 1 }),
    gamesPerSecond: games / seconds,
    secondsPerDecision: seconds / decisions,
    distribution: figures.distribution.map((row) => ({ ...row, games: scores[row.score] })),
  };
}

export function identity({ agents }: Lineup, agent: number): AgentResult {
  const { name, source, files, imports, data } = agents[agent];
  return { name, source, files, ...(imports && { imports, data }) };
}

/** What happened to an agent on the way, and the warnings that it gets for that and for its conduct. */
function historyOf(
  job: Job,
  tally: Tally,
  agent: number,
): Pick<AgentResult, "earlierFailures" | "unchecked" | "warnings"> {
  const spec = job.agents[agent];
  const earlierFailures = tally.retried?.[agent];
  const unchecked = tally.unchecked?.find((each) => each.agent === agent && each.deals < tally.deals)?.why;
  const seen = tally.sides.flat().filter((side) => side.agent === agent);
  return {
    ...(earlierFailures && { earlierFailures }),
    ...(unchecked && { unchecked }),
    ...warningsField([
      ...resumeWarnings(spec, earlierFailures, unchecked),
      ...conductWarnings(spec, seen, tally.sides[0].length),
    ]),
  };
}

/** The part of the record that a bench and a match share. `sides` has each agent's games. */
export function runRecord(job: Job, tally: Tally, sides: SideTally[], seconds: number): RunRecord {
  const games = tally.deals * gamesPerDeal(job);
  const agents = sides.map((side, agent): AgentResult => {
    const fault = tally.faults[agent];
    const known = { ...identity(job, agent), ...historyOf(job, tally, agent) };
    if (fault) return { ...known, failure: failureOf(job, agent, fault) };
    if (job.forgive && hasBot(job, [agent])) known.forgiven = forgivenOf(side.decisions, side);
    const { promptVersion } = job.agents[agent];
    return {
      ...known,
      ...(promptVersion && { tokens: side.tokens ?? null, promptVersion }),
      ...(side.excerpts && { answers: side.excerpts }),
      ...(games > 0 ? sampledFigures(job, side, job.seats ? tally.deals * job.seats : games) : NO_GAMES),
    };
  });
  const { rules, seed } = job;

  return {
    version: 1,
    release: RELEASE,
    command: runCommand(job),
    rules,
    seed,
    games,
    complete: games === job.games,
    seconds,
    agents,
    ...warningsField(agents.flatMap(({ warnings = [] }) => warnings)),
  };
}
