import type { Phrase, Spelling } from "./phrase.js";
import { AS_PROPERTY, phrase, spell } from "./phrase.js";
import { quote } from "./text.js";

/** Something a user typed or stored cannot be used. The message names the cause and the fix. */
export class InputError extends Error {
  override name = "InputError";
  /** The message, with the options that it names as data. */
  readonly phrase: Phrase;

  constructor(message: string | Phrase = "", options?: ErrorOptions) {
    const words = Array.isArray(message) ? message : [String(message)];
    super(spell(words, AS_PROPERTY), options);
    this.phrase = words;
  }
}

/** An `InputError` from a template, in which `option()` names options. */
export const badInput = (...template: Parameters<typeof phrase>): InputError => new InputError(phrase(...template));

/** Puts where it happened in front of the message of an `InputError`. */
export function inContext<T>(context: string, check: () => T): T {
  try {
    return check();
  } catch (error) {
    throw error instanceof InputError ? badInput`${context}: ${error.phrase}` : error;
  }
}

/** An action that the rules do not allow in this position. The message gives the reason. */
export class IllegalMoveError extends Error {
  override name = "IllegalMoveError";
}

/** The input was fine, but the work could not be finished. The message names the cause and the fix. */
export class RunError extends Error {
  override name = "RunError";
}

/** The message of any error, with its options spelled for one surface. */
export const messageFor = (error: unknown, spelling: Spelling): string =>
  error instanceof InputError ? spell(error.phrase, spelling) : messageOf(error);

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : quote(error);
}

export const errorCode = (error: unknown): string | undefined => (error as { code?: string } | undefined)?.code;
