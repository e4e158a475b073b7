import { html, type Markup } from "./markup.js";

export const LIGHT = { ink: "#1c2024", soft: "#5a626b", line: "#dde1e6" };

/** Okabe and Ito's, which the colour-blind can tell apart, with a brown for their yellow. */
export const SERIES_COLORS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", LIGHT.ink, "#56b4e9", "#9c6b3c"];
export const DASHES = ["none", "8 3", "2 3", "10 3 2 3", "15 5"];

/** Eight and five have no common factor, so 40 agents in a row all differ, and neighbours differ in both ways. */
export const seriesClass = (agent: number): string =>
  `series c${agent % SERIES_COLORS.length} d${agent % DASHES.length}`;

/** A table whose rows are blocks: a name, and under it each figure with its heading. */
const blocks = (table: string): Markup => html`
${table}, ${table} tbody { display: block } ${table} tbody :is(th, td) .whole { white-space: normal; max-width: 100% } ${table} thead { display: none }
${table} tr { display: flex; flex-wrap: wrap; gap: .15rem .9rem; padding: .45rem 0; border-bottom: 1px solid var(--line) }
${table} :is(th, td) { display: block; min-width: 0; max-width: 100%; padding: 0; border: 0; text-align: left }
${table} :is(th, .words) { flex-basis: 100% } ${table} tbody th { font-weight: 600 }
${table} td[data-label]:not(.words)::before { content: attr(data-label); display: block; color: var(--soft); font-size: .75rem }`;

