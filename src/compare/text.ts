import { printable } from "../common/text.js";
import { describeRules } from "../engine/rules.js";
import { fixed, margin, percent, plural, signed } from "../report/format.js";
import { shownInterval } from "../report/tables.js";
import type { Colors } from "../report/text/layout.js";
import { COLUMNS, columns, paragraphs, table, widthOf, wrap } from "../report/text/layout.js";
import type { ComparedRuns, Moved, RunComparison } from "./record.js";
import { sinceFirst } from "./record.js";

const MOVES_SHOWN = 5;
const MOST_IN_FULL = 3;
/** A smaller change would print as 0.0. */
const VISIBLE = 0.05;

const agentName = ({ agents: [a, b], opponent }: RunComparison): string =>
  (a === b ? a : `${a} → ${b}`) + (opponent ? ` against ${opponent}` : "");

function runLines({ runs }: ComparedRuns): string[] {
  return runs.flatMap(({ path, games, seed, failed }, at) => {
    const sample = games === null ? "exact" : `${plural(games, "game")}, seed ${printable(seed ?? "")}`;
    const failures = failed.length > 0 ? `; failed: ${failed.join(", ")}` : "";
    return wrap(`${path} (${sample}${failures})`, `Run ${at + 1}  `, "       ");
  });
}

export function changeCells({ a, difference, ci95, better, verdict, method, opponent }: RunComparison): string[] {
  const scale = opponent === undefined ? 1 : 100;
  const words = better === null ? verdict : better === a ? "worse" : "better";
  return [
    signed(-difference * scale, method === "exact" ? 4 : 2) + margin(shownInterval({ ci95, verdict }), scale),
    words,
    method,
  ];
}

/** Long names get lines of their own. */
function changeLines(comparisons: RunComparison[], colors: Colors): string[] {
  const rows = comparisons.map((pair) => [
    agentName(pair),
    ...pair.means.map((mean) => (pair.opponent === undefined ? fixed(mean) : percent(mean, 2))),
    ...changeCells(pair),
  ]);
  const all = [
    ["Agent", ...comparisons[0].runs.map((run) => `Run ${run + 1}`), "Change", "Verdict", "Method"],
    ...rows,
  ];
  const lines = table(all, "lrrrl", colors);
  if (lines.every((line) => widthOf(line) <= COLUMNS)) return lines;
  const [heading, ...figures] = table(
    all.map(([, ...rest]) => ["", ...rest]),
    "lrrrl",
    colors,
  );
  return [heading, ...figures.flatMap((line, at) => [rows[at][0], line])];
}

function movedLines(title: string, moved: Moved[], colors: Colors): string[] {
  const shown = moved.filter(({ a, b }) => Math.abs(b - a) >= VISIBLE).slice(0, MOVES_SHOWN);
  if (shown.length === 0) return [];
  const figures = columns(
    shown.map(({ a, b }) => [signed(b - a, 1), `${fixed(a, 1)} →`, fixed(b, 1)]),
    "r",
  );
  const lines = shown.flatMap(({ name }, at) => wrap(name, `  ${figures[at]}  `, " ".repeat(figures[at].length + 4)));
  return [...wrap(title).map(colors.bold), ...lines];
}

export function comparedText(compared: ComparedRuns, colors: Colors): string {
  const { rules, runs, comparisons } = compared;
  const fromFirst = runs.map((_, run) => sinceFirst(comparisons, run));
  const tables = fromFirst.flatMap((pairs) => runs.map((_, run) => pairs.filter(({ runs: [from] }) => from === run)));
  const overall = fromFirst[runs.length - 1];
  const inFull =
    overall.length === 1 ? overall : overall.filter(({ better }) => better !== null).slice(0, MOST_IN_FULL);
  return paragraphs(
    [`Rules  ${describeRules(rules)}`, ...runLines(compared)],
    ...tables.map((pairs) => (pairs.length > 0 ? changeLines(pairs, colors) : [])),
    runs[0].kind === "match" ? [colors.dim("These are shares of games won. The change is in percentage points.")] : [],
    ...inFull.flatMap((pair) => [
      movedLines(`Boxes that moved most for ${agentName(pair)}, in points a game`, pair.boxes, colors),
      movedLines(`Leaks that moved most for ${agentName(pair)}, in points lost a game`, pair.habits, colors),
    ]),
    inFull.length < overall.length || runs.length > 2
      ? [colors.dim("--json has the boxes and leaks of every pair.")]
      : [],
  );
}
