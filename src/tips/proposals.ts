/** The changes to a list of tips that a study says are worth playing. */

import { range } from "../common/numbers.js";
import { type Found, MoveSearch, netOf, PRICE } from "./search.js";
import type { Study } from "./study.js";
import type { Tip } from "./tip.js";

export type Tips = readonly Tip[];

/** A smaller gain could not be told from luck. */
const LEAST_PROMISE = 0.03;
/** A tip or a condition is idle if it changes fewer decisions than this in a game, and gains next to nothing. */
const IDLE_DECISIONS = 0.02;
const MOST_OF_A_MOVE = 2;

const without = (tips: Tips, place: number): Tips => tips.toSpliced(place, 1);

/** Lists with one more tip, the most promising first. */
export function additions(study: Study, tips: Tips, count: number): Tips[] {
  const followed = study.follow(tips);
  const searches = range(study.vocabulary.moves.length).map((move) => new MoveSearch(study, followed, move));
  let best: Found[] = [];
  for (const search of searches.sort((a, b) => b.most - a.most)) {
    if (search.most < (best[count - 1]?.promise ?? LEAST_PROMISE)) break;
    const found = search.find(tips).slice(0, MOST_OF_A_MOVE);
    best = [...best, ...found.filter(({ promise }) => promise >= LEAST_PROMISE)].sort((a, b) => b.promise - a.promise);
  }
  return best.slice(0, count).map(({ tip, place }) => tips.toSpliced(place, 0, tip));
}

/** One tip with other conditions or in another place. Several revisions can be made to one list. */
export interface Revision {
  old: Tip;
  tip: Tip;
  /** The tips that it goes ahead of. */
  ahead: Tips;
}

/** The best revision of each tip that has one, the most promising first. */
export function revisions(study: Study, tips: Tips): Revision[] {
  const found = tips.flatMap((old, place) => {
    const others = without(tips, place);
    const followed = study.follow(others);
    const [best] = new MoveSearch(study, followed, old.move).find(others, [{ tip: old, place }]);
    if (!best) return [];
    const more = best.promise - netOf(study.change(followed, tips).gain, old.when.length);
    return more < LEAST_PROMISE ? [] : [{ old, tip: best.tip, ahead: others.slice(best.place), more }];
  });
  return found.sort((a, b) => b.more - a.more);
}

export function revised(tips: Tips, { old, tip, ahead }: Revision): Tips {
  const others = tips.filter((each) => each !== old);
  const place = others.findIndex((each) => ahead.includes(each));
  return others.toSpliced(place < 0 ? others.length : place, 0, tip);
}

/** Lists with one tip fewer, those that promise most first. */
export function removals(study: Study, tips: Tips): Tips[] {
  const followed = study.follow(tips);
  const lists = tips.map((_, place) => without(tips, place));
  // A list that is too long comes last.
  const gains = new Map(
    lists.map((list) => [list, study.vocabulary.isBrief(list) ? study.change(followed, list).gain : -1e9]),
  );
  return lists.sort((a, b) => (gains.get(b) as number) - (gains.get(a) as number));
}

/** The list without its idle tips and conditions. */
export function simplified(study: Study, tips: Tips): Tips {
  const followed = study.follow(tips);
  const shorter = tips.flatMap((tip, place) => [
    without(tips, place),
    ...tip.when.map((_, at) => tips.with(place, { ...tip, when: tip.when.toSpliced(at, 1) })),
  ]);
  const alike = shorter.find((list) => {
    const { gain, decisions } = study.change(followed, list);
    return decisions < IDLE_DECISIONS && gain > -PRICE / 2;
  });
  return alike ? simplified(study, alike) : tips;
}
