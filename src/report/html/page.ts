import { botsFirst, type MatchResult, type Result, ranked } from "../../analysis/record.js";
import { describeRules } from "../../engine/rules.js";
import type { Failure } from "../../job/fault.js";
import { failureFields, failureHeadline } from "../failure.js";
import { plural } from "../format.js";
import { agentTable, decisionText, notesOn, rankingTable, shareText } from "../tables.js";
import { dotChart } from "./charts.js";
import { documentOf, reproduction } from "./document.js";
import { leaks } from "./leaks.js";
import { html, type Markup, note, type Section, section } from "./markup.js";
import { pairs } from "./pairs.js";
import { boxes, distributions, means, reaching } from "./scores.js";
import { columnKey, htmlTable } from "./table.js";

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

function ranking(result: Result): Section {
  const rows = result.kind === "match" ? rankingTable(result, false) : agentTable(result);
  const [[, ...headings], ...body] = rows;
  const named = body.map(([rank, name, ...figures]) => [
    html`${body.length > 1 && html`<span class="rank">${rank}</span> `}${name}`,
    ...figures,
  ]);
  const warnings = result.warnings?.map((warning) => html`<p><b>Warning:</b> ${warning}</p>`);
  const table = html`${warnings}${htmlTable(headings, named, "narrow")}${note(notesOn(rows).join(" · "))}${columnKey(headings)}`;
  return section("ranking", body.length > 1 ? "Ranking" : "Figures", table);
}

function shares({ ranking: rows }: MatchResult): Section {
  const dots = rows.map((row) => ({
    name: row.name,
    value: row.share * 100,
    interval: row.ci95?.map((end) => end * 100) ?? null,
    text: shareText(row),
  }));
  return section("shares", "Share of games won", html`${note("In percent, with 95% intervals.")}${dotChart(dots)}`);
}

export function failureMarkup(name: string, failure: Failure): Markup {
  const fields = failureFields(failure).map(([label, text]) => html`<dt>${label}</dt><dd>${text}</dd>`);
  const log = failure.log?.trim() && html`<dt>Log</dt><dd><pre>${failure.log.trimEnd()}</pre></dd>`;
  return html`<h3>${failureHeadline(name, failure)}</h3><dl>${fields}${log}<dt>Reproduce</dt><dd><pre>${failure.reproduce}</pre></dd></dl>`;
}

function failures({ agents }: Result): Section | undefined {
  const parts = agents.flatMap(({ name, failure }) => (failure ? [failureMarkup(name, failure)] : []));
  return parts.length > 0 ? section("failures", "Failures", html`${parts}`) : undefined;
}

function sectionsOf(result: Result): Section[] {
  const agents = botsFirst(result);
  const scored = agents.length > 0;
  return [
    scored && ranking(result),
    failures(result),
    leaks(agents, result.rules),
    scored && result.kind === "match" && shares(result),
    pairs(result),
    ...(scored ? [distributions(agents), reaching(agents), means(ranked(result)), boxes(agents)] : []),
  ].filter((each) => each !== false && each !== undefined);
}

export function reportPage(result: Result): string {
  return documentOf(
    title(result),
    [subtitle(result), decisionText(result) ?? ""],
    [...sectionsOf(result), reproduction(result)],
  );
}
