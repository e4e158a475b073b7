/** The report of runs under different rules, and its files. */

import { listed } from "../../common/text.js";
import { describeRules } from "../../engine/rules.js";
import {
  type Block,
  type Blocks,
  type Dot,
  type Fact,
  group,
  inTerminal,
  note,
  onPage,
  type Report,
  type Section,
  section,
  sentence,
  table,
  warningBlocks,
} from "../../report/blocks.js";
import { fixed, MISSING, margin, percent, plural, signed } from "../../report/format.js";
import { toCsv } from "../../report/games-csv.js";
import { recordFiles } from "../../report/html/print.js";
import { shownInterval } from "../../report/run/tables.js";
import { agentName } from "../changes.js";
import { sampleText } from "../origin.js";
import type { Both, ComparedVariants, Effect } from "./variants.js";

const MOST_NAMED = 2;
const BOXES_IN_TERMINAL = 5;
const PLAIN = { unexplained: true };

/** Before, after and the change, which is worked out from the two as they are shown. */
function cells(both: Both, digits: number, unit = ""): string[] {
  const shown = both.map((value) => (value === null ? null : fixed(unit ? 100 * value : value, digits)));
  const change = shown.includes(null) ? MISSING : signed(Number(shown[1]) - Number(shown[0]), digits);
  return [...shown.map((text) => (text === null ? MISSING : text + unit)), change];
}

const meanChange = (effect: Effect): string => cells(effect.means, 2)[2] + margin(shownInterval(effect));

function finding({ comparisons, runs }: ComparedVariants, run: number): string {
  const effects = comparisons.filter((effect) => effect.runs[1] === run);
  const words = effects.slice(0, MOST_NAMED).map((effect) => {
    const name = agentName(effect);
    if (effect.verdict !== "higher" && effect.verdict !== "lower")
      return `${name}'s mean ${effect.verdict === "too close to call" ? "has not surely moved" : "is the same"}`;
    return `${name} scores ${meanChange(effect).slice(1)} ${effect.verdict === "higher" ? "more" : "less"}`;
  });
  return `In ${runs[run].path}, ${words.length > 0 ? listed(words, "and") : "no agent can be compared"}.`;
}

function figureTable(effect: Effect, headings: string[]): Block {
  const { means, sd, upperBonusRate, yahtzeeBonusRate, gapToOptimum, method } = effect;
  const rows = [
    [method === "luck-free" ? "Luck-free mean" : "Mean", ...cells(means, 2).with(2, meanChange(effect))],
    ["Points short of the optimum", ...cells(gapToOptimum, 2)],
    ["SD", ...cells(sd, 2)],
    ["Games with the upper bonus", ...cells(upperBonusRate, 1, "%")],
    ["Games with a Yahtzee bonus", ...cells(yahtzeeBonusRate, 1, "%")],
  ];
  const known = rows.filter((row) => row.slice(1).some((cell) => cell !== MISSING));
  return table([[agentName(effect), ...headings, "Change"], ...known], "lr", PLAIN);
}

function boxTable(boxes: Effect["boxes"]): Block {
  const rows = boxes.map(({ name, points, zeroRate }) => {
    const [[before, after, change], zeros] = [cells(points, 2), cells(zeroRate, 1, "%")];
    return [name, `${before} → ${after}`, change, `${zeros[0]} → ${zeros[1]}`, zeros[2]];
  });
  return table([["Box", "Points", "Change", "Zeros", "Change"], ...rows], "lr", PLAIN);
}

const moveOf = ({ points: [a, b] }: Effect["boxes"][number]): number => (b ?? 0) - (a ?? 0);

