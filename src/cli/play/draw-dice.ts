import { rollName } from "../../play/news.js";
import type { Session } from "../../play/session.js";
import type { Colors } from "../../report/text/layout.js";

const NONE = "     ";
const LEFT = "●    ";
const MIDDLE = "  ●  ";
const RIGHT = "    ●";
const BOTH = "●   ●";
/** By face, where 0 is a die that is yet to be typed. */
const PIPS = [
  [NONE, "  ?  ", NONE],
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
    ...PIPS[face].map((pips) => `${side} ${pips} ${side}`),
    bottom,
    held ? ` ${position} HELD  ` : `    ${position}    `,
  ];
}

export function drawDice(session: Session, colors: Colors): string[] {
  const { held } = session.hand;
  const dice = session.faces.map((face, at) =>
    die(face, at + 1, held[at]).map((line) => (held[at] ? colors.green(line) : line)),
  );
  return dice[0].map((_, row) => `  ${dice.map((lines) => lines[row]).join("  ")}`.trimEnd());
}

/** The dice in a line, with the held ones in brackets. */
export const diceLine = ({ faces, hand, game }: Session): string =>
  `${rollName(game)}: ${faces.map((face, at) => (hand.held[at] ? `[${face}]` : face || "?")).join(" ")}`;
