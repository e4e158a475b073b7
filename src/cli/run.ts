/** `bench` and `match` at the command line: options in, progress, and the result out. */

import type { Job } from "../job/job.js";
import { SETTINGS, type SettingName, settingsOf } from "../job/settings.js";
import { plural } from "../report/format.js";
import { openRun, type Run, STARTING_AGAIN } from "../runner/run.js";
import type { Values } from "./command.js";
import { flag, grouped, needed, text, texts, whole } from "./command.js";
import { AGENT_FORMS, FORMATS, OUTPUT, RULES, rulesOf, SEED, settingOptions, THREADS } from "./options.js";
import { gamesReading, ProgressBar, type Reading } from "./progress.js";
import type { Format } from "./results.js";
import { interruption, note } from "./terminal.js";

function settingsUnder(group: string, kind: Job["kind"]): ReturnType<typeof settingOptions<SettingName>> {
  const names = settingsOf(kind).filter((name) => SETTINGS[name].group === group);
  return grouped(group, settingOptions(names, kind));
}

export const runOptions = (kind: Job["kind"]) => ({
  ...grouped("What to play", {
    agents: needed(texts(`The agents. Each is ${AGENT_FORMS}`)),
    games: whole(`Games for each ${kind === "match" ? "pair, or for the table" : "agent"}`, "100,000"),
    ...SEED,
    ...RULES,
  }),
  ...settingsUnder("What to play", kind),
  ...settingsUnder("When to stop", kind),
  ...grouped("Results", {
    ...OUTPUT,
    resume: flag("Go on with the run in --out, or extend it to more --games"),
    ...FORMATS,
  }),
  ...settingsUnder("Limits", kind),
  ...grouped("Limits", { ...THREADS, redis: text("Play on the workers of this Redis URL") }),
  ...settingsUnder("What to find out", kind),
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
    return !job.untilDecided ? reading : { ...reading, detail: reading.detail?.replace(/left$/, "left at most") };
  };
}

async function playAndShow(run: Run, progress: ProgressBar, format: Format): Promise<void> {
  if (run.beginning.restarting) note(STARTING_AGAIN);
  await progress.start(readings(run));
  // The text of the result loads while the threads start.
  const [outcome, { announce }] = await Promise.all([
    run.finish().finally(() => progress.stop()),
    import("./results.js"),
  ]);
  announce(outcome, format);
  // The report says how to go on, but whoever pressed Ctrl-C does not see it if stdout goes elsewhere.
  if (outcome.result.stopped && (format.json || !process.stdout.isTTY)) note(`\nTo go on:\n  ${run.resumeCommand}`);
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
    await playAndShow(await openRun(kind, { ...request, signal, backend }), progress, args);
  } finally {
    backend?.disconnect();
  }
}
