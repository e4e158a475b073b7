import { suggestion } from "./suggest.js";
import { quote } from "./text.js";

const warned = new Set<string>();

/** Once for each message, since the call may be in a loop. */
function warn(message: string): void {
  if (warned.has(message)) return;
  warned.add(message);
  if (typeof process === "undefined") console.warn(message);
  else globalThis.process?.emitWarning(message, "YahtzeeSimWarning");
}

export function warnOfUnknownKeys(
  call: string,
  options: object,
  known: readonly string[],
  tolerated: readonly string[],
): void {
  for (const key of Object.keys(options)) {
    if (known.includes(key) || tolerated.includes(key)) continue;
    warn(`${call}() ignores the option ${quote(key)}. ${suggestion(key, known)}It takes ${known.join(", ")}.`);
  }
}
