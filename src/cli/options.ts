/** How commands are declared, the options that they share, and how values are read. */
import type { Options, PositionalOptions } from "yargs";
import { InputError } from "../common/errors.js";
import { decimalOf, wholeNumber } from "../common/numbers.js";
import { suggestion } from "../common/suggest.js";
import { quote } from "../common/text.js";
import type { FolderOptions } from "../store/folder.js";

export type Args = Record<string, unknown>;

export interface Command {
  usage: string;
  summary: string;
  positionals?: Record<string, PositionalOptions>;
  options: Record<string, Options>;
  examples: [line: string, meaning: string][];
  epilogue?: string;

  run(args: Args): Promise<void>;
}

export const text = (describe: string): Options => ({ type: "string", requiresArg: true, describe });
export const texts = (describe: string): Options => ({ ...text(describe), array: true });
export const flag = (describe: string): Options => ({ type: "boolean", describe });

export const AGENT_FORMS =
  'NAME, ./bot.ts, ./bot.py or "exec:COMMAND"; add :key=value for parameters, and LABEL= in front to name it';
export const RULES = { rules: text("A rule set, or a JSON file of house rules (official)") };
export const JSON_FLAG = { json: flag("Print one JSON document") };
export const CARD = { card: text("The filled boxes, such as ones=3,yahtzee=50,yahtzee-bonus=100") };
export const DICE = { dice: { describe: "Five faces: 53553, 5,3,5,5,3 or 5 3 5 5 3" } };
export const TARGET = { target: text("Rank and compare by how often a game ends on this score or more") };
export const SEED = { seed: text("Any text; the same seed deals the same dice (a fresh one)") };
export const THREADS = { threads: text("Threads to play on (all cores)") };
export const MOVE_TIMEOUT = { "move-timeout": text("Seconds that a bot may take for a move (5)") };
export const BATCH_SIZE = { "batch-size": text("The most views in one line to a process agent (256)") };
export const OUTPUT = {
  out: text("The folder for the result files (a new one under results/)"),
  force: flag("Replace an earlier result in --out"),
};

export const RUN = {
  agent: texts(`Agents: ${AGENT_FORMS}`),
  games: text("Games for each agent, or each pair in a match (100,000)"),
  "until-decided": flag("Stop when every pair has a verdict; --games is then the most to play (1,000,000)"),
  margin: text("How close is level: points in a bench (0.5), percentage points with --target (0.5) or in a match (1)"),
  ...SEED,

  ...RULES,
  ...THREADS,
  ...OUTPUT,
  resume: flag("Go on with the run in --out, or extend it to a larger --games"),
  redis: text("Play on the workers of this Redis URL"),
  ...MOVE_TIMEOUT,
  "time-limit": text("Seconds that each agent may use in all, over all threads"),
  ...BATCH_SIZE,
  ...JSON_FLAG,
};

/** Catches what yargs lets through, and suggests the option that was meant. */
export function checkFlags(args: readonly string[], { options, usage }: Command): void {
  const names = [...Object.keys(options), "help", "version"];
  const seen = new Set<string>();
  for (const arg of args) {
    const [, name, value] = /^--([^=]+)(=.*)?$/s.exec(arg) ?? [];
    if (name === undefined) continue;
    if (!names.includes(name)) {
      const hint = suggestion(
        `--${name}`,
        names.map((each) => `--${each}`),
      );
      throw new InputError(`Unknown option --${name}. ${hint}See yahtzee-sim ${usage.split(" ")[0]} --help.`);
    }
    if (seen.has(name) && !options[name]?.array) throw new InputError(`--${name} is given twice. Give it once.`);
    if (value !== undefined && options[name]?.type === "boolean")
      throw new InputError(`--${name} takes no value. Give it alone, or leave it out.`);
    seen.add(name);
  }
}

export function textOf(args: Args, name: string): string | undefined {
  const value = args[name];
  if (value === undefined) return undefined;
  if (String(value).trim() === "") throw new InputError(`--${name} needs a value.`);
  return String(value);
}

export const textsOf = (args: Args, name: string): string[] => [args[name] ?? []].flat().map(String);

/** Reads `1000000`, `1e6`, `1_000_000` and `1,000,000`. The code that takes the number checks its range. */
export function numberOf(args: Args, name: string, what = `--${name}`): number | undefined {
  const typed = textOf(args, name)?.trim();
  if (typed === undefined) return undefined;
  const digits = /^[1-9]\d{0,2}([,_ ]\d{3})+$/.test(typed) ? typed.replace(/\D/g, "") : typed;
  const number = decimalOf(digits);
  if (number !== undefined) return number;
  throw new InputError(`${what} must be a number, such as 2, 1e6 or 1,000,000; not ${quote(typed)}.`);
}

/** As `numberOf`, where `1.000` might mean one or a thousand. */
export function countOf(args: Args, name: string, what = `--${name}`): number | undefined {
  const typed = textOf(args, name)?.trim() ?? "";
  if (/^\d+\.000$/.test(typed)) throw new InputError(`${what} ${typed} is ambiguous. Write it without the point.`);
  return numberOf(args, name, what);
}

export function requiredCount(args: Args, name: string, least: number, most: number): number {
  if (args[name] === undefined)
    throw new InputError(`Give --${name}, a whole number from ${least} to ${most.toLocaleString("en-US")}.`);
  return wholeNumber(countOf(args, name), `--${name}`, least, most);
}
export const folderOptions = (args: Args): FolderOptions => ({
  out: textOf(args, "out"),
  force: Boolean(args.force),
  alwaysSave: true,
});
