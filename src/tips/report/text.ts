import { printable } from "../../common/text.js";
import { describeRules } from "../../engine/rules.js";
import { duration, signed } from "../../report/format.js";
import { type Colors, paragraphs, wrap } from "../../report/text/layout.js";
import type { TipsRecord } from "../record.js";
import {
  exampleText,
  gainText,
  HOW_TO_FOLLOW,
  headline,
  inPlaceOrder,
  isSheet,
  methodText,
  orderText,
} from "./words.js";

function numbered(number: number, last: number, text: string): string[] {
  const label = `${String(number).padStart(String(last).length)}. `;
  return wrap(text, label, " ".repeat(label.length));
}

function sheetParagraphs(record: TipsRecord, colors: Colors): string[][] {
  const tips = inPlaceOrder(record).map(({ text, gain }) => `${text} ${colors.dim(`(${signed(gain, 1)})`)}`);
  return [
    wrap(HOW_TO_FOLLOW),
    tips.flatMap((text, at) => numbered(at + 1, tips.length, text)),
    ["Where no tip applies:", ...record.fallbacks.flatMap((text) => wrap(text, "  "))],
    wrap(
      "In brackets are the points a game that each tip gained. report.html has an example of each, and prints on one page.",
    ),
  ];
}

function agentParagraphs(record: TipsRecord, colors: Colors): string[][] {
  const { tips, rules } = record;
  const indent = " ".repeat(String(tips.length).length + 2);
  return [
    ...tips.map((tip, at) => [
      ...numbered(at + 1, tips.length, tip.text).map(colors.yellow),
      indent + gainText(tip),
      ...(tip.example ? wrap(exampleText(tip.example, rules), indent).map(colors.dim) : []),
    ]),
    tips.length > 0 ? wrap([methodText(record), orderText(record) ?? []].flat().join(" ")) : [],
  ];
}

export function tipsText(record: TipsRecord, colors: Colors): string {
  const { rules, seed, seconds, notes, next, failure } = record;
  return paragraphs(
    [`Rules  ${describeRules(rules)}`, `Seed   ${seed}`, `Time   ${duration(seconds)}`],
    wrap(printable(headline(record))).map(colors.bold),
    ...(isSheet(record) ? sheetParagraphs(record, colors) : agentParagraphs(record, colors)),
    notes.flatMap((note) => wrap(note, "- ", "  ")),
    next && !failure ? [...wrap(`${next.purpose}:`), `  ${printable(next.command)}`] : [],
  );
}
