import { describeRules } from "../../engine/rules.js";
import { count, duration, plural } from "../../report/format.js";
import type { Colors } from "../../report/text/layout.js";
import { paragraphs, table, wrap } from "../../report/text/layout.js";
import type { Tuning } from "../record.js";
import { confirmationText, parameterRows, pasteText } from "./words.js";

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
