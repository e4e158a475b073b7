import type { JudgedMove, Review, ScoredAgent } from "../../analysis/record.js";
import { botsFirst, type CausedLeak, isBot, type Result } from "../../analysis/record.js";
import { printable } from "../../common/text.js";
import type { Rules } from "../../engine/rules.js";
import { fixed, mistakeText, signed } from "../format.js";
import { besideOptimal, exampleText, leakNotes, lossHeadline, ratesText, TIPS_NOTE } from "../leaks.js";
import { COLUMNS, type Colors, columns, table, wrap } from "./layout.js";

const LEAKS_SHOWN = 5;

/** With more agents than this, each gets only its largest leak. */
const MOST_IN_FULL = 3;

/** A line that is too long breaks before the better move, and never among the dice. */
export function mistakeLines(move: JudgedMove): string[] {
  const line = `  Lost ${fixed(move.loss)} in ${mistakeText(move)}`;
  return line.length <= COLUMNS ? [line] : line.replace("; ", "\n    ").split("\n");
}

/** Only the largest has an example. The page has one for each. */
function leakLines(leak: CausedLeak, place: number, rules: Rules, colors: Colors): string[] {
  const example = [...wrap(exampleText(leak, rules), "   "), `   ${leak.example.advise}`];
  return [
    ...wrap(leak.text, `${place + 1}. `, "   ").map(colors.yellow),
    ...(place === 0 ? example.map(colors.dim) : []),
  ];
}

function boxLines(agent: ScoredAgent, review: Review, rules: Rules, colors: Colors): string[] {
  const rows = besideOptimal(agent, review.optimal, rules).map((row) => [
    row.name,
    ...[row.own, row.optimal].map((points) => fixed(points, 1)),
    signed(row.own - row.optimal, 1),
    ratesText(row),
  ]);
  return table([["Points by box", "Its", "Optimal", "Gap", ""], ...rows], "lrrrl", colors);
}

function inFull(agent: ScoredAgent, review: Review, rules: Rules, colors: Colors): string[][] {
  const { leaks, turns, worst } = review;
  const headline = wrap(lossHeadline(agent.name, review)).map(colors.bold);
  if (leaks.length === 0) return [headline];
  const byTurn = [turns.map(({ turn }) => String(turn)), turns.map(({ pointsPerGame }) => fixed(pointsPerGame, 1))];
  const shown = leaks.slice(0, LEAKS_SHOWN);
  return [
    [
      ...headline,
      ...shown.flatMap((leak, place) => leakLines(leak, place, rules, colors)),
      ...leakNotes(shown).map(colors.dim),
    ],
    boxLines(agent, review, rules, colors),
    [colors.bold("Points lost by turn"), ...columns(byTurn, "r").map((line) => `  ${line}`)],
    [colors.bold("Costliest decision"), ...mistakeLines(worst[0]), colors.dim(`    ${worst[0].replay}`)],
  ];
}

export function reviewParagraphs(result: Result, colors: Colors): string[][] {
  const reviewed = botsFirst(result).flatMap((agent) => (agent.review ? [{ agent, review: agent.review }] : []));
  const bots = reviewed.filter(({ agent }) => isBot(agent));
  // Beside a user's bots, the built-in agents are there to be compared with, and not to be mended.
  const inDetail =
    (bots.length > 0 ? bots : reviewed).length <= MOST_IN_FULL ? (bots.length > 0 ? bots : reviewed) : [];
  const others = reviewed.slice(inDetail.length);
  const briefly = others.flatMap(({ agent, review }) =>
    wrap(`${agent.name}: ${review.leaks[0]?.text ?? "Loses nothing."}`, "", "    "),
  );
  const leaking = ({ review }: { review: Review }): boolean => review.leaks.length > 0;
  const mendable = inDetail.length > 0 ? inDetail.filter(leaking) : reviewed.filter(leaking).slice(0, 1);
  const commands = mendable.flatMap(({ review }) => (review.tips ? [`  ${printable(review.tips)}`] : []));
  return [
    ...inDetail.flatMap(({ agent, review }) => inFull(agent, review, result.rules, colors)),
    briefly.length > 0
      ? [colors.bold("The largest leak of each (all are in report.html and leaks.csv)"), ...briefly]
      : [],
    reviewed.length > 0 && result.kind !== "match" && result.target !== undefined
      ? ["Leaks count against the highest mean, which play for a target gives up."]
      : [],
    commands.length > 0 ? [TIPS_NOTE, ...commands] : [],
  ];
}
