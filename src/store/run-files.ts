/** The files of a result folder, and how to tell them from a user's own files of the same names. */

import { open } from "node:fs/promises";
import { join } from "node:path";
import type { Result } from "../analysis/record.js";
import { option } from "../common/phrase.js";
import { keepsAnswers } from "../job/job.js";

/** The options that messages about a result folder name. */
export const OUT = option("out");
export const FORCE = option("force", true);
export const RESUME = option("resume", true);

export const CHECKPOINT = "checkpoint.json";
export const LOG = "checkpoint.pending";
export const GAMES = "games.csv";
export const MOVES = "moves.csv";
export const ANSWERS = "answers.jsonl";
/** What follows the name of each of those three until the run ends. */
export const PARTIAL = ".partial";
/** Only 0.4.0 wrote this one. */
export const SLOW_GAMES = "checkpoint.games";
export const RESULT = "result.json";
export const BOT = "bot.ts";
/** What a run writes as it goes. One that is to replace an earlier result puts `NEXT` before these names until it does. */
export const WORKING_FILES = [CHECKPOINT, LOG, SLOW_GAMES, GAMES + PARTIAL, MOVES + PARTIAL, ANSWERS + PARTIAL];
export const NEXT = "next.";

const CHECKPOINT_START = /^version\d+sha256/;

/** How each file starts, in every release. A pattern is matched against its letters and digits alone. */
const STARTS: Record<string, string | RegExp> = {
  "summary.csv": "agent,source,rules,",
  "distribution.csv": "agent,score,games,",
  "categories.csv": "agent,category,",
  "comparisons.csv": "a,b,difference,",
  "matches.csv": "a,b,games,",
  "leaks.csv": "agent,group,leak,",
  "seats.csv": "agent,seat,share",
  "win-losses.csv": "agent,turn,win_loss",
  "history.csv": "round,games,mean,",
  "odds.csv": "score,best,optimal",
  "runs.csv": "agent,run,",
  "pooled.csv": "agent,runs,",
  "changes.csv": "agent,run,figure,",
  "tips.csv": "tip,place,text,",
  [BOT]: "// Written by yahtzee-sim tips",
  "report.html": '<!doctype html>\n<html lang="en"><head><meta charset="utf-8"><meta name="viewport"',
  [GAMES]: "agent,game,total,",
  [ANSWERS]: /^(agent|$)/,
  [MOVES]: "agent,game,seat,turn,",
  ...Object.fromEntries(WORKING_FILES.flatMap((name) => [name, NEXT + name]).map((name) => [name, ""])),
  [CHECKPOINT]: CHECKPOINT_START,
  [RESULT]: /^kind(bench|match|exact|tune|odds|compare|tips)version/,
  [NEXT + CHECKPOINT]: CHECKPOINT_START,
};

/** A bot is not among them: its user may have built on it, so only other tips replace it. */
export const RUN_FILES = Object.keys(STARTS).filter((name) => name !== BOT);

/** The commands that play no run of games. Each writes these beside its record and its page. */
const OWN_FILES: Partial<Record<RunShape["kind"], string[]>> = {
  tune: ["history.csv"],
  odds: ["odds.csv"],
  compare: ["runs.csv"],
  pool: ["pooled.csv", "comparisons.csv"],
  variants: ["changes.csv"],
  tips: ["tips.csv", BOT],
};

export interface RunShape {
  kind: Result["kind"] | "tune" | "odds" | "compare" | "pool" | "variants" | "tips";
  seats?: number;
  review?: boolean;
  perGame?: boolean;
  perMove?: boolean;
  perAgent?: boolean;
  forgive?: boolean;
  agents: readonly { name: string; kind?: string }[];
}

export const PAGES = "agents";

/** The path of each agent's own page. No two differ only in case, and none is a name that Windows keeps for a device. */
export function pageFiles(agents: RunShape["agents"]): string[] {
  const taken = new Set<string>();
  return agents.map(({ name }) => {
    const letters = [...name.replace(/[^\p{L}\p{N}_]+/gu, "-").replace(/^-|-$/g, "")].slice(0, 60).join("");
    const stem = letters.replace(/^(con|prn|aux|nul|com\d|lpt\d|)$/i, "$1_");
    let file = stem;
    for (let copy = 2; taken.has(file.toLowerCase()); copy++) file = `${stem}-${copy}`;
    taken.add(file.toLowerCase());
    return `${PAGES}/${file}.html`;
  });
}

export function filesWrittenBy({
  kind,
  seats,
  review,
  perGame,
  perMove,
  perAgent,
  forgive,
  agents,
}: RunShape): string[] {
  const isMatch = kind === "match";
  const own = OWN_FILES[kind] ?? [
    ...["summary.csv", "distribution.csv", "categories.csv", isMatch && !seats ? "matches.csv" : "comparisons.csv"],
    ...(kind === "exact" ? [] : [CHECKPOINT, LOG]),
    ...(seats ? ["seats.csv"] : []),
    ...(review ? [isMatch ? "win-losses.csv" : "leaks.csv"] : []),
    ...[perGame && GAMES, perMove && MOVES, keepsAnswers({ agents, forgive }) && ANSWERS].flatMap((name) =>
      name ? [name, name + PARTIAL] : [],
    ),
    ...(perAgent ? pageFiles(agents) : []),
  ];
  return [...own, RESULT, "report.html"];
}

const letters = (text: string): string => text.replace(/\W/g, "");

/** The letters and digits that a file starts with. An editor may have saved it with other spaces, quotes and separators. */
async function startOf(path: string): Promise<string> {
  const file = await open(path);
  const { buffer, bytesRead } = await file.read(Buffer.alloc(256)).finally(() => file.close());
  return letters(buffer.toString("utf8", 0, bytesRead));
}

function startsAsOurs(name: string, start: string): boolean {
  const expected = STARTS[name] ?? STARTS["report.html"];
  return typeof expected === "string" ? start.startsWith(letters(expected)) : expected.test(start);
}

/** Which of these files a run wrote. Where there is no run's record or checkpoint, none did. */
export async function writtenByRun(folder: string, names: readonly string[]): Promise<string[]> {
  const starts = await Promise.all(names.map((name) => startOf(join(folder, name))));
  const ours = names.filter((name, at) => startsAsOurs(name, starts[at]));
  if (!ours.includes(RESULT) && !ours.includes(CHECKPOINT)) return [];
  // A run of games writes both a record and a checkpoint, so one vouches for the other, which may be damaged.
  const isRun = ours.includes(CHECKPOINT) || /^kind(bench|match)/.test(starts[names.indexOf(RESULT)]);
  return names.filter((name) => ours.includes(name) || (isRun && (name === RESULT || name === CHECKPOINT)));
}
