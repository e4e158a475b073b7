/** Checks the options objects of the public functions. */
import { InputError } from "./errors.js";
import { describeValue, isRecord } from "./text.js";
import { warnOfUnknownKeys } from "./warnings.js";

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
  warnOfUnknownKeys(call, options, known, tolerated);
}
