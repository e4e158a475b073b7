import { printable } from "../../common/text.js";

/** Markup that is safe to put in a page. Only `html` makes it, so users' text can only ever be text. */
export class Markup {
  constructor(readonly text: string) {}
}

type Part = Markup | string | number | false | undefined | null | readonly Part[];

function render(part: Part): string {
  if (part instanceof Markup) return part.text;
  if (typeof part === "number") return String(Number(part.toFixed(2)));
  if (typeof part === "string") return printable(part).replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`);
  return part ? part.map(render).join("") : "";
}

export const html = (literals: TemplateStringsArray, ...parts: Part[]): Markup =>
  new Markup(literals.map((literal, at) => literal + render(parts[at])).join(""));

/** A table under a heading row. The first `labels` columns are text, and the rest are figures. */
export function htmlTable([heading, ...rows]: readonly (readonly (string | Markup)[])[], labels: number): Markup {
  const kind = (at: number): string => (at < labels ? "label" : "");
  const span = (row: readonly unknown[], at: number): number => (at === row.length - 1 ? heading.length - at : 1);
  const cells = (row: readonly (string | Markup)[]): Markup[] =>
    row.map((cell, at) =>
      span(row, at) > 1
        ? html`<td class="label" colspan="${span(row, at)}">${cell}</td>`
        : html`<td class="${kind(at)}">${cell}</td>`,
    );
  return html`<div class="scroll" tabindex="0"><table>
<thead><tr>${heading.map((cell, at) => html`<th class="${kind(at)}" scope="col">${cell}</th>`)}</tr></thead>
<tbody>${rows.map((row) => html`<tr>${cells(row)}</tr>\n`)}</tbody></table></div>`;
}

/** A figure over a bar that fills this share of its cell. */
export const barCell = (text: string, share: number): Markup =>
  html`<span class="bar" style="--fill:${share * 100}%">${text}</span>`;
