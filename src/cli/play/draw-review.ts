import { costliest, type GameReview, type PlayerReview } from "../../play/game-review.js";
import { isMistake } from "../../play/grading.js";
import { barsOf, type History, historyWords } from "../../play/history.js";
import { scoreText } from "../../play/news.js";
import {
  bestMoves,
  decisionWords,
  mistakeWords,
  reviewWords,
  turnsOf,
  yardstickWords,
} from "../../play/review-words.js";
import { fixed, signed } from "../../report/format.js";
import { bar } from "../../report/text/histogram.js";
import type { Colors } from "../../report/text/layout.js";
import { paragraphs, table, wrap } from "../../report/text/layout.js";
import { sumText } from "../../report/text/replay.js";

const MOST_BARS = 12;
const LONGEST_BAR = 50;
const MORE = "For every move, graded: yahtzee-sim review --moves";

function playerLines(player: PlayerReview, review: GameReview, colors: Colors, shown: number): string[] {
  const { luck, skill, mistakes, notes } = reviewWords(player);
  const field = (label: string, text?: string): string[] =>
    text ? wrap(text, `  ${label.padEnd(7)}`, " ".repeat(9)) : [];
  const whole = review.finished && player.skippedTurns.length === 0 && player.playsFor === "mean";
  const unplayed = player.left ? ` − ${fixed(player.unplayedPoints)} not played` : "";
  const sum = `${player.name}: ${sumText(player, review.optimalMean, "skill")}${unplayed}`;
  return [
    colors.bold(`${player.name} ${player.left ? "left on" : review.finished ? "scored" : "has"} ${player.total}`),
    ...field("Luck", luck),
    ...field("Skill", skill),
    ...mistakes.slice(0, shown).flatMap((mistake, at) => wrap(mistake, `  ${at + 1}. `, "     ")),
    ...notes.flatMap((text) => wrap(text, "  ")),
    ...(whole ? wrap(sum, "  ").map(colors.dim) : []),
  ];
}

const openingLines = (review: GameReview): string[] => [
  ...(review.finished ? [] : ["This game is not finished, so this is its story so far."]),
  ...wrap(yardstickWords(review)),
];

/** A row for each player, and the game's costliest moves. */
function briefLines({ players }: GameReview, colors: Colors, shown: number): string[][] {
  const rows = players.map((player) => [
    player.name,
    scoreText(player),
    ...[player.luck, -player.loss].map((points) => signed(points, 0)),
    `${bestMoves(player)} of ${player.decisions.length}`,
  ]);
  const worst = players
    .flatMap((player) => costliest(player).map((mistake) => ({ name: player.name, mistake })))
    .sort((a, b) => b.mistake.grading.cost - a.mistake.grading.cost);
  return [
    table([["Player", "Score", "Luck", "Skill", "Best moves"], ...rows], "lr", colors),
    worst.slice(0, shown).flatMap(({ name, mistake }) => wrap(`${name}: ${mistakeWords(mistake)}`, "", "  ")),
  ];
}

/** The fullest form that fits the rows. */
export function drawReview(review: GameReview, colors: Colors, rows = Number.POSITIVE_INFINITY): string {
  const forms = [
    ...[3, 2].map((shown) => review.players.map((player) => playerLines(player, review, colors, shown))),
    ...[4, 3, 2, 1, 0].map((shown) => briefLines(review, colors, shown)),
  ].map((groups) => paragraphs(openingLines(review), ...groups, [colors.dim(MORE)]));
  return forms.find((text) => text.split("\n").length - 1 <= rows) ?? forms[forms.length - 1];
}

function moveLines(player: PlayerReview, { rules }: GameReview, colors: Colors): string[][] {
  return turnsOf(player, rules).map(({ heading, card, decisions }) => [
    colors.bold(heading),
    ...wrap(card, "  ", "    ").map(colors.dim),
    ...decisions.flatMap((decision) =>
      wrap(decisionWords(decision), `  ${decision.grading.grade.padEnd(9)}`, " ".repeat(11)).map(
        isMistake(decision.grading) ? colors.yellow : String,
      ),
    ),
  ]);
}

export const drawMoves = (review: GameReview, colors: Colors): string =>
  paragraphs(
    openingLines(review),
    ...review.players.flatMap((player) => [
      playerLines(player, review, colors, 0),
      ...moveLines(player, review, colors),
    ]),
  );

export function historyLines(history: History, colors: Colors): string[][] {
  const [headline, ...rest] = historyWords(history);
  const bars = barsOf(history, MOST_BARS);
  const rows = bars.map(({ label, pointsLost, length }) => [
    label,
    fixed(pointsLost, 1),
    colors.cyan(bar(length * LONGEST_BAR)),
  ]);
  const chart = bars.length === 0 ? [] : table([["Game", "Points lost", ""], ...rows], "rrl", colors);
  return [wrap(headline).map(colors.bold), chart, rest.flatMap((text) => wrap(text))];
}
