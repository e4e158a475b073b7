/** Brings the games that an earlier release saved, in a checkpoint or beside it, up to date. */

import { statSync } from "node:fs";
import { moveMadeFor } from "../agents/random.js";
import type { Answer, SeatAnswers } from "../analysis/answers.js";
import { BOX_CHOICES, type Cost, charge, HOLDS, type LeakTally } from "../analysis/leaks/tally.js";
import type { Side, Slips } from "../analysis/played.js";
import type { ScoreTally } from "../analysis/score-tally.js";
import { emptyTally, type Tally } from "../analysis/tally.js";
import { PARTS_OF_A_WIN } from "../analysis/wins/table-games.js";
import { agentsAt, type TableTally } from "../analysis/wins/table-tally.js";
import { range } from "../common/numbers.js";
import { Dealer } from "../engine/deal.js";
import { DealtGame } from "../engine/game.js";
import { tablesFor } from "../engine/rule-tables.js";
import { Seating } from "../engine/seating.js";
import type { EntryFault } from "../job/fault.js";
import { type AgentSpec, type BotFile, entriesOf, hasBot, type Job, pairsOf } from "../job/job.js";
import { checkedSettings } from "../job/settings.js";
import type { Moments } from "../stats/moments.js";
import { MANY } from "../stats/rare-events.js";
import type { Checkpoint } from "./checkpoint.js";
import { updatedCards, updatedMove, updateNumbers } from "./older-numbers.js";

/** Versions 1 and 2 numbered each mistake by its shapes. From this number up, the move made was a hold. */
const FIRST_HOLD_PATTERN = 32 * 64;

function updateLeaks(leaks: LeakTally & { byPattern?: Record<number, Cost> }): void {
  leaks.byDecision = {};
  for (const [pattern, cost] of Object.entries(leaks.byPattern ?? {})) {
    charge(leaks.byDecision, Number(pattern) >= FIRST_HOLD_PATTERN ? HOLDS : BOX_CHOICES, ...cost);
  }
  delete leaks.byPattern;
}

/** Versions 1 and 2 let two modules play on in one process, and only noted that one had changed the globals. */
const mayBeBent = (side: object): boolean =>
  Object.entries(side).some(([key, value]) => (key === "patchedGlobals" || key === "patchedBuiltIns") && value);

/** Up to version 3, a pair's mistakes did not say what follows from their seats. */
function updateRaces({ worst }: LeakTally, place: number): void {
  for (const { race } of worst) {
    if (race && race.rotation === undefined)
      Object.assign(race, { rotation: (place + race.seat - 1) % 2, opponentSeat: 3 - race.seat });
  }
}

/** Updates the sides of a pending task, and returns whether they can be used. */
export function updateSides(job: Job, sides: readonly Side[], version: number): boolean {
  for (const side of sides) side.moveRows &&= side.moveRows.map((rows) => withMadeBy(job, rows));
  for (const side of sides) side.finalCards &&= updatedCards(side.finalCards);
  const reviews = sides.flatMap(({ review }) => review ?? []);
  const lucks = reviews.map(({ luck }) => Array.from(luck));
  for (const [place, review] of reviews.entries()) {
    if (version < 3) updateLeaks(review.leaks);
    updateRaces(review.leaks, place);
    updateNumbers(tablesFor(job.rules), review.leaks);
    // In a pair, each side's luck was only that of its own rolls.
    if (job.kind === "match" && !job.seats)
      review.luck = lucks[place].map((own, at, { length }) => own - lucks[1 - place][(at + length / 2) % length]);
  }
  return !sides.some(mayBeBent);
}

/** Up to version 3, `moments` served every kind of run, and a pair had its games by seat: lost, tied and won. */
interface OlderTally extends Omit<Tally, "scores" | "wins">, Partial<Omit<ScoreTally, "moments">> {
  moments: Moments[];
  records: number[][][];
  standings?: Moments;
}

/** The moments of new series, each a multiple of an old one plus a constant. */
function mapped({ count, sums, products }: Moments, series: [old: number, times: bigint, plus: bigint][]): Moments {
  const all = BigInt(count);
  return {
    count,
    sums: series.map(([a, times, plus]) => times * sums[a] + plus * all),
    products: series.map(([a, s, p], row) =>
      series
        .slice(0, row + 1)
        .map(
          ([b, t, q]) =>
            s * t * products[Math.max(a, b)][Math.min(a, b)] + s * q * sums[a] + t * p * sums[b] + p * q * all,
        ),
    ),
  };
}

/** A pair's series were its first agent's half-points, lead and luck. Its luck by seat is lost, which no pair shows. */
function pairAsTable(old: Moments, records: number[][], review = false): TableTally {
  const half = BigInt(PARTS_OF_A_WIN / 2);
  const inSeat = ([losses, ties, wins]: number[]): Moments => {
    const won = { sums: [half * BigInt(2 * wins + ties)], products: [[half ** 2n * BigInt(4 * wins + ties)]] };
    const noLuck: [number, bigint, bigint][] = review ? [[0, 0n, 0n]] : [];
    return mapped({ count: losses + ties + wins, ...won }, [[0, 1n, 0n], ...noLuck]);
  };
  const luck = (review ? [1n, -1n] : []).map((sign): [number, bigint, bigint] => [2, sign, 0n]);
  return {
    totals: mapped(old, [[0, half, 0n], [0, -half, 4n * half], ...luck]),
    seats: [records.map(inSeat), records.toReversed().map((record) => inSeat(record.toReversed()))],
    lead: mapped(old, [[1, 1n, 0n]]),
  };
}

