/** The report of a card's odds, and its files. */

import type { Odds, WinOdds } from "../analysis/odds.js";
import { tablesFor } from "../engine/rule-tables.js";
import { describeRules } from "../engine/rules.js";
import { type Fact, inTerminal, note, onPage, type Report, type Section, section, sentence, table } from "./blocks.js";
import { chanceText, plural, rivalryText, signed } from "./format.js";
import { toCsv } from "./games-csv.js";
import { recordFiles } from "./html/print.js";

const MOST_ROWS = 14;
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

function chances(odds: Odds): Section {
  const all = inDoubt(odds);
  const series = [
    { name: "playing for that score", agent: 0, shares: all.map(({ best }) => best) },
    { name: "playing for the mean", agent: 1, shares: all.map(({ optimal }) => optimal) },
  ];
  const axis = { first: all[0].score, step: 1, bands: false };
  const rows = shown(odds);
  return section(
    "odds",
    "Chance of each score",
    all.length > 1 && { kind: "lines", label: "Chance of each score or more", axis, series },
    inTerminal(table([[...HEADINGS, ""], ...rows.map((row) => [...cells(row), { text: "", bar: row.best }])], "rrrrl")),
    onPage(table([HEADINGS, ...rows.map(cells)], "lr", { grid: true })),
    note(ABOUT),
    onPage(note("Every score is in odds.csv, with all its digits.")),
  );
}

export function oddsReport(odds: Odds | WinOdds): Report {
  const facts: Fact[] = [
    ["Rules", describeRules(odds.rules)],
    ["Card", cardLine(odds)],
  ];
  if (!("win" in odds)) return { title: "Odds", facts, sections: [chances(odds)], origin: odds };
  const chance = sentence(`With you to move, your chance of winning is ${chanceText(odds.win, 2)}.`, "strong");
  const sections = [section("odds", "Chance of winning", chance)];
  return { title: "Odds", facts: [...facts, ["Aim", rivalryText(odds)]], sections, origin: odds };
}

export function oddsFiles(odds: Odds | WinOdds): Record<string, string> {
  const files = recordFiles(odds, oddsReport(odds));
  if ("win" in odds) return files;
  const rows = odds.targets.map(({ score, best, optimal }) => [score, best, optimal]);
  return { "odds.csv": toCsv([["score", "best", "optimal"], ...rows]), ...files };
}
