import type { Tuning } from "../../analysis/tuning/record.js";
import { describeRules } from "../../engine/rules.js";
import { count, duration, plural } from "../format.js";
import { confirmationText, parameterRows, pasteText } from "../tuning.js";
import type { Colors } from "./layout.js";
import { paragraphs, table, wrap } from "./layout.js";

export function tuningText(tuning: Tuning, colors: Colors): string {
  const { rules, seed, games, seconds, history } = tuning;
  return paragraphs(
    [
      `Rules  ${describeRules(rules)}`,
      `Seed   ${seed}`,
      `Games  ${count(games)} in ${duration(seconds)}, over ${plural(history.length, "round")}`,
    ],
    table(parameterRows(tuning), "lr", colors),
    wrap(confirmationText(tuning)).map(colors.bold),
    history.length > 0 ? [pasteText(tuning)] : [],
  );
}
