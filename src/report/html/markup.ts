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

/** A word, or a figure with its margin. */
const WORD = /(\S+(?: ± \S+)?)/;
/** The signs at which a browser would break one. */
const BREAKING = /[-–—/?±|!]./;

const whole = (text: string): Markup => html`<span class="whole">${text}</span>`;

/** Text that breaks only between words, unless one is longer than a line. */
export const prose = (text: string): Markup =>
  html`${text.split(WORD).map((part) => (BREAKING.test(part) ? whole(part) : part))}`;

/** A command or a log. A long list in it, such as a card, may also break after its commas. */
export const verbatim = (text: string): Markup =>
  html`<pre>${text.split(/(\s+)|(?<=,)/).map((part) => (part?.trim() ? whole(part) : part))}</pre>`;

const die = (face: number): Markup =>
  html`<svg viewBox="0 0 60 60"><rect x="2" y="2" width="56" height="56" rx="12"/>${PIPS[face].map(({ x, y }) => html`<circle cx="${x}" cy="${y}" r="6"/>`)}</svg>`;

/** A sentence, with its dice drawn. */
export const withDice = (text: string): Markup =>
  html`${splitAtDice(text).map((part) =>
    typeof part === "string"
      ? prose(part)
      : html`<span class="pips" role="img" aria-label="${part.join(" ")}">${part.map(die)}</span>`,
  )}`;
