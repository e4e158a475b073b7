/** The odds of a card, as text and as files. */

import type { Odds, WinOdds } from "../analysis/odds.js";
import { tablesFor } from "../engine/rule-tables.js";
import { describeRules } from "../engine/rules.js";
import { chanceText, plural, rivalryText, signed } from "./format.js";
import { toCsv } from "./games-csv.js";
import { lineChart } from "./html/charts.js";
import { documentOf, reproduction } from "./html/document.js";
import { html, note, section } from "./html/markup.js";
import { htmlTable } from "./html/table.js";
import type { Colors } from "./text/layout.js";
import { paragraphs, table, wrap } from "./text/layout.js";

const MOST_ROWS = 14;
const BAR = 24;
const HEADINGS = ["Score", "Playing for it", "Playing normally", "Gain"];
const ABOUT =
  "Your chance of ending on each score or more: if you play for that very score, and if you play normally, for the highest mean. " +
  "The gain is the difference, in percentage points.";
/** Scores that are reached all but this often are not worth a row. */
const ALL_BUT = 0.0005;

/** From the last score that is as good as sure to the first that is impossible. */
function inDoubt({ targets }: Odds): Odds["targets"] {
  const first = Math.max(
    0,
    targets.findLastIndex(({ optimal }) => optimal >= 1 - ALL_BUT),
  );
  const lost = targets.findIndex(({ best }) => best === 0);
  return targets.slice(first, lost < 0 ? undefined : lost + 1);
}

/** Round scores, and the last one. */
function shown(odds: Odds): Odds["targets"] {
  const all = inDoubt(odds);
  const step = [1, 2, 5, 10, 20, 25, 50, 100, 250].find((each) => all.length / each <= MOST_ROWS) ?? 1000;
  return all.filter(({ score }, at) => score % step === 0 || at === all.length - 1);
}

const cells = ({ score, best, optimal }: Odds["targets"][number]): string[] => [
  `${score}+`,
  chanceText(best, 1),
  chanceText(optimal, 1),
  signed(100 * (best - optimal), 1),
];

function cardLine({ total, open, rules }: Odds | WinOdds): string {
  if (open.length === 0) return `full, with ${plural(total, "point")}`;
  return open.length === tablesFor(rules).listed(tablesFor(rules).unfilled(0)).length && total === 0
    ? "empty"
    : `${plural(total, "point")}; open: ${open.join(", ")}`;
}

const heading = (odds: Odds | WinOdds): string[] => [
  `Rules  ${describeRules(odds.rules)}`,
  ...wrap(cardLine(odds), "Card   ", "       "),
];

const winSentence = ({ win }: WinOdds): string => `With you to move, your chance of winning is ${chanceText(win, 2)}.`;

export function oddsText(odds: Odds | WinOdds, colors: Colors): string {
  if ("win" in odds)
    return paragraphs(
      [...heading(odds), ...wrap(rivalryText(odds), "Aim    ", "       ")],
      [colors.bold(winSentence(odds))],
    );
  const rows = shown(odds).map((row) => [...cells(row), colors.cyan("█".repeat(Math.round(row.best * BAR)))]);
  return paragraphs(heading(odds), table([[...HEADINGS, ""], ...rows], "rrrrl", colors), wrap(ABOUT).map(colors.dim));
}

function oddsPage(odds: Odds): string {
  const rows = inDoubt(odds);
  const chart = lineChart("Chance of each score or more", { first: rows[0].score, step: 1, bands: false }, [
    { name: "playing for that score", agent: 0, shares: rows.map(({ best }) => best) },
    { name: "playing for the mean", agent: 1, shares: rows.map(({ optimal }) => optimal) },
  ]);
  const below = note("Every score is in odds.csv, with all its digits.");
  return documentOf(
    "Odds",
    [describeRules(odds.rules), `Card: ${cardLine(odds)}`],
    [
      section(
        "odds",
        "Chance of each score",
        html`${note(ABOUT)}${rows.length > 1 && chart}${htmlTable(HEADINGS, shown(odds).map(cells), "never")}${below}`,
      ),
      reproduction(odds),
    ],
  );
}

const winPage = (odds: WinOdds): string =>
  documentOf(
    "Odds",
    [describeRules(odds.rules), `Card: ${cardLine(odds)}`],
    [
      section("odds", "Chance of winning", html`<p><b>${winSentence(odds)}</b></p>${note(rivalryText(odds))}`),
      reproduction(odds),
    ],
  );

export function oddsFiles(odds: Odds | WinOdds): Record<string, string> {
  const record = { "result.json": `${JSON.stringify(odds)}\n` };
  if ("win" in odds) return { ...record, "report.html": winPage(odds) };
  const rows = odds.targets.map(({ score, best, optimal }) => [score, best, optimal]);
  return { "odds.csv": toCsv([["score", "best", "optimal"], ...rows]), ...record, "report.html": oddsPage(odds) };
}
