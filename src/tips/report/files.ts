import { describeRules } from "../../engine/rules.js";
import { fixed } from "../../report/format.js";
import { toCsv } from "../../report/games-csv.js";
import { documentOf, reproduction } from "../../report/html/document.js";
import { html, note, type Section, section, withDice } from "../../report/html/markup.js";
import { failureMarkup } from "../../report/html/page.js";
import type { TipsRecord } from "../record.js";
import { exampleText, gainText, HOW_TO_FOLLOW, headline, inPlaceOrder, isSheet, methodText } from "./words.js";

/** A long sheet is printed in smaller type, so that it stays on one page. */
const typeSize = (tips: number): number => (tips <= 12 ? 11 : tips <= 20 ? 8.5 : 7);

function sheet(record: TipsRecord): Section {
  const { start, fallbacks, notes, tips } = record;
  const otherwise = isSheet(record) ? fallbacks.join(" ") : `Play as ${start.name} does.`;
  const body = html`<div class="sheet" style="--type:${typeSize(tips.length)}pt"><p>${HOW_TO_FOLLOW}</p>
<ol>${inPlaceOrder(record).map(({ text }) => html`<li>${text}</li>\n`)}</ol>
<p><b>Where no tip applies:</b> ${otherwise}</p>
<ul class="note">${notes.map((each) => html`<li>${each}</li>\n`)}</ul></div>`;
  return section("sheet", "The tips", body);
}

function gains(record: TipsRecord): Section {
  const { start, tips, rules } = record;
  const items = tips.map(
    (tip) => html`<li value="${tip.place}"><p><b>${tip.text}</b></p><p>${gainText(tip)}</p>
${tip.example && note(withDice(exampleText(tip.example, rules)))}</li>\n`,
  );
  const about = `If you take them up one at a time, do so in this order. With none, the mean is ${fixed(start.mean, 1)}.`;
  return section(
    "gains",
    "What each tip gains",
    html`${note(`${about} ${methodText(record)}`)}<ol class="leaks">${items}</ol>`,
  );
}

function tipsPage(record: TipsRecord): string {
  const { start, tips, failure, rules } = record;
  return documentOf(
    isSheet(record) ? "Cheat sheet" : `Tips for ${start.name}`,
    [describeRules(rules)],
    [
      ...(failure ? [section("failures", "Failure", failureMarkup(String(start.name), failure))] : []),
      ...(tips.length > 0 || isSheet(record) ? [sheet(record)] : []),
      ...(tips.length > 0 ? [gains(record)] : []),
      reproduction(record),
    ],
    headline(record),
  );
}

const tipsCsv = ({ tips }: TipsRecord): string =>
  toCsv([
    ["tip", "place", "text", "gain", "ci95_low", "ci95_high", "mean"],
    ...tips.map(({ place, text, gain, ci95, mean }, at) => [at + 1, place, text, gain, ...ci95, mean]),
  ]);

export const tipsFiles = (record: TipsRecord): Record<string, string> => ({
  "tips.csv": tipsCsv(record),
  "result.json": `${JSON.stringify(record)}\n`,
  "report.html": tipsPage(record),
});
