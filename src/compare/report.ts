/** The report of `compare`. Its page is a gradebook. */

import { TOO_CLOSE } from "../analysis/verdicts.js";
import { describeRules } from "../engine/rules.js";
import {
  type Block,
  type Blocks,
  type Cell,
  type Fact,
  group,
  inDocuments,
  inTerminal,
  note,
  onPage,
  type Report,
  type Section,
  section,
  sentence,
  table,
} from "../report/blocks.js";
import { fixed, MISSING, plural, signed } from "../report/format.js";
import { forgivenNotes, shareText } from "../report/run/tables.js";
import { agentName, figureCells, headline, verdictCell } from "./changes.js";
import { type Fate, fatesOf } from "./fates.js";
import { sampleText } from "./origin.js";
import { type ComparedRuns, type Moved, type RunComparison, type RunFigures, sinceFirst } from "./record.js";

const MOVES_SHOWN = 5;
const MOST_IN_FULL = 3;
/** A smaller change would print as 0.0. */
const VISIBLE = 0.05;

function runFact(run: ComparedRuns["runs"][number], at: number): Fact {
  const { path, failed } = run;
  return [`Run ${at + 1}`, `${path} (${sampleText(run)}${failed.length > 0 ? `; failed: ${failed.join(", ")}` : ""})`];
}

function matchingNotes(changes: readonly RunComparison[]): Blocks {
  const renamed = changes.filter(({ agents: [a, b] }) => a !== b);
  return renamed.map(({ agents: [a, b] }) =>
    note(`${a} is matched with ${b}, since each is the only agent that the other run lacks.`),
  );
}

/** `changes` are all between the same two runs, so they share their opponents. */
function opponentNotes(changes: readonly RunComparison[]): Blocks {
  const changed = new Set(changes.flatMap(({ changedOpponents = [] }) => changedOpponents));
  const names = [...new Set(changes.flatMap(({ opponents = [] }) => opponents))].sort().join(", ");
  const rows = changes.flatMap((pair) => {
    const judged = pair.againstUnchanged && { ...pair, ...pair.againstUnchanged, verdict: TOO_CLOSE };
    return judged ? [[agentName(pair), ...figureCells(judged), verdictCell(judged)]] : [];
  });
  const noneChanged = changes.some(({ better }) => better)
    ? "No file that we know of has changed, so a bot may read another that has."
    : "None of them has changed itself.";
  const unchanged = table([["Against the unchanged", "Before", "After", "Change", "Verdict"], ...rows], "lrrrl");
  return [
    note(
      `These are shares of games won against the others that are in both runs: ${names}. The change is in percentage points.`,
    ),
    note(changed.size > 0 ? `Changed themselves: ${[...changed].sort().join(", ")}.` : noneChanged),
    rows.length > 0 && unchanged,
  ];
}

/** One table has every agent. Where they began in different runs, each row names its own. */
function changeBlocks(changes: readonly RunComparison[], fates: readonly Fate[], last: number): Blocks {
  const starts = [...new Set(changes.map(({ runs: [from] }) => from))].sort((a, b) => a - b);
  const since = (text: string): string[] => (starts.length > 1 ? [text] : []);
  const before = starts.length > 1 ? "Then" : `Run ${(starts[0] ?? 0) + 1}`;
  const rows = changes
    .toSorted((a, b) => a.difference - b.difference)
    .map((pair) => [
      agentName(pair),
      ...since(`run ${pair.runs[0] + 1}`),
      ...figureCells(pair),
      verdictCell(pair),
      pair.method,
    ]);
  const others = fates.map(({ name, word, isBad }): Cell[] => [name, isBad ? { text: word, tone: "bad" } : word]);
  const headings = ["Agent", ...since("Since"), before, `Run ${last + 1}`, "Change", "Verdict", "Method"];
  const leastColumns = headings.length - 1;
  return [
    table([headings, ...rows, ...others], `l${since("l").join("")}rrrl`, { unexplained: true, leastColumns }),
    ...matchingNotes(changes),
    ...starts.flatMap((from) =>
      changes[0].opponents ? opponentNotes(changes.filter(({ runs }) => runs[0] === from)) : [],
    ),
  ];
}

function seatTable({ runs, seats }: RunComparison): Block | undefined {
  const rows = seats?.map((shares, seat) => [String(seat + 1), ...shares.map(shareText)]);
  return rows && table([["Seat", ...runs.map((run) => `Share in run ${run + 1}`)], ...rows], "lr");
}

