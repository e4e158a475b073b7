/** `bench` and `match` at the command line: options in, progress, and the result out. */
import type { Job } from "../job/job.js";
import { count, plural } from "../report/format.js";
import { openRun, type Run, type RunRequest, STARTING_AGAIN } from "../runner/run.js";
import { type Args, countOf, folderOptions, numberOf, textOf, textsOf } from "./options.js";
import { gamesReading, Progress, type Reading } from "./progress.js";
import { rulesOf } from "./rules-option.js";
import { interruption, note } from "./terminal.js";

async function requestOf(args: Args): Promise<RunRequest> {
  return {
    ...(await rulesOf(args)),
    ...folderOptions(args),
    agents: textsOf(args, "agent"),
    games: countOf(args, "games"),
    seed: textOf(args, "seed"),
    threads: countOf(args, "threads"),
    resume: Boolean(args.resume),
    untilDecided: Boolean(args["until-decided"]),
    margin: numberOf(args, "margin"),
    target: countOf(args, "target"),
    review: Boolean(args.review),
    perGame: Boolean(args["per-game"]),
    perAgent: Boolean(args["per-agent"]),
    moveTimeout: numberOf(args, "move-timeout"),
    timeLimit: numberOf(args, "time-limit"),
    batchSize: countOf(args, "batch-size"),
  };
}

function readings(run: Run): () => Reading {
  let playingSince = performance.now();
  return () => {
    const { solving, played, job } = run;
    const games = Math.min(job.games, Math.max(run.games, Math.floor(run.gamesBefore + played)));
    if (solving !== undefined && played === 0) playingSince = performance.now();
    if (solving !== undefined) return { label: "Solving", done: solving };
    const reading = gamesReading(games, job.games, played - run.restored, (performance.now() - playingSince) / 1000);
    return job.margin === undefined
      ? reading
      : { ...reading, detail: reading.detail?.replace(/left$/, "left at most") };
  };
}

async function playAndShow(run: Run, progress: Progress, signal: AbortSignal, json: boolean): Promise<void> {
  if (run.outdated) note(STARTING_AGAIN);
  await progress.start(readings(run));
  // The text of the result loads while the threads start.
  const [outcome, { announce }] = await Promise.all([
    run.finish().finally(() => progress.stop()),
    import("./results.js"),
  ]);
  announce(outcome, json);
  if (signal.aborted && !outcome.result.complete) {
    const entries = run.job.kind === "match" ? "pair" : "agent";
    const ahead = run.ahead.size > 0 ? ` The further games of ${plural(run.ahead.size, entries)} are saved.` : "";
    note(
      `\nStopped after ${count(run.games)} of ${count(run.job.games)} games.${ahead} To go on:\n  ${run.resumeCommand}`,
    );
  }
}

export async function runGames(kind: Job["kind"], args: Args): Promise<void> {
  const [request, url, signal] = [await requestOf(args), textOf(args, "redis"), interruption()];
  const progress = new Progress();
  if (url !== undefined && request.threads !== undefined) note("With --redis, the workers choose their own --threads.");
  const redis = url === undefined ? undefined : await import("../runner/redis/dispatcher.js");
  const backend = await redis?.redisBackend(url as string, (news) => progress.say(news));
  try {
    await playAndShow(await openRun(kind, { ...request, signal, backend }), progress, signal, Boolean(args.json));
  } finally {
    backend?.disconnect();
  }
}
