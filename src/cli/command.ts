/** How a command and its options are declared, and how their values are read. */

import type { Options } from "yargs";
import { badInput, InputError } from "../common/errors.js";
import { count, decimalOf, wholeNumber } from "../common/numbers.js";
import { option } from "../common/phrase.js";
import { quote } from "../common/text.js";

export interface Declared<Value> {
  settings: Options;
  /** `given` is what yargs found, if anything, and `flag` is the name to use in a message. */
  read(given: unknown, flag: string): Value;
}

/** By the names that the library has for them. One that `usage` names is given by its place, and the rest as flags. */
export type Declarations = Record<string, Declared<unknown>>;

export type Values<Of extends Declarations> = { [Name in keyof Of]: ReturnType<Of[Name]["read"]> };

export interface Command<Of extends Declarations = Declarations> {
  usage: string;
  summary: string;
  options: Of;
  examples: [line: string, meaning: string][];
  epilogue?: string;
  run(args: Values<Of>): Promise<void>;
}

export const command = <Of extends Declarations>(declared: Command<Of>): Command => declared as unknown as Command;

/** Every value reaches us as text. yargs would take `abc` for NaN, and `007` for 7. */
const valued = <Value>(
  describe: string,
  usual: string | undefined,
  read: (typed: string, flag: string) => Value,
  more?: Options,
): Declared<Value | undefined> => ({
  settings: { string: true, requiresArg: true, describe, defaultDescription: usual, ...more },
  read(given, flag) {
    if (Array.isArray(given)) throw new InputError(`${flag} is given twice. Give it once.`);
    return given === undefined ? undefined : read(String(given), flag);
  },
});

function filled(typed: string, flag: string): string {
  if (typed.trim() === "") throw new InputError(`${flag} needs a value.`);
  return typed;
}

/** Reads `1000000`, `1e6`, `1_000_000` and `1,000,000`. The code that takes the number checks its range. */
function readNumber(given: string, flag: string): number {
  const typed = filled(given, flag).trim();
  const value = decimalOf(/^[1-9]\d{0,2}([,_ ]\d{3})+$/.test(typed) ? typed.replace(/\D/g, "") : typed);
  if (value !== undefined) return value;
  throw new InputError(`${flag} must be a number, such as 2, 1e6 or 1,000,000; not ${quote(typed)}.`);
}

/** As `readNumber`, where `1.000` might mean one or a thousand. */
export function readCount(typed: string, flag: string): number {
  if (/^\s*\d+\.000\s*$/.test(typed))
    throw new InputError(`${flag} ${typed.trim()} is ambiguous. Write it without the point.`);
  return readNumber(typed, flag);
}

type Maker<Value> = (describe: string, usual?: string) => Declared<Value | undefined>;

export const text: Maker<string> = (describe, usual) => valued(describe, usual, filled);
export const anyText: Maker<string> = (describe, usual) => valued(describe, usual, String);
export const decimal: Maker<number> = (describe, usual) => valued(describe, usual, readNumber, { number: true });
export const whole: Maker<number> = (describe, usual) => valued(describe, usual, readCount, { number: true });

export const texts = (describe: string, usual?: string): Declared<string[]> => ({
  settings: { ...text(describe, usual).settings, array: true },
  read: (given) => [given ?? []].flat().map(String),
});

export const flag = (describe: string): Declared<boolean> => ({
  settings: { type: "boolean", describe },
  read: Boolean,
});

/** Marks an option in the help. The command says what is missing, with an example. */
export const needed = <Value>({ settings, read }: Declared<Value>): Declared<Value> => ({
  settings: { ...settings, demandOption: true },
  read,
});

/** Lists options under a heading in the help. */
export const grouped = <Of extends Declarations>(group: string, options: Of): Of =>
  Object.fromEntries(
    Object.entries(options).map(([name, { settings, read }]) => [
      name,
      { settings: { ...settings, group: `${group}:` }, read },
    ]),
  ) as Of;

export function requiredCount(value: number | undefined, name: string, least: number, most: number): number {
  if (value !== undefined) return wholeNumber(value, option(name), least, most);
  throw badInput`Give ${option(name)}, a whole number from ${least} to ${count(most)}.`;
}
