/** Reads the result of a `bench`, a `match` or an `exact` of any release. */

import { existsSync } from "node:fs";
import { readFile, stat } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import * as v from "valibot";
import type { Result } from "../analysis/record.js";
import { errorCode, InputError, inContext } from "../common/errors.js";
import { printable } from "../common/text.js";
import { STORED_RULES, STORED_TEXT } from "../play/saved-form.js";
import { blockSizes } from "../stats/blocks.js";
import { fileReason } from "../store/atomic.js";
import { GAMES, RESULT } from "../store/run-files.js";
import { addBlocksFrom } from "./games-reader.js";
import type { SavedRun } from "./record.js";

const LARGEST_FILE = 2 ** 28;
const NUMBER = v.pipe(v.number(), v.finite());
const INTERVAL = v.nullable(v.tuple([NUMBER, NUMBER]));
/** A leak of 0.3.0 has its habit only in its sentence. */
const LEAK = v.pipe(
  v.object({ habit: v.optional(STORED_TEXT), text: v.optional(STORED_TEXT, ""), pointsPerGame: NUMBER }),
  v.transform(({ habit, text, pointsPerGame }) => ({
    habit: habit ?? / a game by (.*?)(, mostly when|\.$)/.exec(text)?.[1] ?? "",
    pointsPerGame,
  })),
);

const FILES = v.array(v.looseObject({ path: v.string(), sha256: v.string() }));
const BY_BLOCK = v.optional(v.object({ plain: v.array(NUMBER), luckFree: v.optional(v.array(NUMBER)) }));
const AGENT = {
  name: STORED_TEXT,
  source: v.string(),
  files: FILES,
  imports: v.optional(FILES),
  data: v.optional(FILES),
};

const SCORED = v.object({
  ...AGENT,
  mean: NUMBER,
  ci95: INTERVAL,
  sd: v.nullable(NUMBER),
  byBlock: BY_BLOCK,
  distribution: v.array(v.object({ score: NUMBER, probability: NUMBER })),
  forgiven: v.optional(v.object({ moves: NUMBER, badAnswers: NUMBER, randomMoves: NUMBER })),
  upperBonusRate: NUMBER,
  yahtzeeBonusRate: NUMBER,
  yahtzeeBonusMean: NUMBER,
  categories: v.array(v.object({ mean: NUMBER, zeroRate: NUMBER })),
  review: v.optional(
    v.object({
      mean: NUMBER,
      ci95: INTERVAL,
      optimalMean: NUMBER,
      leaks: v.optional(v.array(LEAK), []),
      habits: v.optional(v.array(LEAK)),
    }),
  ),
});
const FAILED = v.object({ ...AGENT, failure: v.object({ kind: STORED_TEXT }) });
const UNPLAYED = v.object({ ...AGENT, mean: v.null() });

const SHARE = { share: NUMBER, ci95: INTERVAL, review: v.optional(v.object({ share: NUMBER, ci95: INTERVAL })) };

/** What a comparison reads of a result. */
const RESULT_FILE = v.object({
  kind: v.picklist(["bench", "exact"]),
  rules: STORED_RULES,
  seed: v.nullable(v.string()),
  target: v.optional(NUMBER),
  games: v.nullable(v.pipe(v.number(), v.integer(), v.minValue(0))),
  complete: v.boolean(),
  agents: v.pipe(v.array(v.union([FAILED, UNPLAYED, SCORED])), v.minLength(1)),
});

const MATCH_FILE = v.object({
  ...RESULT_FILE.entries,
  kind: v.literal("match"),
  agents: v.pipe(v.array(v.union([FAILED, UNPLAYED, v.omit(SCORED, ["review"])])), v.minLength(1)),
  seats: v.optional(NUMBER),
  pairs: v.array(v.object({ a: STORED_TEXT, b: STORED_TEXT, ...SHARE, byBlock: BY_BLOCK })),
  // The first release gave a ranking no intervals.
  ranking: v.array(
    v.object({
      name: STORED_TEXT,
      ...SHARE,
      ci95: v.optional(INTERVAL, null),
      seats: v.optional(v.array(v.object(SHARE))),
    }),
  ),
});

async function contentsOf(path: string): Promise<{ kind?: unknown; version?: unknown } | null> {
  try {
    const stats = await stat(path);
    if (!stats.isFile() || stats.size > LARGEST_FILE) return null;
    return JSON.parse(new TextDecoder().decode(await readFile(path)));
  } catch (error) {
    if (!errorCode(error))
      throw new InputError(`${path} is damaged, or is no result. Restore it, or name a run's folder.`);
    throw new InputError(
      `Cannot read ${path}: ${fileReason(error)}. Name the folder of a finished run, or its ${RESULT}.`,
    );
  }
}

/** Whether it has figures for every box, and sums for every block. */
function isWhole(result: Result): boolean {
  const [pairs, seats] = result.kind === "match" ? [result.pairs, result.seats ?? 2] : [[], 1];
  const blocks = blockSizes((result.games ?? 0) / seats).length;
  return (
    result.agents.every(({ categories }) => !categories || categories.length === result.rules.boxes.length) &&
    [...result.agents, ...pairs].every(({ byBlock }) =>
      [byBlock?.plain, byBlock?.luckFree].every((sums) => !sums || sums.length === blocks),
    )
  );
}

async function readResult(path: string): Promise<Result> {
  const contents = await contentsOf(path);
  const { kind, version } = contents ?? {};
  if (kind !== "bench" && kind !== "exact" && kind !== "match") {
    const what = ["tune", "odds", "compare", "tips"].includes(kind as string)
      ? `the result of ${kind}`
      : "no result of yahtzee-sim";
    throw new InputError(`${path} is ${what}. compare reads those of bench, match and exact.`);
  }
  if (typeof version === "number" && version > 1)
    throw new InputError(`${path} was written by a later release. Upgrade yahtzee-sim.`);
  const parsed = inContext(path, () => v.safeParse(kind === "match" ? MATCH_FILE : RESULT_FILE, contents));
  const result = parsed.output as unknown as Result;
  if (parsed.success && isWhole(result)) return result;
  throw new InputError(
    `${path} is damaged in its "${parsed.issues?.[0].path?.[0].key ?? "agents"}". Restore it, or run it again.`,
  );
}

/** Each of `typed` is a run's folder, or its result file. */
export async function readSavedRuns(typed: readonly string[]): Promise<SavedRun[]> {
  const runs: (SavedRun & { file: string })[] = [];
  for (const path of typed) {
    const file = (await stat(path).catch(() => undefined))?.isDirectory() ? join(path, RESULT) : path;
    runs.push({ path: printable(path), file, result: await readResult(file) });
  }
  for (const { file, result } of runs) {
    const games = join(dirname(file), GAMES);
    const sharesDice = runs.some((other) => other.result !== result && other.result.seed === result.seed);
    // A result under another name was moved or printed there, and the games beside it may be another run's.
    if (sharesDice && basename(file) === RESULT && result.games && !("seats" in result) && existsSync(games))
      await addBlocksFrom(games, result);
  }
  return runs;
}
