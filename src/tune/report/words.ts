/** A tuning in words, for the terminal and the page alike. */

import { IDENTICAL } from "../../analysis/verdicts.js";
import { shellWord } from "../../common/command-line.js";
import { printable } from "../../common/text.js";
import { fixed, margin, percent, plural, signed } from "../../report/format.js";
import type { Tuning } from "../record.js";

export function parameterRows({ parameters, start, best }: Tuning): string[][] {
  const rows = parameters.map(({ key }) => [
    printable(key),
    ...[start.given.includes(key) ? start.params[key] : undefined, best.params[key]].map((value) =>
      String(value ?? "not given"),
    ),
  ]);
  return [["Parameter", "Start", "Best"], ...rows];
}

export function confirmationText({ confirmation, complete, failure, history, against }: Tuning): string {
  if (failure) return "A bot failed, so nothing is confirmed.";
  if (!complete)
    return `Stopped after ${plural(history.length, "round")}. The best so far is not tested on fresh dice.`;
  if (!confirmation) return "No parameter changes the games, so there is nothing to tune.";
  const { games, means, difference, ci95, better, a } = confirmation;
  if (confirmation.verdict === IDENTICAL.verdict)
    return `On ${plural(games, "fresh game")}, the best and the start played identically. The search found nothing better.`;
  const verdict =
    better === null
      ? "too close to call; try more --games"
      : better === a
        ? "the best is better"
        : "the start is better, so keep it";
  const [best, start] = means.map((mean) => (against ? percent(mean, 2) : fixed(mean)));
  const gain = against
    ? `${signed(100 * difference)}${margin(ci95, 100)} percentage points`
    : `${signed(difference)}${margin(ci95)} points a game`;
  const figures = against
    ? `against ${printable(against)}, the best takes ${best} and the start ${start}`
    : `, the best averages ${best} and the start ${start}`;
  return `On ${plural(games, "fresh game")}${against ? " " : ""}${figures}, with the luck taken out. That is ${gain}: ${verdict}.`;
}

export const pasteText = ({ best }: Tuning): string => printable(`--agent ${shellWord(best.agent)}`);