function effectBlocks(effect: Effect, headings: string[]): Blocks {
  const moved = effect.boxes.toSorted((a, b) => Math.abs(moveOf(b)) - Math.abs(moveOf(a)));
  const dots = moved.map(
    (box): Dot => ({ name: box.name, value: moveOf(box), interval: null, text: signed(moveOf(box)) }),
  );
  const figures = figureTable(effect, headings);
  const along = `Change in ${agentName(effect)}'s points a game`;
  return [
    inTerminal(figures),
    inTerminal(boxTable(moved.slice(0, BOXES_IN_TERMINAL))),
    onPage(group(agentName(effect), figures)),
    onPage({
      kind: "fold",
      summary: `Box by box, for ${agentName(effect)}`,
      open: false,
      blocks: [
        boxTable(moved),
        { kind: "dots", along, dots, within: [Number.NEGATIVE_INFINITY, Number.POSITIVE_INFINITY] },
      ],
    }),
  ];
}

function variant({ runs, comparisons }: ComparedVariants, run: number): Section {
  const { ruleChanges, path } = runs[run];
  const headings = ["Run 1", `Run ${run + 1}`];
  const effects = comparisons.filter((effect) => effect.runs[1] === run);
  const rows = ruleChanges.map(({ rule, a, b }) => [rule, `${a} → ${b}`]);
  const isSampled = [runs[0], runs[run]].some(({ games }) => games !== null);
  return section(
    `run-${run + 1}`,
    `${path} against ${runs[0].path}`,
    rows.length > 0
      ? table([["Rule", headings.join(" → ")], ...rows], "l", PLAIN)
      : sentence(`Run ${run + 1} has the same rules.`),
    ...effects.flatMap((effect) => effectBlocks(effect, headings)),
    effects[0]?.boxes.length > BOXES_IN_TERMINAL &&
      inTerminal(note("These boxes moved most. --out and --json have them all.")),
    isSampled && note("Only the change in the mean has an interval. A small change in another figure may be luck."),
  );
}

function skill({ runs, outscoring }: ComparedVariants): Section | false {
  const rows = outscoring.map(({ a, b, outscores }) => [
    `${a} outscores ${b}`,
    ...outscores.map((chance) => (chance === null ? MISSING : percent(chance, 2))),
  ]);
  return (
    rows.length > 0 &&
    section(
      "skill",
      "How much skill matters",
      table([["How often", ...runs.map((_, run) => `Run ${run + 1}`)], ...rows], "lr", PLAIN),
      note("Each plays on dice of its own. The nearer to 50%, the more the game is one of luck."),
    )
  );
}

export function variantsReport(record: ComparedVariants): Report {
  const later = [...record.runs.keys()].slice(1);
  const lead = later.map((run) => finding(record, run)).join(" ");
  return {
    title: `${plural(record.runs.length, "run")} under different rules`,
    lead,
    facts: record.runs.flatMap((run, at): Fact[] => [
      [`Run ${at + 1}`, `${run.path} (${sampleText(run)})`],
      ["", describeRules(run.rules)],
    ]),
    sections: [
      section("warnings", "Warnings", ...warningBlocks(record.warnings), inTerminal(sentence(lead, "strong"))),
      ...later.map((run) => variant(record, run)),
      skill(record),
    ],
    origin: record,
  };
}

function changeRows({ agents, runs, means, ci95, boxes, ...effect }: Effect): unknown[][] {
  const row = (figure: string, [before, after]: Both, box = ""): unknown[] => {
    const change = before === null || after === null ? null : after - before;
    return [agents[1], runs[1] + 1, figure, box, before, after, change];
  };
  return [
    [...row("mean", means), ci95 && -ci95[1], ci95 && -ci95[0]],
    ...[
      row("gap_to_optimum", effect.gapToOptimum),
      row("sd", effect.sd),
      row("upper_bonus_rate", effect.upperBonusRate),
      row("yahtzee_bonus_rate", effect.yahtzeeBonusRate),
      ...boxes.flatMap(({ name, points, zeroRate }) => [row("points", points, name), row("zero_rate", zeroRate, name)]),
    ].map((each) => [...each, null, null]),
  ];
}

export const variantsFiles = (record: ComparedVariants): Record<string, string> => ({
  "changes.csv": toCsv([
    ["agent", "run", "figure", "box", "before", "after", "change", "ci95_low", "ci95_high"],
    ...record.comparisons.flatMap(changeRows),
  ]),
  ...recordFiles(record, variantsReport(record)),
});
