/** What differs between two rule sets, in words. */

import { hasUpperBonus, type Rules } from "../../engine/rules.js";
import { boxRow } from "../../report/box-words.js";

/** `a` is the rule in the first run, and `b` in the other. */
export interface RuleChange {
  rule: string;
  a: string;
  b: string;
}

const SETTINGS: Record<string, (rules: Rules) => string | number> = {
  Dice: ({ dice }) => dice,
  Rolls: ({ rolls }) => rolls,
  "Order of filling": ({ order }) => order,
  "Upper bonus": (rules) => (hasUpperBonus(rules) ? `${rules.upperBonus} at ${rules.upperThreshold}` : "none"),
  "Yahtzee bonus": ({ yahtzeeBonus }) => yahtzeeBonus || "none",
  Joker: ({ joker }) => joker,
};

function boxChanges(both: readonly Rules[], name: Rules["boxes"][number]): RuleChange[] {
  const rows = both.map((rules) => (rules.boxes.includes(name) ? boxRow(rules, name) : undefined));
  const [first, second] = rows;
  if (first && second)
    return ["needs", "pays"].map((part, at) => ({ rule: `${name} ${part}`, a: first[at + 1], b: second[at + 1] }));
  const [a, b] = rows.map((row) => (row ? `${row[1]}, for ${row[2]}` : "no such box"));
  return [{ rule: name, a, b }];
}

export function ruleChanges(first: Rules, other: Rules): RuleChange[] {
  const both = [first, other];
  const [a, b] = both.map(({ boxes }) => boxes.filter((name) => both.every((rules) => rules.boxes.includes(name))));
  return [
    ...Object.entries(SETTINGS).map(([rule, of]) => ({ rule, a: String(of(first)), b: String(of(other)) })),
    ...[...new Set([...first.boxes, ...other.boxes])].flatMap((name) => boxChanges(both, name)),
    { rule: "Order on the card", a: a.join(", "), b: b.join(", ") },
  ].filter((change) => change.a !== change.b);
}
