/** Opens a stored run, and finds the point from which it goes on. */

import { existsSync } from "node:fs";
import { join } from "node:path";
import type { TaskResult } from "../analysis/played.js";
import { emptyTally, type Tally } from "../analysis/tally.js";
import { badInput } from "../common/errors.js";
import type { Deals, Job } from "../job/job.js";
import { type Checkpoint, checkResumable, difference, keepHistory, readCheckpoint } from "../store/checkpoint.js";
import { Folder, type FolderOptions, recoverFolder } from "../store/folder.js";
import type { Beginning } from "../store/recorder.js";
import { CHECKPOINT, FORCE, NEXT, OUT, RESUME } from "../store/run-files.js";
import { type JobExtras, type JobOptions, makeJob } from "./options.js";

type Request = JobOptions & JobExtras & FolderOptions;

function jobAfter({ job: stored }: Checkpoint, kind: Job["kind"], request: Request): Job {
  const { games = stored.games, seed = stored.seed } = request;
  return keepHistory(stored, makeJob(kind, { ...request, games, seed }));
}

/** Beside a result may lie an unfinished run that was to replace it. That one is meant, unless only the other fits. */
async function prefixMeant(out: string, kind: Job["kind"], request: Request): Promise<"" | typeof NEXT> {
  const fits = (prefix: string): Promise<boolean> =>
    readCheckpoint(join(out, prefix + CHECKPOINT)).then(
      (stored) => !difference(stored.job, jobAfter(stored, kind, request)),
      () => false,
    );
  return existsSync(join(out, NEXT + CHECKPOINT)) && ((await fits(NEXT)) || !(await fits(""))) ? NEXT : "";
}

/** The run is read again under the folder's lock, so that it cannot move on between the reading and the resuming. */
export async function storedRun(
  kind: Job["kind"],
  request: Request,
): Promise<{ job: Job; tally: Tally; folder: Folder; beginning: Beginning }> {
  const { out, force, perAgent } = request;
  if (force) throw badInput`${RESUME} goes on with a run and ${FORCE} replaces it. Give one of them.`;
  if (out === undefined) throw badInput`${RESUME} needs ${OUT}, with the folder of the run.`;
  await recoverFolder(out);
  const from = await prefixMeant(out, kind, request);
  const path = join(out, from + CHECKPOINT);
  const folder = await Folder.open(out, { ...(await readCheckpoint(path)).job, perAgent }, true);
  try {
    const stored = await readCheckpoint(path);
    const job = jobAfter(stored, kind, request);
    checkResumable(stored, job);
    // A target that is new needs sums of its own, from the first game on.
    if (stored.outdated || stored.job.target !== job.target)
      return { job, tally: emptyTally(job), folder, beginning: { restarting: true } };
    return { job, tally: stored.tally, folder, beginning: { from, stored: stored.job } };
  } catch (error) {
    folder.close();
    throw error;
  }
}

/**
 * Plays again the task in which each agent failed while the others played on. If one now passes, all go back to where
 * they stood before the first failure, since they are compared game by game. Otherwise nothing need be played twice.
 */
export async function afterRetries(
  job: Job,
  before: Job,
  tally: Tally,
  play: (agents: number[], deals: Deals) => Promise<TaskResult>,
): Promise<Tally> {
  const { faults, beforeFailure = emptyTally(job), retried, unchecked, stoppedBy = [] } = tally;
  for (const [agent, fault] of faults.entries()) {
    if (!fault || (fault.kind === "time-limit" && job.timeLimit === before.timeLimit)) continue;
    const { entry = [agent], deals = { first: fault.game ?? 1, count: 1 } } = fault;
    const result = await play(entry, deals);
    if ("sides" in result || !faults[result.agent]) {
      const failures = faults.flatMap((each, failed) => (each ? { agent: failed, kind: each.kind } : []));
      return { ...beforeFailure, retried, unchecked, stoppedBy: [...stoppedBy, ...failures] };
    }
    if (result.agent === agent) faults[agent] = { ...result.fault, entry, deals };
  }
  return tally;
}
