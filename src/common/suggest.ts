import { distance } from "fastest-levenshtein";
import { InputError } from "./errors.js";
import { quote } from "./text.js";

const lettersOf = (word: string): string => [...word].sort().join("");

/** The one name that is near enough to be a slip. Anything further, or a choice of two, would mislead. */
export function nearestName(typed: string, names: readonly string[]): string | undefined {
  const word = typed.slice(0, 60).toLowerCase();
  const gap = (name: string): number => {
    const edits = distance(word, name);
    const swapped = edits === 2 && lettersOf(word) === lettersOf(name);
    return Math.min(edits, swapped || (word.length > 1 && name.startsWith(word)) ? 1 : edits);
  };
  const [nearest, next] = names.map((name) => ({ name, gap: gap(name.toLowerCase()) })).sort((a, b) => a.gap - b.gap);
  return nearest && nearest.gap <= (nearest.name.length > 5 ? 2 : 1) && nearest.gap !== next?.gap
    ? nearest.name
    : undefined;
}

/** `Did you mean "x"? `, or nothing. */
export function suggestion(typed: string, names: readonly string[]): string {
  const nearest = nearestName(typed, names);
  return nearest ? `Did you mean "${nearest}"? ` : "";
}

export function unknownName(kind: string, typed: string, names: readonly string[], more = ""): InputError {
  return new InputError(
    `Unknown ${kind} ${quote(typed)}. ${suggestion(typed, names)}Choose from ${names.join(", ")}${more}.`,
  );
}
