import type { ValueCard } from "../../agents/value.js";
import type { Failure } from "../../analysis/record.js";
import { printable } from "../../common/text.js";
import { rollsLeftText } from "../format.js";
import { type Colors, wrap } from "./layout.js";

const LOG_LINES = 8;
const LONGEST_LOG_LINE = 200;
const HANG = " ".repeat(12);

export const valueCardText = ({ open, upperNeeded, yahtzeeScored }: ValueCard): string =>
  `open: ${open.join(", ")}; upperNeeded: ${upperNeeded}; yahtzeeScored: ${yahtzeeScored}`;

export function failureLines(name: string, failure: Failure, colors: Colors): string[] {
  const { kind, message, game, position, valueCard, answer, log, reproduce } = failure;
  const label = (text: string): string => `  ${text.padEnd(10)}`;
  const logLines = printable(log ?? "")
    .split("\n")
    .filter((line) => line.trim() !== "")
    .slice(-LOG_LINES);
  const lines = [
    colors.red(colors.bold(`${name} failed${game === null ? "" : ` in game ${game}`}: ${kind}`)),
    ...wrap(printable(message), label("Why"), HANG),
  ];
  if (position) {
    const { seat, round, dice, rollsLeft, card } = position;
    lines.push(`${label("Position")}seat ${seat}, turn ${round}, dice ${dice.join(" ")}, ${rollsLeftText(rollsLeft)}`);
    lines.push(`${label("Card")}${card || "empty"}`);
  }
  if (valueCard) lines.push(...wrap(valueCardText(valueCard), label("Card"), HANG));
  if (answer) lines.push(`${label("Answer")}${printable(answer)}`);
  lines.push(...logLines.map((line, at) => label(at === 0 ? "Log" : "") + line.slice(-LONGEST_LOG_LINE)));
  return [...lines, `${label("Reproduce")}${printable(reproduce)}`];
}
