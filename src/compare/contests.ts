/** The figure on which an agent of two saved runs is compared. */

import { LARGE } from "../analysis/luck-free.js";
import type { MatchResult, ScoredAgent, Share } from "../analysis/record.js";
import { bestShare, isScored, sideShare, verdictOn } from "../analysis/record.js";
import { sum } from "../common/numbers.js";
import type { Figure, Measure } from "./difference.js";
import { isUnchanged, type Matched, matching } from "./matching.js";
import type { SavedRun } from "./record.js";

/** An agent of an earlier run and of a later one. */
export interface Contest {
  agents: ScoredAgent[];
  measures: Measure[];
  /** In matches: the opponents that both runs have, as the later one names them, and those of them that have changed. */
  opponents?: string[];
  changed?: string[];
  /** Its measures against only the unchanged opponents, if some have changed and some have not. */
  againstUnchanged?: Measure[];
}

function meanMeasure({ result, byDeal }: SavedRun, { name, mean, ci95, review }: ScoredAgent): Measure {
  return {
    mean,
    ci95,
    luckFree: review,
    deals: result.games,
    seed: result.seed,
    byDeal: byDeal && (() => byDeal(name)),
    unit: 1,
    large: (of) => LARGE * of,
  };
}

/** Every pair met the same dice, so the widest that the interval of their mean can be is the mean of their intervals. */
function meanShare(shares: readonly Share[]): Figure {
  const meanOf = (figure: (share: Share) => number | undefined): number =>
    sum(shares.map((share) => figure(share) ?? Number.NaN)) / shares.length;
  const [low, high] = [0, 1].map((end) => meanOf(({ ci95 }) => ci95?.[end]));
  return { mean: meanOf(({ share }) => share), ci95: Number.isNaN(low) ? null : [low, high] };
}

function shareMeasure({ result, byDeal }: SavedRun, name: string, opponents: string[]): Measure {
  const { pairs, ranking, games, seed, seats = 2 } = result as MatchResult;
  const row = ranking.find((each) => each.name === name);
  const own = opponents.flatMap((opponent) => verdictOn(pairs, name, opponent) ?? []);
  // The ranking has the exact interval over all of an agent's opponents.
  const isWhole = row?.ci95 && opponents.length === ranking.length - 1;
  const plain = isWhole ? [row] : own.map((pair) => sideShare(pair, name, pair));
  const luckFree = isWhole ? [bestShare(row)] : own.map((pair) => sideShare(pair, name, bestShare(pair)));
  return {
    ...meanShare(plain),
    luckFree: row?.review && meanShare(luckFree),
    deals: (games ?? 0) / seats,
    seed,
    byDeal: byDeal && (() => byDeal(name, opponents)),
    unit: 1 / 4 / opponents.length,
    large: () => 1 / 2 / opponents.length,
  };
}

export function contestsOf(all: readonly SavedRun[], earlier: SavedRun, later: SavedRun): Contest[] {
  const runs = [earlier, later];
  const scored = matching(all, earlier, later).filter((agents): agents is [ScoredAgent, ScoredAgent] =>
    agents.every(isScored),
  );
  return scored.flatMap((agents): Contest[] => {
    if (earlier.result.kind !== "match")
      return [{ agents, measures: agents.map((agent, at) => meanMeasure(runs[at], agent)) }];
    const against = (opponents: Matched[]): Measure[] =>
      runs.map((run, at) =>
        shareMeasure(
          run,
          agents[at].name,
          opponents.map((pair) => pair[at].name),
        ),
      );
    const namesOf = (opponents: Matched[]): string[] => opponents.map(([, { name }]) => name);
    const opponents = scored.filter((other) => other !== agents);
    if (opponents.length === 0) return [];
    const unchanged = opponents.filter(isUnchanged);
    const changed = opponents.filter((pair) => !isUnchanged(pair));
    const againstUnchanged =
      changed.length > 0 && unchanged.length > 0 && !("seats" in earlier.result) ? against(unchanged) : undefined;
    return [
      {
        agents,
        measures: against(opponents),
        opponents: namesOf(opponents),
        changed: namesOf(changed),
        againstUnchanged,
      },
    ];
  });
}
