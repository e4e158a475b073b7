import { quote } from "./text.js";

/** Something a user typed or stored cannot be used. The message names the cause and the fix. */
export class InputError extends Error {
  override name = "InputError";
}

/** An action that the rules do not allow in this position. The message gives the reason. */
export class IllegalMoveError extends Error {
  override name = "IllegalMoveError";
}

/** The input was fine, but the work could not be finished. The message names the cause and the fix. */
export class RunError extends Error {
  override name = "RunError";
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : quote(error);
}

export const errorCode = (error: unknown): string | undefined => (error as { code?: string } | undefined)?.code;
