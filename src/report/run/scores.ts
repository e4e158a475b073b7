/** The sections that show how the agents score. `agents` are in the page's order. */

import { botsFirst, type Result, ranked, type ScoredAgent } from "../../analysis/record.js";
import { chanceOfReaching } from "../../analysis/target-rates.js";
import { range } from "../../common/numbers.js";
import { scoreSpan } from "../bands.js";
import { type Block, type Dot, inTerminal, note, onPage, type Section, section, table } from "../blocks.js";
import { fixed, meanText, percent } from "../format.js";
import { forgivenNotes, markedName } from "./tables.js";

/** With more agents than this, the table of boxes has a row for each agent. */
const MOST_AGENT_COLUMNS = 2;
const MOST_ROUND_SCORES = 8;

const pageSection = (id: string, heading: string, ...blocks: Block[]): Section =>
  section(id, heading, ...blocks.map(onPage));

/** A terminal follows the order of its ranking. A page puts users' bots first, where their lines are drawn on top. */
export const distributions = (result: Result): Section =>
  section(
    "distributions",
    "Score distributions",
    result.kind !== "match" && inTerminal({ kind: "scores", agents: ranked(result) }),
    onPage({ kind: "scores", agents: botsFirst(result) }),
  );

/** Over the usual scores and a little beyond, since the rare high ones would make the steps too wide. */
function roundScores(agents: readonly ScoredAgent[]): Block {
  const least = Math.min(...agents.map(({ p5 }) => p5));
  const most = Math.max(...agents.map(({ p95 }) => p95));
  const low = Math.max(0, least - 1 - (most - least) / 6);
  const high = most + (most - least) / 4;
  const step =
    [1, 2, 5, 10, 25, 50, 100, 200, 500].find((each) => (high - low) / each <= MOST_ROUND_SCORES + 1) ?? 1000;
  const first = Math.floor(low / step) + 1;
  const scores = range(Math.min(MOST_ROUND_SCORES, Math.floor(high / step) + 1 - first)).map(
    (at) => (first + at) * step,
  );
  const chance = (share: number): string =>
    share > 0 && share < 0.00005 ? "<0.01%" : percent(share, share < 0.01 ? 2 : 1);
  const rows = agents.map((agent) => [agent.name, ...scores.map((score) => chance(chanceOfReaching(agent, score)))]);
  return table([["Agent", ...scores.map((score) => `${score}+`)], ...rows], "lr");
}

export function reaching(agents: readonly ScoredAgent[]): Section {
  const [least, most] = scoreSpan(agents);
  const low = Math.max(0, least - 1);
  const high = most + 1;
  const series = agents.map((each, agent) => ({
    name: each.name,
    agent,
    shares: range(high - low + 1).map((at) => chanceOfReaching(each, low + at)),
  }));
  const label = "Chance of reaching each score";
  return pageSection(
    "reaching",
    label,
    note("The share of games that end on this score or higher."),
    { kind: "lines", label, axis: { first: low, step: 1, bands: false }, series },
    roundScores(agents),
    note("Each column is the chance of ending on that score or higher."),
  );
}

/** `agents` are best first. */
export function means(agents: readonly ScoredAgent[]): Section {
  const dots = agents.map((agent): Dot => {
    const of = agent.review ?? agent;
    return { name: markedName(agent), value: of.mean, interval: of.ci95, text: meanText(of) };
  });
  const about = [
    agents[0].review && "With the luck of the dice taken out.",
    agents[0].ci95 && "The lines are 95% intervals, which may be narrower than the dots.",
    ...forgivenNotes(agents).map((text) => `${text}.`),
  ];
  const along = agents[0].review ? "Luck-free mean score" : "Mean score";
  return pageSection("means", "Mean score", note(about.filter(Boolean).join(" ")), { kind: "dots", along, dots });
}

export function boxes(agents: readonly ScoredAgent[]): Section {
  const optimal = agents[0].review?.optimal;
  const shown = [...agents, ...(optimal ? [{ ...optimal, name: "Perfect play" }] : [])];
  const most = Math.max(1, ...shown.flatMap(({ categories }) => categories.map(({ mean }) => mean)));
  const names = agents[0].categories.map(({ category }) => category);
  const bars = shown.map(({ categories }) =>
    categories.map(({ mean }) => ({ text: fixed(mean, 1), bar: mean / most })),
  );
  const rows =
    shown.length > MOST_AGENT_COLUMNS
      ? [
          ["Agent", ...names.map((name) => name.replaceAll("-", " "))],
          ...shown.map(({ name }, at) => [name, ...bars[at]]),
        ]
      : [
          ["Box", ...shown.map(({ name }) => name)],
          ...names.map((name, box) => [name, ...bars.map((each) => each[box])]),
        ];
  const about = `The mean points written in each box, without bonuses. A full bar is ${fixed(most, 1)} points.`;
  return pageSection("boxes", "Points per box", note(about), table(rows, "lr", { grid: true, unexplained: true }));
}
