import { html, Markup, note, type Section, section } from "./markup.js";
import { pageScript } from "./script.js";
import { STYLE } from "./style.js";

export const reproduction = ({ command, release }: { command: string; release: string }): Section =>
  section("reproduce", "Reproduce this run", html`<pre>${command}</pre>${note(`yahtzee-sim ${release}`)}`);

/** One self-contained page, whose policy forbids the network. Without its script it lacks only the charts' readings. */
export const documentOf = (
  title: string,
  notes: readonly string[],
  sections: readonly Section[],
  lead?: string,
): string =>
  html`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>${title}</title><style>${STYLE}</style></head>
<body><main id="top"><h1>${title}</h1>${lead && html`<p class="lead">${lead}</p>`}${notes.map(note)}
<nav aria-label="Sections">${sections.map(({ id, heading }) => html`<a href="#${id}">${heading}</a>`)}</nav>
${sections.map(({ id, heading, body }) => html`<section id="${id}"><h2>${heading}</h2><a class="top" href="#top">Top</a>\n${body}</section>\n`)}
</main><script>(${new Markup(String(pageScript))})()</script></body></html>
`.text;
