/** A comparison's change in words and figures. */

import type { Verdict } from "../analysis/record.js";
import type { Cell } from "../report/blocks.js";
import { fixed, margin, signed } from "../report/format.js";
import { shownInterval } from "../report/run/tables.js";
import type { Fate } from "./fates.js";
import type { RunComparison } from "./record.js";

export const agentName = ({ agents: [a, b] }: Pick<RunComparison, "agents">): string => (a === b ? a : `${a} → ${b}`);

export const verdictWord = ({ a, better, verdict }: Pick<RunComparison, "a" | "better" | "verdict">): string =>
  better === null ? verdict : better === a ? "worse" : "better";

export function verdictCell(pair: Pick<RunComparison, "a" | "better" | "verdict">): Cell {
  const text = verdictWord(pair);
  return pair.better === null ? text : { text, tone: pair.better === pair.a ? "bad" : "good" };
}

type Figures = Pick<RunComparison, "means" | "method" | "opponents"> & Pick<Verdict, "ci95" | "verdict">;

/** Before, after and the change. The change is worked out from the two as they are shown, so that the row adds up. */
export function figureCells({ means, method, opponents, ...judged }: Figures): string[] {
  const scale = opponents ? 100 : 1;
  const digits = method === "exact" ? 4 : 2;
  const shown = means.map((mean) => fixed(scale * mean, digits));
  const change = signed(Number(shown[1]) - Number(shown[0]), digits) + margin(shownInterval(judged), scale);
  return [...shown.map((text) => (opponents ? `${text}%` : text)), change];
}

/** Beyond this many, those who came and went are left to the table. */
const MOST_NAMED = 4;

/** Failures come first, since no change is worse. */
export function headline(changes: readonly RunComparison[], fates: readonly Fate[]): string {
  const [bad, other] = [true, false].map((wanted) =>
    fates.filter(({ isBad = false }) => isBad === wanted).map(({ name, phrase }) => `${name} ${phrase}.`),
  );
  const moves = sureChanges(changes, bad.length > 0 ? " of the others" : "");
  return [...bad, moves, ...(other.length <= MOST_NAMED ? other : [])].join(" ");
}

/** Who improved most and who fell, of those for whom that is sure. */
function sureChanges(changes: readonly RunComparison[], among: string): string {
  if (changes.length === 0) return "No agent of the last run has figures in an earlier one.";
  const unit = changes[0].opponents ? "percentage points" : "points a game";
  const byGain = changes.toSorted((a, b) => a.difference - b.difference);
  const better = byGain.filter((pair) => verdictWord(pair) === "better");
  const worse = byGain.filter((pair) => verdictWord(pair) === "worse").reverse();
  const amount = (pair: RunComparison): string => figureCells(pair)[2].slice(1);
  if (better.length + worse.length === 0) return `${among ? `None${among}` : "No agent"} has surely changed.`;
  const most = better.length > 1 ? " most" : "";
  const fallen = worse.map((pair) => `${agentName(pair)} fell by ${amount(pair)}`);
  return [
    better.length > 0
      ? `${agentName(better[0])} improved${most}, by ${amount(better[0])} ${unit}.`
      : `None${among} surely improved.`,
    better.length > 1 && `${better.length} of ${changes.length} surely improved.`,
    worse.length > 0 ? `${fallen.join(", and ")}${better.length > 0 ? "" : ` ${unit}`}.` : `None${among} surely fell.`,
  ]
    .filter(Boolean)
    .join(" ");
}
