import { printable } from "../../common/text.js";
import type { Failure } from "../../job/fault.js";
import { failureFields, failureHeadline } from "../failure.js";
import { type Colors, wrap } from "./layout.js";

const LOG_LINES = 8;
const LONGEST_LOG_LINE = 200;
const HANG = " ".repeat(12);

export function failureLines(name: string, failure: Failure, colors: Colors): string[] {
  const label = (text: string): string => `  ${text.padEnd(10)}`;
  const logLines = printable(failure.log ?? "")
    .split("\n")
    .filter((line) => line.trim() !== "")
    .slice(-LOG_LINES);
  return [
    colors.red(colors.bold(failureHeadline(name, failure))),
    ...failureFields(failure).flatMap(([field, text]) => wrap(printable(text), label(field), HANG)),
    ...logLines.map((line, at) => label(at === 0 ? "Log" : "") + line.slice(-LONGEST_LOG_LINE)),
    `${label("Reproduce")}${printable(failure.reproduce)}`,
  ];
}
