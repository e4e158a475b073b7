import { distance } from "fastest-levenshtein";
import { InputError } from "./errors.js";
import { quote } from "./text.js";

/** `Did you mean "x"? ` if one of the names is near enough to be a slip, else nothing. */
export function suggestion(typed: string, names: readonly string[]): string {
  const word = typed.slice(0, 60).toLowerCase();
  const gap = (name: string): number =>
    word.length > 1 && name.toLowerCase().startsWith(word) ? 1 : distance(word, name.toLowerCase());
  const [nearest] = names.toSorted((a, b) => gap(a) - gap(b));
  return nearest && gap(nearest) <= Math.max(2, nearest.length / 2) ? `Did you mean "${nearest}"? ` : "";
}

export function unknownName(kind: string, typed: string, names: readonly string[], more = ""): InputError {
  return new InputError(
    `Unknown ${kind} ${quote(typed)}. ${suggestion(typed, names)}Choose from ${names.join(", ")}${more}.`,
  );
}
