/** Reads the result of a `bench` or an `exact` of any release. */

import { once } from "node:events";
import { createReadStream, existsSync } from "node:fs";
import { readFile, stat } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { createInterface } from "node:readline";
import * as v from "valibot";
import type { SavedRun } from "../analysis/compare/record.js";
import type { BenchResult, ScoredAgent } from "../analysis/record.js";
import { isScored } from "../analysis/record.js";
import { errorCode, InputError, inContext } from "../common/errors.js";
import { printable } from "../common/text.js";
import { STORED_RULES, STORED_TEXT } from "../play/saved-form.js";
import { rowStart } from "../report/games-csv.js";
import { fileReason } from "./atomic.js";
import { GAMES, RESULT } from "./run-files.js";

const LARGEST_FILE = 2 ** 28;
const NUMBER = v.pipe(v.number(), v.finite());
const INTERVAL = v.nullable(v.tuple([NUMBER, NUMBER]));
const lossesBy = (key: string) => v.array(v.object({ [key]: STORED_TEXT, pointsPerGame: NUMBER }));

const SCORED = v.object({
  name: STORED_TEXT,
  mean: NUMBER,
  ci95: INTERVAL,
  upperBonusRate: NUMBER,
  yahtzeeBonusRate: NUMBER,
  yahtzeeBonusMean: NUMBER,
  categories: v.array(v.object({ mean: NUMBER })),
  review: v.optional(
    v.object({ mean: NUMBER, ci95: INTERVAL, patterns: lossesBy("pattern"), leaks: v.optional(lossesBy("cause")) }),
  ),
});
const FAILED = v.object({ name: STORED_TEXT, failure: v.object({ kind: STORED_TEXT }) });
const UNPLAYED = v.object({ name: STORED_TEXT, mean: v.null() });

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

async function readResult(path: string): Promise<BenchResult> {
  const contents = await contentsOf(path);
  const { kind, version } = contents ?? {};
  if (kind !== "bench" && kind !== "exact") {
    const what = ["match", "tune", "odds", "compare"].includes(kind as string)
      ? `the result of ${kind}`
      : "no result of yahtzee-sim";
    throw new InputError(`${path} is ${what}. compare reads those of bench and exact.`);
  }
  if (typeof version === "number" && version > 1)
    throw new InputError(`${path} was written by a later release. Upgrade yahtzee-sim.`);
  const parsed = inContext(path, () => v.safeParse(RESULT_FILE, contents));
  const result = parsed.output as unknown as BenchResult;
  if (
    parsed.success &&
    result.agents.every(({ categories }) => !categories || categories.length === result.rules.boxes.length)
  )
    return result;
  throw new InputError(
    `${path} is damaged in its "${parsed.issues?.[0].path?.[0].key ?? "agents"}". Restore it, or run it again.`,
  );
}

/** A row's agent, as written, and the game and total after it. */
const rowPattern = (separator: string): RegExp =>
  new RegExp(`^(?:"((?:[^"]|"")*)"|([^${separator}]*))${separator}\\s*"?(\\d+)"?${separator}\\s*"?(\\d+)`);

const nameIn = (row: RegExpExecArray): string => row[1]?.replaceAll('""', '"') ?? row[2];

/** Each agent's total in every game. Only the first three columns are read, which is ten times quicker than all. */
async function readTotals(path: string, { agents, games }: BenchResult): Promise<Map<string, Uint16Array>> {
  const scored = agents.filter(isScored);
  const written = scored.map(({ name }) => nameIn(rowPattern(",").exec(`${rowStart(name)}0,0`) as RegExpExecArray));
  const damaged = new InputError(`${path} is damaged, or is not of the run beside it. Restore it, or move it away.`);
  if ((await stat(path)).size < (games ?? 0) * scored.length) throw damaged;
  const totals = new Map(written.map((name) => [name, new Uint16Array(games ?? 0)]));
  let pattern: RegExp | undefined;
  const lines = createInterface({ input: createReadStream(path) }).on("line", (line) => {
    const separator = pattern ? undefined : /agent"?([,;\t])/i.exec(line)?.[1];
    if (separator) pattern = rowPattern(separator);
    const row = pattern?.exec(line);
    const column = row && totals.get(nameIn(row));
    if (column) column[Number(row[3]) - 1] = Number(row[4]);
  });
  await once(lines, "close").catch(() => Promise.reject(damaged));
  const columns = [...totals.values()];
  const adds = ({ mean }: ScoredAgent, at: number): boolean =>
    Math.abs(columns[at].reduce((all, total) => all + total, 0) - mean * columns[at].length) < 0.5;
  if (!scored.every(adds)) throw damaged;
  return new Map(scored.map(({ name }, at) => [name, columns[at]]));
}

/** `typed` is a run's folder, or its result file. */
export async function readSavedRun(typed: string): Promise<SavedRun> {
  const path = (await stat(typed).catch(() => undefined))?.isDirectory() ? join(typed, RESULT) : typed;
  const result = await readResult(path);
  // A result under another name was moved or printed there, and the games beside it may be another run's.
  const games = basename(path) === RESULT && result.games && existsSync(join(dirname(path), GAMES));
  let totals: ReturnType<typeof readTotals> | undefined;
  const totalsOf = async (agent: string): Promise<Uint16Array> => {
    totals ??= readTotals(join(dirname(path), GAMES), result);
    return (await totals).get(agent) as Uint16Array;
  };
  return { path: printable(typed), result, totalsOf: games ? totalsOf : undefined };
}