function movedBlock(title: string, what: string, moved: readonly Moved[]): Block | false {
  const rows = moved
    .filter(({ a, b }) => Math.abs(b - a) >= VISIBLE)
    .slice(0, MOVES_SHOWN)
    .map(({ name, a, b }) => [name, fixed(a, 1), fixed(b, 1), signed(Number(fixed(b, 1)) - Number(fixed(a, 1)), 1)]);
  return rows.length > 0 && group(title, table([[what, "Before", "After", "Change"], ...rows], "lr"));
}

function moved(changes: readonly RunComparison[]): Section {
  const inFull = changes.length === 1 ? changes : changes.filter(({ better }) => better !== null);
  const blocks = inFull.flatMap((pair, at) => {
    const name = agentName(pair);
    const tables = [
      movedBlock(`Boxes that moved most for ${name}, in points a game`, "Box", pair.boxes),
      movedBlock(`Leaks that moved most for ${name}, in points lost a game`, "Leak", pair.habits),
    ];
    const folded =
      tables.some(Boolean) && onPage({ kind: "fold", summary: name, open: inFull.length === 1, blocks: tables });
    return [folded, ...(at < MOST_IN_FULL ? tables.map(inTerminal) : [])];
  });
  const more = Math.min(inFull.length, MOST_IN_FULL) < changes.length;
  return section(
    "moved",
    "What moved",
    ...blocks,
    inFull.some(({ habits }) => habits.length > 0) &&
      note("A review counts each mistake once, so the rest of a leak that shrank may now count under another."),
    more && inTerminal(sentence("--json has the boxes and leaks of every pair.")),
  );
}

/** Every figure is of one kind, so that any two can be compared: luck-free only if every run was reviewed. */
function runByRun({ runs, optimalMean }: ComparedRuns): Section[] {
  const luckFree = runs.every(({ reviewed }) => reviewed) && runs.some(({ kind }) => kind !== "exact");
  const figureOf = (found: RunFigures | undefined): number | null => {
    const share = luckFree ? found?.share : found?.plainShare;
    return share ? 100 * share.share : ((luckFree ? found?.luckFree?.mean : undefined) ?? found?.mean ?? null);
  };
  const ids = new Set(runs.flatMap(({ agents }) => agents.map(({ id }) => id)));
  const lines = [...ids].map((id) => {
    const found = runs.map(({ agents }) => agents.find((agent) => agent.id === id));
    const name = [...new Set(found.flatMap((each) => each?.name ?? []))].join(" → ");
    return { name, found, values: found.map(figureOf) };
  });
  const rows = lines.map(({ name, found, values }) => [
    name,
    ...values.map((value, run) =>
      found[run]?.failure
        ? "failed"
        : value === null
          ? MISSING
          : fixed(value) + (found[run]?.forgiven?.badAnswers ? "†" : ""),
    ),
  ]);
  const isMatch = runs.some(({ agents }) => agents.some(({ share }) => share));
  const what = isMatch ? "Percentage of games won" : "Mean score";
  const about = `${what}${isMatch ? " against everyone in that run" : ""}, ${luckFree ? "with the luck taken out" : "with the luck left in"}.`;
  const level = optimalMean === undefined ? undefined : { name: "Optimal", value: optimalMean };
  const figures = table([["Agent", ...runs.map((_, run) => `Run ${run + 1}`)], ...rows], "lr");
  return [
    section("chart", `${what} by run`, { kind: "trend", up: what, along: "Run", first: 1, lines, level }),
    section("figures", "Run by run", inDocuments(note(about)), inDocuments(figures)),
  ];
}

export function comparedReport(compared: ComparedRuns): Report {
  const { rules, runs, comparisons, warnings } = compared;
  const changes = sinceFirst(comparisons, runs.length - 1);
  const fates = fatesOf(compared);
  const lead = headline(changes, fates);
  const about =
    "Each agent is compared from its first run to the last. A paired row counts only the deals that both runs have, " +
    "and only a luck-free row has the luck of the dice taken out.";
  return {
    title: `Comparison of ${plural(runs.length, "run")}`,
    lead,
    facts: [["Rules", describeRules(rules)], ...runs.map(runFact)],
    sections: [
      section(
        "changes",
        "Changes",
        changes.length + fates.length > 2 && inTerminal(sentence(lead, "strong")),
        ...changeBlocks(changes, fates, runs.length - 1),
        ...changes.map(seatTable),
        ...runs.flatMap(({ agents }, run) =>
          forgivenNotes(agents.filter(({ forgiven }) => forgiven?.badAnswers)).map((text) =>
            note(`${text}, in run ${run + 1}`),
          ),
        ),
        ...[about, ...warnings].map((text) => inDocuments(note(text))),
      ),
      ...runByRun(compared),
      moved(changes),
    ],
    origin: compared,
  };
}
