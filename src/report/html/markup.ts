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

export const section = (id: string, heading: string, body: Markup): Section => ({ id, heading, body });

export interface Section {
  id: string;
  heading: string;
  body: Markup;
}

export const note = (text: string): Markup => html`<p class="note">${text}</p>`;
