import { bestShare, botsFirst, type MatchResult, type Result, ranked, shareAgainst } from "../../analysis/record.js";
import { describeRules } from "../../engine/rules.js";
import type { Failure } from "../../job/fault.js";
import type { Job } from "../../job/job.js";
import { gamesPerDeal } from "../../job/job.js";
import { failureFields, failureHeadline } from "../failure.js";
import { fixed, plural } from "../format.js";
import { headline, rankedBy } from "../headline.js";
import { agentTable, decisionText, notesOn, rankingTable, shareText } from "../tables.js";
import { dotChart } from "./charts.js";
import { documentOf, reproduction } from "./document.js";
import { leaks } from "./leaks.js";
import { html, type Markup, note, type Section, section } from "./markup.js";
import { pairs } from "./pairs.js";
import { boxes, distributions, means, reaching } from "./scores.js";
import { columnKey, htmlTable } from "./table.js";
import { winLosses } from "./wins.js";

const MOST_NAMED_IN_TITLE = 3;

function title({ kind, agents }: Result): string {
  const names = agents.map(({ name }) => name);
  const who =
    names.length > MOST_NAMED_IN_TITLE ? plural(names.length, "agent") : names.join(kind === "match" ? " vs " : ", ");
  return `${{ bench: "Benchmark", exact: "Exact figures", match: "Match" }[kind]}: ${who}`;
}

function subtitle({ kind, agents, rules, seed, games, complete, saved }: Result): string {
  if (saved)
    return `${describeRules(rules)} · ${plural(saved.games, "game")} saved from before the failure · seed ${seed}`;
  const each =
    agents.length > gamesPerDeal({ kind: kind as Job["kind"] })
      ? ` for each ${kind === "match" ? "pair" : "agent"}`
      : "";
  const sample = games === null ? "no sampling" : `${plural(games, "game")}${each} · seed ${seed}`;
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
  const table = html`${warnings}${body.length > 1 && note(`By ${rankedBy(result)}.`)}${htmlTable(headings, named, "narrow")}${note(notesOn(rows).join(" · "))}${columnKey(headings)}`;
  return section("ranking", body.length > 1 ? "Ranking" : "Figures", table);
}

function shares({ ranking: rows }: MatchResult): Section {
  const dots = rows.map((row) => {
    const { share, ci95 } = bestShare(row);
    return {
      name: row.name,
      value: share * 100,
      interval: ci95?.map((end) => end * 100) ?? null,
      text: shareText({ share, ci95 }),
    };
  });
  const about = `In percent, with 95% intervals${rows[0]?.review ? ", and with the luck of the dice taken out" : ""}.`;
  return section("shares", "Share of games won", html`${note(about)}${dotChart(dots, [0, 100])}`);
}

/** A phone has room for about this many columns of shares. */
const MOST_CROSS_COLUMNS = 6;

function crossTable(result: MatchResult): Section | undefined {
  const names = result.ranking.map(({ name }) => name);
  if (names.length < 3) return undefined;
  const cell = (name: string, other: string): string => {
    const share = shareAgainst(result, name, other);
    return share === undefined ? "·" : fixed(100 * share, 0);
  };
  const rows = names.map((name, place) => [
    html`<span class="rank">${place + 1}</span> ${name}`,
    ...names.map((other) => cell(name, other)),
  ]);
  const table = htmlTable(
    ["Agent", ...names.map((_, place) => `vs ${place + 1}`)],
    rows,
    names.length > MOST_CROSS_COLUMNS ? "always" : "never",
  );
  return section(
    "cross",
    "Who beats whom",
    html`${note("The percentage of games that each row takes from the agent with each number.")}<div class="cross">${table}</div>`,
  );
}

export function failureMarkup(name: string, failure: Failure): Markup {
  const fields = failureFields(failure).map(([label, text]) => html`<dt>${label}</dt><dd>${text}</dd>`);
  const log = failure.log?.trim() && html`<dt>Log</dt><dd><pre>${failure.log.trimEnd()}</pre></dd>`;
  return html`<h3>${failureHeadline(name, failure)}</h3><dl>${fields}${log}<dt>Reproduce</dt><dd><pre>${failure.reproduce}</pre></dd></dl>`;
}

function failures({ agents, saved }: Result): Section | undefined {
  const parts = agents.flatMap(({ name, failure }) => (failure ? [failureMarkup(name, failure)] : []));
  const figures = saved && html`<p>To see the figures of the saved games:</p><pre>${saved.command}</pre>`;
  return parts.length > 0 ? section("failures", "Failures", html`${parts}${figures}`) : undefined;
}

function sectionsOf(result: Result): Section[] {
  const agents = botsFirst(result);
  const scored = agents.length > 0;
  return [
    scored && ranking(result),
    failures(result),
    result.kind === "match" ? winLosses(result) : leaks(agents, result.rules),
    scored && result.kind === "match" && shares(result),
    result.kind === "match" && crossTable(result),
    pairs(result),
    ...(scored ? [distributions(agents), reaching(agents), means(ranked(result)), boxes(agents)] : []),
  ].filter((each) => each !== false && each !== undefined);
}

export function reportPage(result: Result): string {
  return documentOf(
    title(result),
    [subtitle(result), decisionText(result) ?? ""],
    [...sectionsOf(result), reproduction(result)],
    headline(result),
  );
}
