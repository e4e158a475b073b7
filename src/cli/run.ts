/** `bench` and `match` at the command line: options in, progress, and the result out. */

import type { Job } from "../job/job.js";
import { plural } from "../report/format.js";
import { openRun, type Run, STARTING_AGAIN } from "../runner/run.js";
import type { Values } from "./command.js";
import { decimal, flag, grouped, needed, text, texts, whole } from "./command.js";
import {
  AGENT_FORMS,
  BATCH_SIZE,
  FORGIVE,
  JSON_FLAG,
  MOVE_TIMEOUT,
  OUTPUT,
  RULES,
  rulesOf,
  SEED,
  THREADS,
} from "./options.js";
import { gamesReading, ProgressBar, type Reading } from "./progress.js";
import { interruption, note } from "./terminal.js";

export const runOptions = (kind: Job["kind"]) => ({
  ...grouped("What to play", {
    agents: needed(texts(`The agents. Each is ${AGENT_FORMS}`)),
    games: whole(`Games for each ${kind === "match" ? "pair, or for the table" : "agent"}`, "100,000"),
    ...SEED,
    ...RULES,
  }),
  ...grouped("When to stop", {
    untilDecided: flag("Stop when every pair has a verdict. --games is then the most to play, 1,000,000 unless given"),
    margin:
      kind === "match"
        ? decimal("Call a pair level when its share is surely this near to 50%, in percentage points", "1")
        : decimal(
            "Call a pair level when it surely differs by less than this many points (percentage points with --target)",
            "0.5",
          ),
  }),
  ...grouped("Results", {
    ...OUTPUT,
    resume: flag("Go on with the run in --out, or extend it to more --games"),
    ...JSON_FLAG,
  }),
  ...grouped("Limits", {
    ...THREADS,
    ...MOVE_TIMEOUT,
    timeLimit: decimal("Seconds that each agent may use in all, over all threads"),
    ...BATCH_SIZE,
    ...FORGIVE,
    redis: text("Play on the workers of this Redis URL"),
  }),
});

function readings(run: Run): () => Reading {
  let playingSince = performance.now();
  return () => {
    const { solving, played, job } = run;
    const games = Math.min(job.games, Math.max(run.games, Math.floor(run.gamesBefore + played)));
    if (solving !== undefined && played === 0) playingSince = performance.now();
    if (solving !== undefined) return { label: "Solving", done: solving };
    if (played === run.restored && run.moves > 0)
      return { label: "Playing", done: games / job.games, detail: `${plural(run.moves, "move")} so far` };
    const reading = gamesReading(games, job.games, played - run.restored, (performance.now() - playingSince) / 1000);
    return job.margin === undefined
      ? reading
      : { ...reading, detail: reading.detail?.replace(/left$/, "left at most") };
  };
}

async function playAndShow(run: Run, progress: ProgressBar, json: boolean): Promise<void> {
  if (run.beginning.restarting) note(STARTING_AGAIN);
  await progress.start(readings(run));
  // The text of the result loads while the threads start.
  const [outcome, { announce }] = await Promise.all([
    run.finish().finally(() => progress.stop()),
    import("./results.js"),
  ]);
  announce(outcome, json);
  // The report says how to go on, but whoever pressed Ctrl-C does not see it if stdout goes elsewhere.
  if (outcome.result.stopped && (json || !process.stdout.isTTY)) note(`\nTo go on:\n  ${run.resumeCommand}`);
}

export async function runGames(kind: Job["kind"], args: Values<ReturnType<typeof runOptions>>): Promise<void> {
  const request = { ...args, ...(await rulesOf(args)), alwaysSave: true };
  const url = args.redis;
  const signal = interruption();
  const progress = new ProgressBar();
  if (url !== undefined && request.threads !== undefined) note("With --redis, the workers choose their own --threads.");
  const redis = url === undefined ? undefined : await import("../runner/redis/dispatcher.js");
  const backend = await redis?.redisBackend(url as string, (news) => progress.say(news));
  try {
    await playAndShow(await openRun(kind, { ...request, signal, backend }), progress, args.json);
  } finally {
    backend?.disconnect();
  }
}
