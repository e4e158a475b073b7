/** What two saved runs have in common, and so can be compared on. */

import { LARGE } from "../analysis/luck-free.js";
import type { AgentResult, MatchResult, Result, ScoredAgent } from "../analysis/record.js";
import { isScored, verdictOn } from "../analysis/record.js";
import { changedFile } from "../job/job.js";
import type { Measure } from "./difference.js";
import type { SavedRun } from "./record.js";

/** An agent of an earlier run and of a later one. In matches they met the same opponent. */
export interface Contest {
  agents: ScoredAgent[];
  measures: Measure[];
  opponent?: string;
}

/** The agents of one name, or else the only agent of each. Of matches, the first agents. */
export function matching(earlier: Result, later: Result): AgentResult[][] {
  if (earlier.kind === "match" || (earlier.agents.length === 1 && later.agents.length === 1))
    return [[earlier.agents[0], later.agents[0]]];
  return earlier.agents.flatMap((agent) =>
    later.agents.filter(({ name }) => name === agent.name).map((namesake) => [agent, namesake]),
  );
}

/** A bot file is known by its contents, wherever it lay. */
const programOf = ({ source, files }: AgentResult): string =>
  files
    .reduce((text, { path, sha256 }) => text.replace(path, sha256), source)
    .replace(/\s/g, "")
    .toLowerCase();

const isSameProgram = (a: AgentResult, b: AgentResult): boolean =>
  programOf(a) === programOf(b) && !changedFile(a.imports, b.imports) && !changedFile(a.data, b.data);

/** The opponents of the first agent that are one program in both matches, as each run names them. */
export const sameOpponents = (earlier: Result, later: Result): AgentResult[][] =>
  later.agents.slice(1).flatMap((opponent) => {
    const alike = earlier.agents.slice(1).filter((other) => isSameProgram(other, opponent));
    const same = alike.find(({ name }) => name === opponent.name) ?? alike[0];
    return same ? [[same, opponent]] : [];
  });

function meanMeasure(
  { result: { games, seed }, byDeal }: SavedRun,
  { name, mean, ci95, review }: ScoredAgent,
): Measure {
  return {
    mean,
    ci95,
    luckFree: review,
    deals: games,
    seed,
    byDeal: byDeal && (() => byDeal(name)),
    unit: 1,
    large: (of) => LARGE * of,
  };
}

function shareMeasure({ result, byDeal }: SavedRun, opponent: string): Measure | undefined {
  const pair = verdictOn((result as MatchResult).pairs, result.agents[0].name, opponent);
  if (!pair) return undefined;
  const luckFree = pair.review && { mean: pair.review.share, ci95: pair.review.ci95 };
  const deals = (result.games ?? 0) / 2;
  return {
    mean: pair.share,
    ci95: pair.ci95,
    luckFree,
    deals,
    seed: result.seed,
    byDeal: byDeal && (() => byDeal(opponent)),
    unit: 1 / 4,
    large: () => 1 / 2,
  };
}

export function contestsOf(earlier: SavedRun, later: SavedRun): Contest[] {
  const runs = [earlier, later];
  const scored = matching(earlier.result, later.result).filter((agents): agents is ScoredAgent[] =>
    agents.every(isScored),
  );
  if (earlier.result.kind !== "match")
    return scored.map((agents) => ({ agents, measures: agents.map((agent, at) => meanMeasure(runs[at], agent)) }));
  return scored.flatMap((agents) =>
    sameOpponents(earlier.result, later.result).flatMap((opponents): Contest[] => {
      const measures = opponents.flatMap(({ name }, at) => shareMeasure(runs[at], name) ?? []);
      return measures.length === 2 ? [{ agents, measures, opponent: opponents[1].name }] : [];
    }),
  );
}
