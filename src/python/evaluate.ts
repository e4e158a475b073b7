/** A `bench` of a Python policy. Its batches have one size whatever the timing, so a seeded policy repeats itself. */

import { reviewGames } from "../analysis/leaks/counter.js";
import type { Side } from "../analysis/played.js";
import type { Result } from "../analysis/record.js";
import { resultOf } from "../analysis/result.js";
import type { Tally } from "../analysis/tally.js";
import { addChunk, emptyTally } from "../analysis/tally.js";
import { functionSpec } from "../bots/spec.js";
import { tallyCards } from "../engine/card-tally.js";
import type { Job } from "../job/job.js";
import type { JobExtras, JobOptions } from "../runner/options.js";
import { makeJob } from "../runner/options.js";
import { perfectPlay } from "../solver/perfect-play.js";
import type { Solver } from "../solver/solver.js";
import type { FolderOptions } from "../store/folder.js";
import { folderFor } from "../store/folder.js";
import { GamesFile } from "../store/games-file.js";
import { GAMES } from "../store/run-files.js";
import type { Pipe } from "./pipe.js";
import type { PlayedBatch } from "./policy-games.js";
import { PolicyGames } from "./policy-games.js";

export interface EvaluateOptions extends Omit<JobOptions, "agents">, JobExtras, FolderOptions {
  name: string;
}

function sideOf(solver: Solver, { cards, log, decisions }: PlayedBatch, first: number, seconds: number): Side {
  return {
    ...{ decisions, seconds, usedSolver: false, finalCards: cards },
    scores: cards.totals,
    cards: tallyCards(solver.tables, cards),
    review: log && reviewGames(solver.solution(), log, first, cards),
  };
}

async function playAll(pipe: Pipe, solver: Solver, job: Job, file: GamesFile | undefined): Promise<Tally> {
  const [tally, games] = [emptyTally(job), new PolicyGames(pipe, job)];
  await file?.start(tally);
  for (let first = 1; first <= job.games; first += job.batchSize) {
    const [count, began] = [Math.min(job.batchSize, job.games + 1 - first), performance.now()];
    const played = games.play(first, count);
    if (played.fault) return { ...tally, deals: 0, faults: [played.fault] };
    const seconds = (performance.now() - began) / 1000;
    const chunk = { first, count, results: [{ sides: [sideOf(solver, played, first, seconds)], seconds }] };
    addChunk(job, tally, chunk);
    await file?.add(chunk);
  }
  await file?.finish(tally);
  return tally;
}

export async function evaluatePolicy(pipe: Pipe, solver: Solver, options: EvaluateOptions): Promise<Result> {
  const began = performance.now();
  const job = await makeJob("bench", { ...options, agents: [], specs: [functionSpec(options.name, "policy")] });
  const folder = await folderFor(options, job);
  try {
    const file = folder && job.perGame ? new GamesFile(folder, job) : undefined;
    const tally = await playAll(pipe, solver, job, file);
    const perfect = job.review ? await perfectPlay(solver, async () => {}) : undefined;
    const result = resultOf(job, tally, (performance.now() - began) / 1000, perfect);
    await folder?.save(result, file && tally.deals > 0 ? [GAMES] : []);
    return result;
  } finally {
    folder?.close();
  }
}
