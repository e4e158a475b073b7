import { range } from "../common/numbers.js";
import { addCardTally, emptyCardTally } from "../engine/card-tally.js";
import { tablesFor } from "../engine/rule-tables.js";
import type { FailureCounts, FailureKind, PairFault } from "../job/fault.js";
import { entriesOf, gamesPerDeal, hasBot, isTable, type Job, pairsOf } from "../job/job.js";
import { countValues, type Histogram } from "../stats/histogram.js";
import { emptyMoments, type Moments, observe } from "../stats/moments.js";
import { MANY } from "../stats/rare-events.js";
import { addConduct } from "./conduct.js";
import { addLeakTally, emptyLeakTally, type LeakTally } from "./leaks/tally.js";
import { addSlips, type Conduct, type Side, type Slips, type TaskResult } from "./played.js";
import { dealsOf, UNITS_PER_GAME } from "./wins/counter.js";
import { addTable, emptyTableMoments } from "./wins/table-tally.js";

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

/** Games by seat, then by the first agent's half-points: lost, tied, won. */
export type SeatRecords = [number[], number[]];

export interface Tally {
  deals: number;
  /** By entry, then by place in the entry. */
  sides: SideTally[][];
  /**
   * A bench has one: every agent's score, then with a review every agent's luck.
   * A table has those of `wins/table-tally.ts`. Another match has one for each pair: the first agent's half-points and margin over both games of a deal, then with a review its luck. */
  moments: Moments[];
  records: SeatRecords[];
  /** In a round robin: each agent's half-points over all its games of a deal. With a review, see `unitsPerHalfPoint`. */
  standings?: Moments;
  /** With a target: for each agent, 1 in a game that reached it. */
  reached?: Moments;
  /** In a bench, for each of `pairsOf` its agents: the games in which their scores differed, up to `MANY`. */
  differing: number[];
  /** By agent. */
  faults: (PairFault | null)[];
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

function momentsFor(job: Job): Moments[] {
  if (isTable(job)) return emptyTableMoments(job);
  if (job.kind === "match") return entriesOf(job).map(() => emptyMoments(job.review ? 3 : 2));
  return [emptyMoments(job.agents.length * (job.review ? 2 : 1))];
}

export function emptyTally(job: Job): Tally {
  const entries = entriesOf(job);
  const pairs = job.kind === "match" && !job.seats ? entries : [];
  return {
    deals: 0,
    sides: entries.map((agents) => agents.map((agent) => emptySide(job, agent))),
    moments: momentsFor(job),
    records: pairs.map(() => [
      [0, 0, 0],
      [0, 0, 0],
    ]),
    ...(pairs.length > 1 && { standings: emptyMoments(job.agents.length) }),
    ...(job.target !== undefined && { reached: emptyMoments(entries.length) }),
    differing: job.kind === "bench" ? pairsOf(entries.length).map(() => 0) : [],
    faults: job.agents.map(() => null),
  };
}

/** Whether any entry has no failed agent. */
export const isAlive = ({ sides }: Tally, faults: Tally["faults"]): boolean =>
  sides.some((entry) => entry.every(({ agent }) => !faults[agent]));

/** The faults as they will stand after this chunk. For each agent, the one in its lowest game counts. */
export function faultsAfter(tally: Tally, { results }: Chunk): Tally["faults"] {
  const faults = [...tally.faults];
  for (const [entry, result] of results.entries()) {
    if (!result || !("fault" in result) || tally.faults[result.agent]) continue;
    const agents = tally.sides[entry].map(({ agent }) => agent);
    const isPair = tally.records.length > 0;
    const others = isPair
      ? { opponent: agents.find((agent) => agent !== result.agent) }
      : agents.length > 1 && { entry: agents };
    const known = faults[result.agent];
    if (!known || (result.fault.game ?? 0) < (known.game ?? 0)) faults[result.agent] = { ...result.fault, ...others };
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

/** What one half-point counts in `standings`. With a review the luck is taken out of them, in its finer units. */
export const unitsPerHalfPoint = ({ review }: Pick<Job, "review">): number => (review ? UNITS_PER_GAME / 2 : 1);

/** Returns what the first agent adds to its standing, by deal. */
function addPair(job: Job, moments: Moments, records: SeatRecords, count: number, [a, b]: Side[]): Int32Array {
  for (const [seat, record] of records.entries()) {
    for (let deal = 0; deal < count; deal++)
      record[Math.sign(a.scores[seat * count + deal] - b.scores[(1 - seat) * count + deal]) + 1]++;
  }
  const { halfPoints, margins, luck } = dealsOf([a, b]);
  observe(moments, count, luck ? [halfPoints, margins, luck] : [halfPoints, margins]);
  return luck ? halfPoints.map((points, deal) => points * unitsPerHalfPoint(job) - luck[deal]) : halfPoints;
}

function countDiffering({ differing }: Tally, scores: (ArrayLike<number> | undefined)[]): void {
  if (differing.every((games) => games === MANY)) return;
  for (const [pair, [a, b]] of pairsOf(scores.length).entries()) {
    const first = scores[a] ?? [];
    const second = scores[b] ?? [];
    const games = Math.min(first.length, second.length);
    for (let game = 0; game < games && differing[pair] < MANY; game++)
      if (first[game] !== second[game]) differing[pair]++;
  }
}

export const sidesIn = ({ results }: Chunk, entry: number): Side[] | undefined => {
  const result = results[entry];
  return result && "sides" in result ? result.sides : undefined;
};

function atLeast(scores: ArrayLike<number>, target: number): Uint8Array {
  const reached = new Uint8Array(scores.length);
  for (let game = 0; game < scores.length; game++) reached[game] = Number(scores[game] >= target);
  return reached;
}

function addGames({ review, target }: Job, tally: Tally, count: number, played: (Side | undefined)[]): void {
  const scores = played.map((side) => side?.scores);
  countDiffering(tally, scores);
  observe(tally.moments[0], count, [...scores, ...(review ? played.map((side) => side?.review?.luck) : [])]);
  if (tally.reached)
    observe(
      tally.reached,
      count,
      scores.map((each) => each && atLeast(each, target as number)),
    );
}

/** Counts the failures that had ended a run, now that it goes on. */
export function retry(tally: Tally): void {
  for (const { agent, kind } of tally.stoppedBy ?? []) {
    const counts = tally.retried?.[agent] ?? {};
    tally.retried = { ...tally.retried, [agent]: { ...counts, [kind]: (counts[kind] ?? 0) + 1 } };
  }
  tally.stoppedBy = undefined;
}

export function addChunk(job: Job, tally: Tally, chunk: Chunk): void {
  const played = tally.sides.map((_, entry) => sidesIn(chunk, entry));
  const standings = tally.standings && job.agents.map(() => new Int32Array(chunk.count));
  for (const [entry, sides] of played.entries()) {
    for (const [place, side] of sides?.entries() ?? []) addSide(tally.sides[entry][place], side);
    if (
      sides &&
      hasBot(
        job,
        tally.sides[entry].map(({ agent }) => agent),
      )
    )
      addOpening(job, tally, entry, sides);
    if (sides && isTable(job)) addTable(job, tally.moments, chunk.first, chunk.count, sides);
    if (!sides || job.kind !== "match" || job.seats) continue;
    const halfPoints = addPair(job, tally.moments[entry], tally.records[entry], chunk.count, sides);
    const [a, b] = tally.sides[entry].map(({ agent }) => standings?.[agent]);
    for (let deal = 0; a && b && deal < chunk.count; deal++) {
      a[deal] += halfPoints[deal];
      b[deal] += 4 * unitsPerHalfPoint(job) - halfPoints[deal];
    }
  }
  if (tally.standings && standings) observe(tally.standings, chunk.count, standings);
  if (job.kind === "bench")
    addGames(
      job,
      tally,
      chunk.count,
      played.map((sides) => sides?.[0]),
    );
  tally.deals += chunk.count;
}
