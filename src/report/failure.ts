import type { Failure } from "../job/fault.js";
import type { Block, Fact } from "./blocks.js";
import { rollsLeftText } from "./format.js";
import type { Colors } from "./text/layout.js";
import { blockLines } from "./text/print.js";

const LOG_LINES = 8;
const LONGEST_LOG_LINE = 200;

function factsOf({ message, position, valueCard, answer, log = "", reproduce }: Failure): Fact[] {
  const facts: Fact[] = [["Why", message]];
  if (position) {
    const { seat, round, dice, rollsLeft, card } = position;
    facts.push(
      ["Position", `seat ${seat}, turn ${round}, dice ${dice.join(" ")}, ${rollsLeftText(rollsLeft)}`],
      ["Card", card || "empty", true],
    );
  }
  if (valueCard) {
    const { open, upperNeeded, yahtzeeScored } = valueCard;
    facts.push(["Card", `open: ${open.join(", ")}; upperNeeded: ${upperNeeded}; yahtzeeScored: ${yahtzeeScored}`]);
  }
  if (answer) facts.push(["Answer", answer]);
  const logged = log.split("\n").filter((line) => line.trim() !== "");
  const last = logged.slice(-LOG_LINES).map((line) => line.slice(-LONGEST_LOG_LINE));
  if (last.length > 0) facts.push(["Log", last.join("\n"), true]);
  return [...facts, ["Reproduce", reproduce, true]];
}

export function failureBlock(name: string, failure: Failure): Block {
  const title = `${name} failed${failure.game === null ? "" : ` in game ${failure.game}`}: ${failure.kind}`;
  return { kind: "group", title, tone: "bad", blocks: [{ kind: "facts", rows: factsOf(failure) }] };
}

/** A command prints a failure on stderr, apart from its report. */
export const failureLines = (name: string, failure: Failure, colors: Colors): string[] =>
  blockLines([failureBlock(name, failure)], colors);
