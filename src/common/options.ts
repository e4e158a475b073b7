import { InputError } from "./errors.js";
import { suggestion } from "./suggest.js";
import { describeValue, isRecord, quote } from "./text.js";

/** Checks the options object of a public function. It may have the `tolerated` keys too, which mean nothing. */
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
    throw new InputError(
      `${call}() has no option ${quote(key)}. ${suggestion(key, known)}It takes ${known.join(", ")}.`,
    );
  }
}
