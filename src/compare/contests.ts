/** What is compared between an earlier saved run and a later one. */

import type { MatchResult, ScoredAgent } from "../analysis/record.js";
import { isScored } from "../analysis/record.js";
import type { Measure } from "./difference.js";
import { isUnchanged, type Matched, matching } from "./matching.js";
import { isByShare, meanMeasure, shareMeasure } from "./measures.js";
import type { SavedRun } from "./record.js";

/** An agent of an earlier run and of a later one. */
export interface Contest {
  agents: [ScoredAgent, ScoredAgent];
  measures: Measure[];
  /** In matches: the opponents that both runs have, as the later one names them, and those of them that have changed. */
  opponents?: string[];
  changed?: string[];
  /** Its measures against only the unchanged opponents, if some have changed and some have not. */
  againstUnchanged?: Measure[];
}

export function contestsOf(all: readonly SavedRun[], earlier: SavedRun, later: SavedRun): Contest[] {
  const results = [earlier.result, later.result];
  const scored = matching(all, earlier, later).filter((agents): agents is Contest["agents"] => agents.every(isScored));
  return scored.flatMap((agents): Contest[] => {
    if (!isByShare(earlier.result))
      return [{ agents, measures: agents.map((agent, at) => meanMeasure(results[at], agent)) }];
    const namesOf = (opponents: Matched[], run = 1): string[] => opponents.map((pair) => pair[run].name);
    const against = (opponents: Matched[]): Measure[] =>
      results.map((result, at) => shareMeasure(result as MatchResult, agents[at], namesOf(opponents, at)));
    const opponents = scored.filter((other) => other !== agents);
    if (opponents.length === 0) return [];
    const unchanged = opponents.filter(isUnchanged);
    const changed = opponents.filter((pair) => !isUnchanged(pair));
    const againstUnchanged =
      changed.length > 0 && unchanged.length > 0 && !earlier.result.seats ? against(unchanged) : undefined;
    const measures = against(opponents);
    return [{ agents, measures, opponents: namesOf(opponents), changed: namesOf(changed), againstUnchanged }];
  });
}
