/** Checks the options objects of the public functions. */
import { InputError } from "../common/errors.js";
import { suggestion } from "../common/suggest.js";
import { describeValue, isRecord, quote } from "../common/text.js";

const warned = new Set<string>();

/** Once for each message, since the call may be in a loop. */
function warn(message: string): void {
  if (warned.has(message)) return;
  warned.add(message);
  if (typeof process === "undefined") console.warn(message);
  else globalThis.process?.emitWarning(message, "YahtzeeSimWarning");
}

/** Refuses anything but an object. An unknown key gets only a warning, because programs may pass more than they need. */
export function checkOptions(
  call: string,
  options: unknown,
  known: readonly string[],
  tolerated: readonly string[] = [],
): void {
  if (!isRecord(options)) {
    throw new InputError(
      `The options of ${call}() are an object, such as { ${known[0]}: … }; not ${describeValue(options)}.`,
    );
  }
  for (const key of Object.keys(options)) {
    if (known.includes(key) || tolerated.includes(key)) continue;
    warn(`${call}() ignores the option ${quote(key)}. ${suggestion(key, known)}It takes ${known.join(", ")}.`);
  }
}
