/**
 * The settings of a run, beside its agents, games, seed and rules. This one list gives each its flag, its check, its
 * place in the stored job, its rule for a resume, and its part of a printed command.
 */

import type { Flags } from "../common/command-line.js";
import { badInput } from "../common/errors.js";
import { wholeNumber } from "../common/numbers.js";
import { flagName, option, type Phrase, phrase } from "../common/phrase.js";
import { quote } from "../common/text.js";
import { MOST_SEATS } from "../engine/seating.js";
import { HIGHEST_TARGET } from "../solver/reaching/layout.js";

export type RunKind = "bench" | "match";

export interface Setting {
  /** A whole number has its range. */
  takes: "nothing" | "seconds" | "amount" | readonly [least: number, most: number];
  /** A command that has no words here does not have the setting. */
  help: string | Partial<Record<RunKind, string>>;
  group: string;
  /** What holds unless it is given, for the help. */
  usual?: string;
  /** A resume must have it the `same`, or must have `kept` it if the run had it. Any other may change. */
  onResume?: "same" | "kept";
}

export const USUAL = {
  moveTimeout: 5,
  batchSize: 256,
  servedBatchSize: 4096,
  modelTimeout: 600,
  modelBatchSize: 4,
  margin: { bench: 0.5, match: 1 },
};

const FIND_OUT = { group: "What to find out", takes: "nothing", onResume: "same" } as const;

export const SETTINGS = {
  seats: {
    group: "What to play",
    takes: [2, MOST_SEATS],
    help: { match: "Seat the agents at one table of this many, up to 12. The last one named fills it" },
    usual: "pairs",
    onResume: "same",
  },
  target: {
    ...FIND_OUT,
    takes: [0, HIGHEST_TARGET],
    help: { bench: "Rank by how often a game ends on this score or more" },
    onResume: "kept",
  },
  review: {
    ...FIND_OUT,
    help: {
      bench: "Separate skill from luck, and show where points are lost",
      match: "Take the luck out of each share, and show where the chance of winning is given up",
    },
  },
  untilDecided: {
    group: "When to stop",
    takes: "nothing",
    help: "Stop when every pair has a verdict. --games is then the most to play, 1,000,000 unless given",
    onResume: "kept",
  },
  margin: {
    group: "When to stop",
    takes: "amount",
    help: {
      bench: "Call a pair level when it surely differs by less than this many points (percentage points with --target)",
      match: "Call a pair level when its share is surely this near to 50%, in percentage points",
    },
    usual: "0.5 in a bench, 1 in a match",
  },
  perGame: { ...FIND_OUT, help: "Also write games.csv, with a row for each card" },
  perMove: { ...FIND_OUT, help: "Also write moves.csv, with each decision, the best move and the loss" },
  perAgent: {
    ...FIND_OUT,
    help: { bench: "Also write a page for each agent, with nothing of the others" },
    onResume: undefined,
  },
  forgive: {
    group: "Limits",
    takes: "nothing",
    help: "After a bad answer, ask once more and then move at random",
    onResume: "same",
  },
  moveTimeout: {
    group: "Limits",
    takes: "seconds",
    help: "Seconds that a bot may take for a move",
    usual: "5, or 600 for llm",
  },
  timeLimit: { group: "Limits", takes: "seconds", help: "Seconds that each agent may use in all, over all threads" },
  batchSize: {
    group: "Limits",
    takes: [1, 10_000],
    help: "The most games that a process, llm, or a module that returns promises is asked about at once",
    usual: "256, 4096 if served, 4 for llm, 1 for a module",
  },
} as const satisfies Record<string, Setting>;

export type SettingName = keyof typeof SETTINGS;

/** Only those that were given. */
export type Settings = {
  [Name in SettingName]?: (typeof SETTINGS)[Name]["takes"] extends "nothing" ? boolean : number;
};

const NAMES = Object.keys(SETTINGS) as SettingName[];

export function helpFor(name: SettingName, kind: RunKind): string | undefined {
  const { help }: Setting = SETTINGS[name];
  return typeof help === "string" ? help : help[kind];
}

export const settingsOf = (kind: RunKind): SettingName[] => NAMES.filter((name) => helpFor(name, kind));

function checked(name: SettingName, value: unknown): number | boolean {
  const { takes }: Setting = SETTINGS[name];
  if (takes === "nothing") return true;
  if (typeof takes === "object") return wholeNumber(value, option(name), ...takes);
  const isAmount = typeof value === "number" && value >= 0 && Number.isFinite(value);
  if (isAmount && (takes === "amount" || (value > 0 && value <= 1e8))) return value;
  const what = takes === "amount" ? "from 0 up, such as 0.5" : "of seconds above 0 and up to 1e8, such as 2.5";
  throw badInput`${option(name)} must be a number ${what}; not ${quote(value)}.`;
}

export function checkedSettings(given: Settings): Settings {
  const names = NAMES.filter((name) => (SETTINGS[name].takes === "nothing" ? given[name] : given[name] != null));
  return Object.fromEntries(names.map((name) => [name, checked(name, given[name])]));
}

export const settingFlags = (settings: Settings, names: readonly SettingName[] = NAMES): Flags =>
  Object.fromEntries(names.map((name) => [flagName(name), settings[name]]));

/** What keeps a stored run from going on with these settings, if anything does. */
export function settingChanged(was: Settings, now: Settings): Phrase | undefined {
  const name = NAMES.find((each) => {
    const { onResume }: Setting = SETTINGS[each];
    return was[each] !== now[each] && (onResume === "same" || (onResume === "kept" && was[each] !== undefined));
  });
  const how = name && was[name] === undefined ? "without" : "with";
  return name && phrase`it ran ${how} ${option(name, (was[name] ?? now[name]) as true | number)}`;
}
