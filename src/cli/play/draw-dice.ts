import type { View } from "../../engine/agent.js";
import type { RuleTables } from "../../engine/rule-tables.js";
import type { Hand } from "../../play/hand.js";
import type { Colors } from "../../report/text/layout.js";

const NONE = "     ";
const [LEFT, MIDDLE, RIGHT, BOTH] = ["●    ", "  ●  ", "    ●", "●   ●"];
const PIPS = [
  [NONE, MIDDLE, NONE],
  [LEFT, NONE, RIGHT],
  [LEFT, MIDDLE, RIGHT],
  [BOTH, NONE, BOTH],
  [BOTH, MIDDLE, BOTH],
  [BOTH, BOTH, BOTH],
];

function die(face: number, position: number, held: boolean): string[] {
  const [top, side, bottom] = held ? ["╔═══════╗", "║", "╚═══════╝"] : ["╭───────╮", "│", "╰───────╯"];
  return [
    top,
    ...PIPS[face - 1].map((pips) => `${side} ${pips} ${side}`),
    bottom,
    held ? ` ${position} HELD  ` : `    ${position}    `,
  ];
}

export function drawDice({ faces, held }: Hand, colors: Colors): string[] {
  const dice = faces.map((face, at) =>
    die(face, at + 1, held[at]).map((line) => (held[at] ? colors.green(line) : line)),
  );
  return dice[0].map((_, row) => `  ${dice.map((lines) => lines[row]).join("  ")}`.trimEnd());
}

export const rollName = ({ rollsLeft }: View, { rerolls }: RuleTables): string =>
  rollsLeft === 0 ? "Final roll" : `Roll ${rerolls + 1 - rollsLeft} of ${rerolls + 1}`;

/** The dice in a line, with the held ones in brackets. */
export const diceLine = ({ faces, held }: Hand, roll: string): string =>
  `${roll}: ${faces.map((face, at) => (held[at] ? `[${face}]` : face)).join(" ")}`;
