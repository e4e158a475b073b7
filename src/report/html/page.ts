import { type AgentResult, type BenchResult, type MatchResult, type Result, ranked } from "../../analysis/record.js";
import { describeRules } from "../../engine/rules.js";
import { margin, percent, plural } from "../format.js";
import {
  agentTable,
  comparisonTable,
  MOST_PAIRS_SHOWN,
  notesOn,
  pairSentence,
  pairTable,
  type Rows,
  rankingTable,
} from "../tables.js";
import { dotChart } from "./charts.js";
import { leaks } from "./leaks.js";
import { html, htmlTable, type Markup } from "./markup.js";
import { boxes, distributions, means, reaching } from "./scores.js";
import { STYLE } from "./style.js";

const MOST_NAMED_IN_TITLE = 3;

function title({ kind, agents }: Result): string {
  const names = agents.map(({ name }) => name);
  const who =
    names.length > MOST_NAMED_IN_TITLE ? plural(names.length, "agent") : names.join(kind === "match" ? " vs " : ", ");
  return `${{ bench: "Benchmark", exact: "Exact figures", match: "Match" }[kind]}: ${who}`;
}

function subtitle({ rules, seed, games, complete }: Result): string {
  const sample = games === null ? "no sampling" : `${plural(games, "game")} · seed ${seed}`;
  return `${describeRules(rules)} · ${sample}${complete ? "" : " · incomplete"}`;
}

const rankedTable = (rows: Rows): Markup => html`${htmlTable(rows, 2)}<p class="note">${notesOn(rows).join(" · ")}</p>`;

function benchResults(result: BenchResult): Markup {
  const pairs = result.comparisons.length;
  return html`${rankedTable(agentTable(result))}${pairs > 0 && pairs <= MOST_PAIRS_SHOWN && htmlTable(comparisonTable(result), 1)}`;
}

function matchResults(result: MatchResult): Markup {
  const pairs = result.pairs.length <= MOST_PAIRS_SHOWN ? result.pairs : [];
  const dots = pairs.map(({ a, b, share, ci95 }) => ({
    name: `${a} vs ${b}`,
    value: share * 100,
    interval: ci95?.map((end) => end * 100) ?? null,
    text: percent(share, 2) + margin(ci95, 100),
  }));
  const records = pairs.map(
    (pair) => html`<h3>${pair.a} vs ${pair.b}</h3><p>${pairSentence(pair)}</p>${htmlTable(pairTable(pair), 1)}`,
  );
  return html`${rankedTable(rankingTable(result, true))}${pairs.length > 0 && html`<h2>Share of games won</h2>${dotChart(dots)}${records}`}`;
}

function failure({ name, failure }: AgentResult): Markup | undefined {
  if (!failure) return undefined;
  const where = failure.game === null ? "" : ` in game ${failure.game}`;
  return html`<h3>${name} failed${where}: ${failure.kind}</h3><p>${failure.message}</p><pre>${failure.reproduce}</pre>`;
}

/** One self-contained page. It has no scripts, and its policy forbids them and the network. */
export function reportPage(result: Result): string {
  const agents = ranked(result);
  return html`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${title(result)}</title><style>${STYLE}</style></head>
<body><main><h1>${title(result)}</h1><p class="note">${subtitle(result)}</p>
${result.warnings?.map((warning) => html`<p><b>Warning:</b> ${warning}</p>`)}
${result.kind === "match" ? matchResults(result) : benchResults(result)}
${agents.length > 0 && [distributions(agents), reaching(agents), means(agents), boxes(agents), leaks(agents)]}
${result.agents.map(failure)}
<h2>Reproduce this run</h2><pre>${result.command}</pre><p class="note">yahtzee-sim ${result.release}</p>
</main></body></html>
`.text;
}
