import type { JudgedMove, Review, ScoredAgent } from "../../analysis/record.js";
import { fixed, mistakeText } from "../format.js";
import { COLUMNS, type Colors, columns, wrap } from "./layout.js";

const PATTERNS_SHOWN = 8;
const WORST_SHOWN = 3;
/** With more agents than this, each gets one line. */
const MOST_IN_FULL = 3;

/** A line that is too long breaks before the better move, and never among the dice. */
export function mistakeLines(move: JudgedMove): string[] {
  const line = `  Lost ${fixed(move.loss)} in ${mistakeText(move)}`;
  return line.length <= COLUMNS ? [line] : line.replace("; ", "\n    ").split("\n");
}

function inFull(name: string, review: Review, colors: Colors): string[][] {
  const { holds, boxes, turns, patterns, worst } = review;
  const lost = holds.pointsPerGame + boxes.pointsPerGame;
  if (patterns.length === 0) return [[colors.bold(`${name} lost nothing against perfect play in these games.`)]];
  const split = `${fixed(holds.pointsPerGame, 1)} on holds, ${fixed(boxes.pointsPerGame, 1)} on box choices`;
  const byTurn = [turns.map(({ turn }) => String(turn)), turns.map(({ pointsPerGame }) => fixed(pointsPerGame, 1))];
  return [
    [
      ...wrap(`${name} loses ${fixed(lost, 1)} points a game: ${split}`).map(colors.bold),
      ...patterns
        .slice(0, PATTERNS_SHOWN)
        .flatMap(({ pattern, pointsPerGame }) =>
          wrap(`${pattern}: ${fixed(pointsPerGame)} points a game`, "  ", "    "),
        ),
    ],
    [colors.bold("Points lost by turn"), ...columns(byTurn, "r").map((line) => `  ${line}`)],
    [
      colors.bold("Costliest decisions"),
      ...worst.slice(0, WORST_SHOWN).flatMap((each) => [...mistakeLines(each), colors.dim(`    ${each.replay}`)]),
    ],
  ];
}

export function reviewParagraphs(agents: readonly ScoredAgent[], colors: Colors): string[][] {
  const reviewed = agents.flatMap(({ name, review }) => (review ? [{ name, review }] : []));
  if (reviewed.length <= MOST_IN_FULL) return reviewed.flatMap(({ name, review }) => inFull(name, review, colors));
  const rows = reviewed.map(
    ({
      name,
      review: {
        patterns: [top],
      },
    }) => [name, fixed(top?.pointsPerGame ?? 0), top?.pattern ?? "none"],
  );
  return [[colors.bold("Each agent's largest leak, in points a game (all are in leaks.csv)"), ...columns(rows, "lrl")]];
}
