/** The report of a search for tips, and its files. */

import { range } from "../../common/numbers.js";
import { tablesFor } from "../../engine/rule-tables.js";
import type { Rules } from "../../engine/rules.js";
import { describeRules } from "../../engine/rules.js";
import { titleOf } from "../../notation/box-names.js";
import {
  type Block,
  type Blocks,
  command,
  group,
  inDocuments,
  inTerminal,
  note,
  onPage,
  position,
  type Report,
  type Section,
  section,
  sentence,
} from "../../report/blocks.js";
import { failureBlock } from "../../report/failure.js";
import { duration, fixed, margin, moveWords, plural, signed } from "../../report/format.js";
import { toCsv } from "../../report/games-csv.js";
import { recordFiles } from "../../report/html/print.js";
import { positionText } from "../../report/position-words.js";
import { boxByPars } from "../pars.js";
import type { ProvedTip, TipExample, TipsRecord } from "../record.js";

const isSheet = ({ start }: TipsRecord): boolean => start.name === null;
const inPlaceOrder = ({ tips }: TipsRecord): ProvedTip[] => tips.toSorted((a, b) => a.place - b.place);

function headline(record: TipsRecord): string {
  const { start, tips, failure } = record;
  const [before, after] = [start.mean, tips.at(-1)?.mean ?? start.mean].map((mean) => fixed(mean, 1));
  const these = tips.length === 1 ? "this tip" : `these ${tips.length} tips`;
  if (failure) return `${start.name} failed, so there are no tips.`;
  if (isSheet(record)) return `Follow this sheet, and you will average ${after} points.`;
  if (tips.length === 0) return `${start.name} averages ${before}, and no tip surely adds to that.`;
  return `${start.name} averages ${before}, and ${after} with ${these}.`;
}

const methodText = ({ games }: TipsRecord): string =>
  `Each gain is on top of the tips before it. It was measured in ${plural(games, "game")} that the search never saw, ` +
  "with the luck of the dice taken out.";

const gainText = ({ gain, ci95, mean }: ProvedTip): string =>
  `${signed(gain)}${margin(ci95)} points a game, for a mean of ${fixed(mean, 1)}.`;

/** Nothing if it is the order in which they are listed. */
function orderText(record: TipsRecord): string | undefined {
  const numbers = inPlaceOrder(record).map((tip) => record.tips.indexOf(tip) + 1);
  if (numbers.every((number, at) => number === at + 1)) return undefined;
  return `Where several apply, the first in this order wins: ${numbers.join(", ")}.`;
}

function exampleText(example: TipExample, rules: Rules): string {
  const { action, points, instead, insteadPoints } = example;
  return `${positionText(example, rules)}: ${moveWords(action, points)}. Do not ${moveWords(instead, insteadPoints)}.`;
}

/** The row of pars, in two parts where the card has two, so that each fits a terminal. */
function parTables({ rules, pars = {} }: TipsRecord): Block[] {
  const { names, faces } = tablesFor(rules);
  const parts = [names.filter((_, box) => faces[box] > 0), names.filter((_, box) => !(faces[box] > 0))];
  return parts
    .filter((boxes) => boxes.length > 0)
    .map((boxes) =>
      sentence(boxes.map((name) => `${titleOf(name)} ${pars[name]}`.replaceAll(" ", "\u00a0")).join(", "), "strong"),
    );
}

/** One choice worked out. If it can, it is an everyday roll for which the pars pass over the box that pays most. */
function parExample({ rules, pars = {}, upperWeight = 1 }: TipsRecord): Block {
  const tables = tablesFor(rules);
  const byBox = tables.names.map((name) => pars[name]);
  const choices = range(tables.dice.rolls).map((roll) => {
    const pays = (box: number): number => tables.points(0, roll, 0, box);
    const most = tables.listed(tables.legal(0, roll)).reduce((a, b) => (pays(b) > pays(a) ? b : a));
    const taken = boxByPars(tables, byBox, { sheet: 0, roll });
    const isTelling = taken !== most && pays(taken) >= byBox[taken] && new Set(tables.dice.faces[roll]).size > 2;
    return { roll, taken, most, interest: isTelling ? pays(taken) : 0 };
  });
  const { roll, taken, most } = choices.reduce((a, b) => (b.interest > a.interest ? b : a));
  const sums = [...new Set([taken, most])].map((box) => {
    const [points, times] = [tables.points(0, roll, 0, box), tables.isUpper(box) ? upperWeight : 1];
    const gap = `${points} − ${byBox[box]}`;
    return `${titleOf(tables.names[box])} gives ${times > 1 ? `${times} × (${gap})` : gap} = ${times * (points - byBox[box])}`;
  });
  const start = `With ${tables.dice.faces[roll].join(" ")} and an empty card`;
  return position(`${start}, ${sums.join(", and ")}. So take ${titleOf(tables.names[taken])}.`.replace(/= -/g, "= −"));
}