function tablesIn(job: Job, { moments, records }: OlderTally): TableTally[] {
  const [entry] = entriesOf(job);
  if (!job.seats) return records.map((record, at) => pairAsTable(moments[at], record, job.review));
  const [totals, ...seats] = moments;
  return [{ totals, seats: agentsAt(entry).map(() => seats.splice(0, entry.length)) }];
}

/** The first shape of version 1 does not count the games in which two agents differed. Its sums tell whether there were any. */
function differingIn({ deals, sides, moments }: OlderTally): number[] {
  const { products } = moments[0];
  const alike = (a: number, b: number): boolean => products[a][a] + products[b][b] === 2n * products[b][a];
  return pairsOf(sides.length).map(([a, b]) => (alike(a, b) ? 0 : Math.min(deals, MANY)));
}

/** Up to version 3, a job had every setting, given or not. */
function updatedJob(old: Job, savedAt: number): Job {
  const { kind, games, rules, rulesSource, seed, agents } = old;
  for (const spec of agents as (AgentSpec & { target?: string })[]) {
    spec.program ??= spec.target as string;
    // Nothing was noted of what a bot wrote, but a file that it did was written before the run's last checkpoint.
    for (const file of spec.data ?? []) file.written = !wasChanged(file, savedAt);
  }
  const settings = checkedSettings({ ...old, untilDecided: old.margin !== undefined });
  return { kind, games, rules, rulesSource, seed, agents, ...settings };
}

/** Whether a file was last written after this time. */
export const wasChanged = ({ path }: BotFile, since: number): boolean =>
  (statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0) > since;

interface SlowGame extends Pick<SeatAnswers, "agents" | "deal"> {
  rotation: number;
  moves: number[];
  /** By place. */
  players: (Slips & { secondsAMove: number })[];
}

const UNKNOWN = { answer: null, why: "An earlier release did not keep this answer." };

/** 0.4.0 kept a slow agent's games whole, with only the number of its bad answers. Its random moves are found again. */
export function answersInSlowGame(job: Job, { agents, deal, rotation, moves, players }: SlowGame): SeatAnswers[] {
  const game = new DealtGame(tablesFor(job.rules), new Dealer(job.seed, job.rules), deal, agents.length);
  const seats = agents.map((_, seat) => {
    const place = new Seating(agents).placeAt(deal, rotation, seat);
    const { badAnswers = 0, randomMoves = 0, secondsAMove: seconds } = players[place];
    const answers = range(badAnswers - randomMoves).map((): Answer => ({ refused: UNKNOWN, seconds: 0 }));
    const conduct = { usedSolver: false, paramsRead: Object.keys(job.agents[agents[place]].params) };
    const line = { agents, deal, place, seat: seat + 1, from: 0, answers, resumable: true, conduct };
    return { line, randomMoves, seconds };
  });
  for (const move of moves.map(updatedMove)) {
    const seat = seats[game.seat - 1];
    const random = move === moveMadeFor(game) && seat.randomMoves-- > 0;
    seat.line.answers.push({ move, seconds: seat.seconds, ...(random && { random, refused: UNKNOWN }) });
    game.apply(move);
  }
  return seats.map(({ line }) => line).filter(({ place }) => hasBot(job, [agents[place]]));
}

/** Rows of moves.csv from before it had `made_by`. Nothing tells which moves of a run that forgave were made at random. */
export const withMadeBy = ({ forgive }: Job, rows: string): string =>
  rows.replaceAll("\n", forgive ? ",\n" : ",agent\n");

/** Version 1 has several shapes. */
export function updatedCheckpoint(stored: Job, old: OlderTally, version: number, savedAt: number): Checkpoint {
  const job = updatedJob(stored, savedAt);
  const { moments, records, standings, reached, differing, ...rest } = old;
  const tally: Tally = { ...emptyTally(job), ...rest };
  if (job.kind === "match") tally.wins = { tables: tablesIn(job, old), standings };
  else tally.scores = { moments: moments[0], reached, differing: differing ?? differingIn(old) };
  for (const entry of tally.sides) for (const [place, { leaks }] of entry.entries()) updateRaces(leaks, place);
  tally.faults = tally.faults.map((fault, agent) => {
    const { opponent = agent, ...known } = (fault ?? {}) as EntryFault & { opponent?: number };
    return fault && { entry: agentsAt([agent, opponent]).sort((a, b) => a - b), ...known };
  });
  const sides = tally.sides.flat();
  if (version < 3) for (const { leaks } of sides) updateLeaks(leaks);
  for (const { leaks } of sides) updateNumbers(tablesFor(job.rules), leaks);
  const lacksCauses = job.review && sides[0].leaks.byMixUp === undefined;
  const lacksStandings = records.length > 1 && standings === undefined;
  return { job, tally, outdated: lacksCauses || lacksStandings || sides.some(mayBeBent) };
}
