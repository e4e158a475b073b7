/** How a job's entries share the machine. One schedule serves every job, and these numbers are all that differ. */

import { MOST_BOXES } from "../engine/rules.js";
import type { Job, Lineup } from "../job/job.js";
import { entriesOf, gamesPerDeal, hasBot } from "../job/job.js";

/** The most entries with users' bots that are kept loaded at once. */
export const MOST_LOADED = 4;
/** Chunks held for each task in hand. This bounds memory while one slow task holds up those after it. */
const CHUNKS_A_TASK = 4;
/** What the results of one chunk may take up until its last entry has played. */
const CHUNK_BYTES = 2 ** 28;

/** For each card. */
const MOVE_ROW_BYTES = 7000;

export interface TurnTaking {
  /** How many entries play at once. Any others wait until one has finished the chunk and is unloaded. */
  atOnce: number;
  openChunks: number;
  /** The length of a chunk. Without it, a chunk is as long as one task. */
  chunkDeals?: number;
}

/** Whether a job has too many entries with users' bots to keep them all loaded. */
export const playsInTurn = (job: Lineup & Pick<Job, "kind" | "seats">): boolean =>
  entriesOf(job).filter((entry) => hasBot(job, entry)).length > MOST_LOADED;

/** Entries that play in turn get a chunk as long as memory allows, so that each is loaded once and plays as it would alone. */
export function turnTakingFor(job: Job, capacity: number): TurnTaking {
  const entries = entriesOf(job).length;
  if (!playsInTurn(job)) return { atOnce: entries, openChunks: CHUNKS_A_TASK * capacity };
  const seats = gamesPerDeal(job);
  const bytesPerDeal =
    seats ** 2 * (2 + (job.review ? 4 : 0) + (job.perGame ? MOST_BOXES + 5 : 0) + (job.perMove ? MOVE_ROW_BYTES : 0));
  return {
    atOnce: Math.min(MOST_LOADED, capacity),
    openChunks: 1,
    chunkDeals: Math.ceil(CHUNK_BYTES / bytesPerDeal / entries),
  };
}
