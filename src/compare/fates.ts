/** The agents that a history has no change for: those that failed in its last run, left before it, or are new. */

import { type ComparedRuns, type RunFigures, sinceFirst } from "./record.js";

export interface Fate {
  name: string;
  /** In a table's row, and after its name in a sentence. */
  word: string;
  phrase: string;
  isBad?: boolean;
}

export function fatesOf({ runs, comparisons }: ComparedRuns): Fate[] {
  const last = runs.length - 1;
  const earlier = runs.slice(0, last).flatMap(({ agents }) => agents);
  const compared = sinceFirst(comparisons, last).map(({ agents }) => agents[1]);
  const fateOf = ({ name, id, failure, mean }: RunFigures): Fate[] => {
    if (failure) return [{ name, word: `failed: ${failure}`, phrase: "failed in the last run", isBad: true }];
    if (mean === null) return [{ name, word: "no games", phrase: "has no games in the last run", isBad: true }];
    if (compared.includes(name)) return [];
    if (earlier.some((each) => each.id === id))
      return [{ name, word: "first figures", phrase: "has its first figures" }];
    return [{ name, word: "new", phrase: "is new" }];
  };
  const gone = earlier.filter(({ id }) => !runs[last].agents.some((each) => each.id === id));
  const left = [...new Map(gone.map(({ id, name }) => [id, name])).values()];
  return [...runs[last].agents.flatMap(fateOf), ...left.map((name) => ({ name, word: "left", phrase: "has left" }))];
}
