import { range } from "../common/numbers.js";
import { addCardTally, emptyCardTally } from "../engine/card-tally.js";
import { tablesFor } from "../engine/rule-tables.js";
import type { EntryFault, FailureCounts, FailureKind } from "../job/fault.js";
import { entriesOf, gamesPerDeal, hasBot, type Job } from "../job/job.js";
import { countValues, type Histogram } from "../stats/histogram.js";
import { addConduct } from "./conduct.js";
import { addLeakTally, emptyLeakTally, type LeakTally } from "./leaks/tally.js";
import { addSlips, type Conduct, type Side, type Slips, type TaskResult } from "./played.js";
import { addScores, emptyScoreTally, type ScoreTally } from "./score-tally.js";
import { addWins, emptyWinTally, type WinTally } from "./wins/table-tally.js";

/** One range of deals, with each entry's result; an entry that sat it out has none. */
export interface Chunk {
  first: number;
  count: number;
  results: (TaskResult | undefined)[];
}

export interface SideTally extends Totals {
  agent: number;
  scores: Histogram;
  leaks: LeakTally;
  /** In an entry with a user's bot: its scores in the first deals, from each seat. A resume plays those again. */
  opening?: number[][];
}

export interface Tally {
  deals: number;
  /** By entry, then by place in the entry. */
  sides: SideTally[][];
  /** A bench fills the first of these, and a match the second. */
  scores: ScoreTally;
  wins: WinTally;
  /** By agent. */
  faults: (EntryFault | null)[];
  /** As it stood before the first of those. A resume in which a failed agent passes goes on from there. */
  beforeFailure?: Tally;
  /** By agent: the failures that ended the run, and that a resume has tried again. */
  retried?: Record<number, FailureCounts>;
  /** The failures that ended the run at this point, if any did. */
  stoppedBy?: { agent: number; kind: FailureKind }[];
  /** The bots that a resume took on trust, with the deals played before it. */
  unchecked?: { agent: number; deals: number; why: string }[];
}

export function emptySide({ rules }: Job, agent: number): SideTally {
  const cards = emptyCardTally(tablesFor(rules));
  return { agent, scores: [], cards, leaks: emptyLeakTally(), decisions: 0, seconds: 0, usedSolver: false };
}

export function emptyTally(job: Job): Tally {
  const entries = entriesOf(job);
  const isMatch = job.kind === "match";
  return {
    deals: 0,
    sides: entries.map((agents) => agents.map((agent) => emptySide(job, agent))),
    scores: emptyScoreTally(job, isMatch ? 0 : entries.length),
    wins: emptyWinTally(isMatch ? entries : [], job.review),
    faults: job.agents.map(() => null),
  };
}

/** Whether any entry has no failed agent. */
export const isAlive = ({ sides }: Tally, faults: Tally["faults"]): boolean =>
  sides.some((entry) => entry.every(({ agent }) => !faults[agent]));

/** A failed agent's games count for nobody. */
export const countedEntries = ({ sides, deals, faults }: Tally): number[] =>
  [...sides.keys()].filter((entry) => deals > 0 && sides[entry].every(({ agent }) => !faults[agent]));

/** The faults as they will stand after this chunk. For each agent, the one in its lowest game counts. */
export function faultsAfter(tally: Tally, { results }: Chunk): Tally["faults"] {
  const faults = [...tally.faults];
  for (const result of results) {
    if (!result || !("fault" in result) || tally.faults[result.agent]) continue;
    const known = faults[result.agent];
    if (!known || (result.fault.game ?? 0) < (known.game ?? 0)) faults[result.agent] = result.fault;
  }
  return faults;
}

type Totals = Conduct & Slips & Pick<Side, "cards" | "decisions" | "seconds">;

export function addTotals(total: Totals, more: Totals): void {
  addConduct(total, more);
  addSlips(total, more);
  addCardTally(total.cards, more.cards);
  total.decisions += more.decisions;
  total.seconds += more.seconds;
}

function addSide(total: SideTally, side: Side): void {
  addTotals(total, side);
  countValues(total.scores, side.scores);
  if (side.review) addLeakTally(total.leaks, side.review.leaks);
}

/** An entry keeps up to the first of these, and the entries of a large run share the second. */
const OPENING_DEALS = { most: 200, inAll: 4000, fewest: 10 };

/** The scores of a side, deal by deal, as a list of those from each seat. */
export const scoresByDeal = ({ scores }: Side, seats: number, most = scores.length / seats): number[][] =>
  range(Math.min(most, scores.length / seats)).map((deal) =>
    range(seats).map((seat) => scores[(seat * scores.length) / seats + deal]),
  );

function addOpening(job: Job, { deals, sides }: Tally, entry: number, played: Side[]): void {
  const { most, inAll, fewest } = OPENING_DEALS;
  const room = Math.max(fewest, Math.min(most, Math.floor(inAll / sides.length))) - deals;
  for (const [place, side] of sides[entry].entries()) {
    // A checkpoint of an older release has no opening to add to.
    const opening = side.opening ?? [];
    if (room > 0 && opening.length === deals)
      side.opening = [...opening, ...scoresByDeal(played[place], gamesPerDeal(job), room)];
  }
}

export const sidesIn = ({ results }: Chunk, entry: number): Side[] | undefined => {
  const result = results[entry];
  return result && "sides" in result ? result.sides : undefined;
};

/** Counts the failures that had ended a run, now that it goes on. */
export function retry(tally: Tally): void {
  for (const { agent, kind } of tally.stoppedBy ?? []) {
    const counts = tally.retried?.[agent] ?? {};
    tally.retried = { ...tally.retried, [agent]: { ...counts, [kind]: (counts[kind] ?? 0) + 1 } };
  }
  tally.stoppedBy = undefined;
}

export function addChunk(job: Job, tally: Tally, chunk: Chunk): void {
  const entries = entriesOf(job);
  const played = entries.map((_, entry) => sidesIn(chunk, entry));
  for (const [entry, sides] of played.entries()) {
    for (const [place, side] of sides?.entries() ?? []) addSide(tally.sides[entry][place], side);
    if (sides && hasBot(job, entries[entry])) addOpening(job, tally, entry, sides);
  }
  const firsts = played.map((sides) => sides?.[0]);
  if (job.kind === "match") addWins(tally.wins, entries, chunk, played);
  else addScores(job, tally.scores, chunk.count, firsts);
  tally.deals += chunk.count;
}
