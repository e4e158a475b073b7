import { html } from "./markup.js";

/** Agents beyond this many are drawn in grey. */
export const SERIES = 6;

// The series take Okabe and Ito's colours, which the colour-blind can tell apart, and each has its own dash too.
export const STYLE = html`
:root { color-scheme: light dark; --page: #fff; --ink: #1c2024; --soft: #5a626b; --line: #dde1e6; --wash: #f3f5f7;
  --bar: #cfe4f3; --blue: #0072b2; --rest: #aab1b9 }
@media (prefers-color-scheme: dark) { :root { --page: #15181c; --ink: #e8eaed; --soft: #a3abb5; --line: #343a42;
  --wash: #20252b; --bar: #1f4762; --blue: #56b4e9; --rest: #59616b } }
body { max-width: 54rem; margin: 0 auto; padding: 1rem 1rem 3rem; background: var(--page); color: var(--ink);
  font: 16px/1.5 system-ui, sans-serif; overflow-wrap: anywhere }
h1 { font-size: 1.6rem; line-height: 1.2; margin: .6em 0 .3em } h2 { font-size: 1.15rem; margin: 2em 0 .2em }
h3 { font-size: 1rem; margin: 1.2em 0 .2em } p { margin: .3em 0 .7em } .note { color: var(--soft); font-size: .9rem }
pre { background: var(--wash); padding: .6rem .8rem; border-radius: 6px; white-space: pre-wrap; font-size: .85rem; margin: .3em 0 }
summary { cursor: pointer; padding: .3em 0; font-weight: 600 }
.scroll { overflow-x: auto; margin: .5em 0 }
table { border-collapse: collapse; width: 100%; font-size: .9rem; font-variant-numeric: tabular-nums }
th, td { padding: .25rem .45rem; text-align: right; white-space: nowrap; border-bottom: 1px solid var(--line) }
th { color: var(--soft); font-weight: 600; vertical-align: bottom } .label { text-align: left }
.prose .label { white-space: normal; overflow-wrap: normal }
.bar { display: block; min-width: 2.4rem; padding: 0 .25rem; background: linear-gradient(to right, var(--bar) var(--fill), transparent 0) }
svg { display: block; overflow: visible } svg text { fill: var(--soft); font-size: 12px } .grid { stroke: var(--line) }
figure { margin: 0 } .plot { padding: .8rem 1rem 2.6rem 2.6rem }
.series { fill: none; stroke: var(--rest); stroke-width: 1; stroke-linejoin: round; vector-effect: non-scaling-stroke }
.s0, .s1, .s2, .s3, .s4, .s5 { stroke-width: 2.2 } .series:hover { stroke: var(--ink); stroke-width: 3.5 }
.s0 { stroke: var(--blue) } .s1 { stroke: #d55e00; stroke-dasharray: 8 3 } .s2 { stroke: #009e73; stroke-dasharray: 2 3 }
.s3 { stroke: #cc79a7; stroke-dasharray: 10 3 2 3 } .s4 { stroke: #e69f00; stroke-dasharray: 4 4 }
.s5 { stroke: var(--ink); stroke-dasharray: 14 5 }
.legend { display: flex; flex-wrap: wrap; gap: .1rem 1.1rem; padding: 0; margin: .4rem 0; list-style: none; font-size: .9rem }
.legend li { display: flex; align-items: center; gap: .4rem } .legend svg { flex: none }
.dots { display: grid; grid-template-columns: fit-content(38%) 1fr auto; column-gap: 1rem; align-items: center; font-size: .9rem;
  font-variant-numeric: tabular-nums } .dots span:nth-child(3n) { text-align: right; white-space: nowrap }
.mark { fill: var(--blue); stroke: var(--blue); stroke-width: 2 }
`;
