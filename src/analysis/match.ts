import { entriesOf, type Job } from "../job/job.js";
import { addHistogram } from "../stats/histogram.js";
import { runRecord } from "./figures.js";
import { addRanks } from "./ranks.js";
import type { AgentResult, Comparison, MatchResult, Pair } from "./record.js";
import { bestShare, isScored } from "./record.js";
import { rankMatch } from "./standings.js";
import { addTotals, countedEntries, emptySide, type SideTally, type Tally } from "./tally.js";
import { winReviewOf } from "./wins/losses.js";
import { pairsIn } from "./wins/pairs.js";
import { blocksOfShare, contendersOf, tableComparisons, tableRanking } from "./wins/table-shares.js";

/** The verdicts alone, for a run that may stop when it has them all. */
export const matchVerdicts = (job: Job, tally: Tally): (Comparison | Pair)[] =>
  job.seats ? tableComparisons(job, entriesOf(job)[0], tally.wins.tables[0]) : pairsIn(job, tally).pairs;

function allGames(job: Job, agent: number, sides: SideTally[]): SideTally {
  const total = emptySide(job, agent);
  for (const side of sides.filter((each) => each.agent === agent)) {
    addTotals(total, side);
    addHistogram(total.scores, side.scores);
  }
  return total;
}

function tableResult(
  job: Job,
  { deals, wins }: Tally,
  agents: AgentResult[],
): Pick<MatchResult, "ranking" | "comparisons" | "seatComparisons"> {
  if (deals === 0) return { ranking: [], comparisons: [] };
  const [entry] = entriesOf(job);
  const ranking = tableRanking(job, entry, wins.tables[0]);
  const comparisons = tableComparisons(job, entry, wins.tables[0]);
  addRanks(agents, ({ name }) => bestShare(ranking.filter((row) => row.name === name)[0]).share, comparisons);
  if (agents.length === 1) return { ranking, comparisons: [], seatComparisons: comparisons };
  for (const [agent, share] of contendersOf(job, entry, wins.tables[0]).entries())
    Object.assign(agents[agent], blocksOfShare(job, wins.tables[0].totals, share));
  return { ranking, comparisons };
}

export function matchResult(job: Job, tally: Tally, seconds: number): MatchResult {
  const entries = countedEntries(tally);
  const sides = entries.flatMap((entry) => tally.sides[entry]);
  const record = runRecord(
    job,
    tally,
    job.agents.map((_, agent) => allGames(job, agent, sides)),
    seconds,
  );
  const agents = record.agents as MatchResult["agents"];
  for (const [agent, result] of agents.entries())
    if (job.review && isScored(result)) Object.assign(result, { review: winReviewOf(job, tally, entries, agent) });
  if (job.seats)
    return { kind: "match", ...record, agents, seats: job.seats, pairs: [], ...tableResult(job, tally, agents) };
  const { pairs, shares } = pairsIn(job, tally);
  return { kind: "match", ...record, agents, pairs, ranking: rankMatch(agents, tally, shares, pairs) };
}
