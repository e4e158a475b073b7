import { printable } from "../../common/text.js";

import { PIPS, splitAtDice } from "../dice.js";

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

export const section = (id: string, heading: string, body: Markup): Section => ({ id, heading, body });

export interface Section {
  id: string;
  heading: string;
  body: Markup;
}

const die = (face: number): Markup =>
  html`<svg viewBox="0 0 60 60"><rect x="2" y="2" width="56" height="56" rx="12"/>${PIPS[face].map(({ x, y }) => html`<circle cx="${x}" cy="${y}" r="6"/>`)}</svg>`;

/** A sentence, with its dice drawn. */
export const withDice = (text: string): Markup =>
  html`${splitAtDice(text).map((part) =>
    typeof part === "string"
      ? part
      : html`<span class="pips" role="img" aria-label="${part.join(" ")}">${part.map(die)}</span>`,
  )}`;

export const note = (text: string | Markup): Markup => html`<p class="note">${text}</p>`;
