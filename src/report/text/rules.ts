import { describeRules, type Rules } from "../../engine/rules.js";
import { boxRow } from "../box-words.js";
import { type Colors, table, wrap } from "./layout.js";

export const cardLines = (rules: Rules, colors: Colors): string[] => [
  ...wrap(describeRules(rules)).map(colors.bold),
  ...table([["Box", "Needs", "Pays"], ...rules.boxes.map((name) => boxRow(rules, name))], "l", colors).map(
    (line) => `  ${line}`,
  ),
];