const JOKERS = {
  forced: "A Joker takes its upper box if open, else a lower box if any, at full value.",
  free: "A Joker may take any box, at full value once its upper box is filled.",
  none: undefined,
};

function sheet(record: TipsRecord): Section {
  const { fallbacks, rules } = record;
  const tips = inPlaceOrder(record);
  const items = tips.map(({ text, example }) => [
    sentence(text),
    example && onPage(position(`${positionText(example, rules)}: ${moveWords(example.action, example.points)}.`)),
  ]);
  const keeping = group("What to keep", sentence("Use every roll. Follow the first that applies."), {
    kind: "list",
    items: [...items, [sentence(fallbacks[0])]],
    numbers: range(tips.length + 1).map((at) => at + 1),
  });
  const joker = JOKERS[rules.joker];
  const scoring = group(
    "Where to score",
    sentence(fallbacks[fallbacks.length - 1]),
    sentence("A box's par is what it should pay to be worth using. The pars are:"),
    ...parTables(record),
    parExample(record),
    joker && sentence(joker),
  );
  return section(
    "sheet",
    "The sheet",
    { kind: "beside", blocks: [fallbacks.length > 1 && keeping, scoring] },
    record.notes.length > 0 && sentence(record.notes.join(" ")),
  );
}

const notesOf = ({ notes }: TipsRecord): Block | false =>
  notes.length > 0 && { kind: "list", items: notes.map((text) => [note(text)]) };

function gains(record: TipsRecord): Blocks {
  const { tips, rules } = record;
  if (tips.length === 0) return [];
  const items = tips.map((tip) => [
    sentence(tip.text, "advice"),
    sentence(gainText(tip)),
    tip.example && position(exampleText(tip.example, rules)),
  ]);
  const numbers = tips.map(({ place }, at) => (isSheet(record) ? place : at + 1));
  const order = isSheet(record) ? "If you take them up one at a time, do so in this order." : orderText(record);
  return [{ kind: "list", items, numbers }, sentence([methodText(record), order ?? []].flat().join(" "))];
}

export function tipsReport(record: TipsRecord): Report {
  const { start, rules, seed, seconds, next, failure } = record;
  const whole = isSheet(record);
  const pointer = "report.html has an example of each tip and its gain, and prints on one page.";
  return {
    title: whole ? "Cheat sheet" : `Tips for ${start.name}`,
    lead: headline(record),
    facts: [
      ["Rules", describeRules(rules)],
      ["Seed", seed],
      ["Time", duration(seconds)],
    ],
    sections: [
      section("lead", "", inTerminal(sentence(headline(record), "strong"))),
      failure && section("failures", "Failure", inDocuments(failureBlock(String(start.name), failure))),
      whole && sheet(record),
      whole
        ? section("gains", "What each tip gains", ...gains(record).map(onPage), inTerminal(sentence(pointer)))
        : section("gains", "The tips", ...gains(record), notesOf(record)),
      next && !failure && section("next", "What next", sentence(`${next.purpose}:`), command(next.command)),
    ],
    origin: record,
  };
}

const tipsCsv = ({ tips }: TipsRecord): string =>
  toCsv([
    ["tip", "place", "text", "gain", "ci95_low", "ci95_high", "mean"],
    ...tips.map(({ place, text, gain, ci95, mean }, at) => [at + 1, place, text, gain, ...ci95, mean]),
  ]);

export const tipsFiles = (record: TipsRecord): Record<string, string> => ({
  "tips.csv": tipsCsv(record),
  ...recordFiles(record, tipsReport(record)),
});