export const STYLE = html`
:root { color-scheme: light dark; --page: #fff; --ink: ${LIGHT.ink}; --soft: ${LIGHT.soft}; --line: ${LIGHT.line}; --wash: #f3f5f7;
  --bar: #b5d7ee; --blue: ${SERIES_COLORS[0]}; --link: #0061a0; --good: #0a6b3d; --bad: #b3261e }
@media screen and (prefers-color-scheme: dark) { :root { --page: #15181c; --ink: #e8eaed; --soft: #a3abb5; --line: #343a42;
  --wash: #20252b; --bar: #1f5273; --blue: #3d8bfd; --link: #7cc4f2; --good: #6fd39b; --bad: #ff9a90 } }
body { max-width: 60rem; margin: 0 auto; padding: 1rem 1rem 3rem; background: var(--page); color: var(--ink);
  font: 16px/1.5 system-ui, sans-serif; overflow-wrap: break-word; font-variant-numeric: tabular-nums }
h1 { font-size: 1.6rem; line-height: 1.2; margin: .6em 0 .3em } h2 { font-size: 1.2rem; margin: 0 2.5rem .3em 0 }
h3 { font-size: 1rem; margin: 1.2em 0 .2em } p { margin: .3em 0 .7em } a { color: var(--link) }
.note { color: var(--soft); font-size: .9rem; font-weight: 400 } .good { color: var(--good) } .bad { color: var(--bad) }
.whole { display: inline-block; max-width: 100%; vertical-align: top }
.facts { display: grid; grid-template-columns: auto minmax(0, 1fr); gap: 0 .8rem; align-items: baseline } .facts dd { margin: 0 }
main > .facts { color: var(--soft); margin-bottom: .8em }
.scroll { overflow-x: auto; background: linear-gradient(to left, var(--page) 1.5rem, transparent) right / 3rem 100% local no-repeat,
  linear-gradient(to left, var(--soft), transparent) right / .5rem 100% scroll no-repeat }
.grid th:first-child { position: sticky; left: 0; background: var(--page) } .grid .whole { white-space: nowrap; max-width: none }
.grid:not(.slim) .bar { width: 3rem } .grid:not(.slim) :is(th, td) { padding-inline: .25rem }
section { position: relative; margin-top: 2.2rem } .top { position: absolute; top: .2rem; right: 0; font-size: .85rem }
nav { display: flex; flex-wrap: wrap; gap: .2rem 1rem; font-size: .9rem }
pre { background: var(--wash); padding: .5rem .7rem; border-radius: 6px; white-space: pre-wrap; font-size: .8rem; margin: .3em 0 }
details { border-bottom: 1px solid var(--line) } summary { cursor: pointer; padding: .45em 0; font-weight: 600 }
details[open] { padding-bottom: 1rem }
dl { margin: .3em 0; font-size: .9rem } dt { color: var(--soft); font-weight: 600 } dd { margin: 0 0 .3em }
.key { color: var(--soft); font-size: .8rem; columns: 22rem } .key div { break-inside: avoid } .key :is(dt, dd) { display: inline }
table { border-collapse: collapse; width: 100%; font-size: .9rem; margin: .5em 0 }
th, td { padding: .25rem .45rem; text-align: right; border-bottom: 1px solid var(--line) } td { white-space: nowrap }
thead th { color: var(--soft); vertical-align: bottom } .cards :is(thead th, .whole) { white-space: nowrap; max-width: none } tbody th { font-weight: 400 }
th:first-child, .words { text-align: left; white-space: normal; padding-left: 0 } .words { padding-left: .45rem }
.slim { max-width: 30rem } .rank { color: var(--soft); white-space: nowrap; display: inline-block; min-width: 1.7em }
.bar { display: inline-block; box-sizing: border-box; width: 5.6rem; padding: 0 .3rem; text-align: left; font-weight: 400;
  background: linear-gradient(to right, var(--bar) var(--fill), var(--wash) 0); print-color-adjust: exact }
@media screen and (max-width: 50rem) { ${blocks(".cards")} .grid.long th:first-child { position: static } }
ol, ul { padding-left: 1.6rem; margin: 0 0 .7em } li { margin: .6rem 0; break-inside: avoid } li p { margin: 0 }
.beside { display: flex; flex-wrap: wrap; gap: 0 3rem } .beside > div { flex: 1 1 16rem; min-width: 0 }
.bar:empty { height: .8em } .chart { break-inside: avoid }
svg { display: block; overflow: visible } svg text { fill: var(--soft); font-size: 12px } .rule { stroke: var(--line) }
.level { stroke: var(--soft); stroke-dasharray: 4 4 }
.pips { white-space: nowrap } .pips svg { display: inline; width: 1.3em; margin: 0 .06em; vertical-align: -.3em }
.pips rect { fill: none; stroke: currentColor; stroke-width: 3 } .pips circle { fill: currentColor }
figure { margin: 0 } .frame { padding: .8rem 1rem 0 2.6rem; break-inside: avoid } .plot { position: relative; touch-action: pan-y }
.trend { padding: .6rem 1rem 1.4rem 3rem } .axis { margin: 0; color: var(--soft); font-size: .85rem } .along { text-align: right }
.lead { font-size: 1.1rem }
.cursor { position: absolute; top: 0; bottom: 0; border-left: 1px solid var(--ink); pointer-events: none }
input { display: block; width: calc(100% + 16px); height: 1.8rem; margin: 1.7rem -8px 0 }
output { display: block; min-height: 3em; font-weight: 600; font-size: .9rem; text-align: center }
.series { fill: none; stroke-width: 2; stroke-linejoin: round; vector-effect: non-scaling-stroke }
${SERIES_COLORS.map((color, at) => `.c${at} { stroke: ${color} } `)}.c0 { stroke: var(--blue) } .c5 { stroke: var(--ink) }
${DASHES.map((dashes, at) => `.d${at} { stroke-dasharray: ${dashes} } `)}
.choosing .plot .series { opacity: .15 } .choosing .plot .chosen { opacity: 1; stroke-width: 3.5 }
.legend { columns: 22rem; padding: 0; margin: 0 0 1rem; list-style: none } .legend li { break-inside: avoid }
.legend button { display: flex; align-items: center; gap: .5rem; width: 100%; min-height: 1.9rem; padding: .1rem .3rem; border: 0;
  border-radius: 4px; background: none; color: inherit; font: inherit; font-size: .9rem; text-align: left; cursor: pointer }
.legend button:hover { background: var(--wash) } .legend .chosen, .legend .chosen:hover { background: var(--bar) }
.legend svg { flex: none } .legend button > span { flex: 1; min-width: 0 } .legend b, .dots b { font-weight: 400; white-space: nowrap }
.dots { font-size: .9rem } .dots div { display: flex; flex-wrap: wrap; column-gap: .8rem; align-items: center; break-inside: avoid }
.dots div:not(:last-child) { padding-top: .4rem; border-bottom: 1px solid var(--line) } .dots p { flex: 100%; margin: 0; padding: 0 1.4rem } .dots b { margin-left: auto }
@media (min-width: 50rem) { .dots div { display: grid; grid-template-columns: 18rem 1fr 8rem } .dots p { grid-area: 1 / 2 } }
.dots div > span { min-width: 0; max-width: 100% } .ring { fill: none; stroke: var(--soft) }
.save { display: block; width: fit-content; margin-left: auto; padding: .3rem 0; font-size: .85rem }
.mark { fill: var(--blue); stroke: var(--blue); stroke-width: 2 }
@media print { #sheet ~ section, #sheet h2, body:has(#sheet) .facts { display: none } body:has(#sheet) { padding: 0 }
  body:has(#sheet) main > :is(h1, p) { margin: 0 0 .1em } #sheet li { margin: .25em 0 } #sheet .beside > div:first-child { flex-grow: 8 } #sheet .beside { gap: 0 1.5rem }
  #sheet { margin: 0; font-size: 9.5pt; line-height: 1.2 } #sheet .note { font-size: inherit }
  #sheet:has(li:nth-child(13)) { font-size: 8pt } #sheet:has(li:nth-child(21)) { font-size: 7pt } #sheet .beside:has(li:nth-child(13)) { display: block } #sheet ol:has(li:nth-child(13)) { columns: 2 } }
@media print { ${blocks(".wide")} .scroll { overflow: visible; background: none } .grid th:first-child { position: static }
  .hint { display: none } h2 + .top + .note { break-after: avoid } section:has(> .chart) { break-inside: avoid } }
@media print { table { font-size: .7rem } nav, .top, .save, input, .cursor, output, .legend b { display: none } .frame { padding-bottom: 2rem } h2, h3, summary { break-after: avoid } tr { break-inside: avoid } }
`;
