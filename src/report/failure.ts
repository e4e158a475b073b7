/** A failure in words, for the terminal and the page alike. */
import type { Failure } from "../job/fault.js";
import { rollsLeftText } from "./format.js";

export const failureHeadline = (name: string, { game, kind }: Failure): string =>
  `${name} failed${game === null ? "" : ` in game ${game}`}: ${kind}`;

/** All but its log and its command. */
export function failureFields({ message, position, valueCard, answer }: Failure): [label: string, text: string][] {
  const fields: [string, string][] = [["Why", message]];
  if (position) {
    const { seat, round, dice, rollsLeft, card } = position;
    fields.push(
      ["Position", `seat ${seat}, turn ${round}, dice ${dice.join(" ")}, ${rollsLeftText(rollsLeft)}`],
      ["Card", card || "empty"],
    );
  }
  if (valueCard) {
    const { open, upperNeeded, yahtzeeScored } = valueCard;
    fields.push(["Card", `open: ${open.join(", ")}; upperNeeded: ${upperNeeded}; yahtzeeScored: ${yahtzeeScored}`]);
  }
  return answer ? [...fields, ["Answer", answer]] : fields;
}
