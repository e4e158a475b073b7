import type { JudgedMove, Review, ScoredAgent } from "../../analysis/record.js";
import { botsFirst, type CausedLeak, isBot, type Result } from "../../analysis/record.js";
import type { Rules } from "../../engine/rules.js";
import { fixed, mistakeText, signed } from "../format.js";
import { besideOptimal, exampleText, lossHeadline, ratesText, whenText } from "../leaks.js";
import { COLUMNS, type Colors, columns, table, wrap } from "./layout.js";

const LEAKS_SHOWN = 5;
const EXAMPLES_SHOWN = 3;
/** With more agents than this, each gets only its largest leak. */
const MOST_IN_FULL = 3;
/** With more than this, that leak is cut to its first clause, so that a class fits on a screen or two. */
const MOST_WITH_WHEN = 5;

/** A line that is too long breaks before the better move, and never among the dice. */
export function mistakeLines(move: JudgedMove): string[] {
  const line = `  Lost ${fixed(move.loss)} in ${mistakeText(move)}`;
  return line.length <= COLUMNS ? [line] : line.replace("; ", "\n    ").split("\n");
}

function leakLines(leak: CausedLeak, place: number, rules: Rules, colors: Colors): string[] {
  const field = (label: string, text: string): string[] => wrap(text, `   ${label.padEnd(9)}`, " ".repeat(12));
  return [
    ...wrap(`${fixed(leak.pointsPerGame)} points a game: ${leak.cause}`, `${place + 1}. `, "   ").map(colors.yellow),
    ...field("When", whenText(leak)),
    ...(place < EXAMPLES_SHOWN
      ? [...field("Typical", exampleText(leak, rules)), colors.dim(`   ${leak.example.advise}`)]
      : []),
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
  return [
    [...headline, ...leaks.slice(0, LEAKS_SHOWN).flatMap((leak, place) => leakLines(leak, place, rules, colors))],
    boxLines(agent, review, rules, colors),
    [colors.bold("Points lost by turn"), ...columns(byTurn, "r").map((line) => `  ${line}`)],
    [colors.bold("Costliest decision"), ...mistakeLines(worst[0]), colors.dim(`    ${worst[0].replay}`)],
  ];
}

function topLeakText({ leaks: [top] }: Review, short: boolean): string {
  if (!top) return "none";
  const words = short ? top.cause.split(/, (?:and|where) /)[0] : `${top.cause}. When: ${top.when}.`;
  return `${fixed(top.pointsPerGame)}, ${words}`;
}

export function reviewParagraphs(result: Result, colors: Colors): string[][] {
  const reviewed = botsFirst(result).flatMap((agent) => (agent.review ? [{ agent, review: agent.review }] : []));
  const bots = reviewed.filter(({ agent }) => isBot(agent));
  // Beside a user's bots, the built-in agents are there to be compared with, and not to be mended.
  const inDetail =
    (bots.length > 0 ? bots : reviewed).length <= MOST_IN_FULL ? (bots.length > 0 ? bots : reviewed) : [];
  const others = reviewed.slice(inDetail.length);
  const briefly = others.flatMap(({ agent, review }) =>
    wrap(`${agent.name}: ${topLeakText(review, others.length > MOST_WITH_WHEN)}`, "", "    "),
  );
  return [
    ...inDetail.flatMap(({ agent, review }) => inFull(agent, review, result.rules, colors)),
    briefly.length > 0
      ? [colors.bold("The largest leak, in points a game (all are in report.html and leaks.csv)"), ...briefly]
      : [],
    reviewed.length > 0 && result.kind !== "match" && result.target !== undefined
      ? ["Leaks count against the highest mean, which play for a target gives up."]
      : [],
  ];
}
