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

/** Each list that lacks one condition of these tips. */
const loosened = (tips: Tips): Tips[] =>
  tips.flatMap((tip, place) => tip.when.map((_, at) => tips.with(place, { ...tip, when: tip.when.toSpliced(at, 1) })));

/** Lists with one more tip, however long, the most promising first. */
export function additions(study: Study, tips: Tips, count: number): Tips[] {
  const followed = study.follow(tips);
  const searches = range(study.vocabulary.moves.length).map((move) => new MoveSearch(study, followed, move));
  let best: Found[] = [];
  for (const search of searches.sort((a, b) => b.most - a.most)) {
    if (search.most < (best[count - 1]?.promise ?? LEAST_PROMISE)) break;
    const found = search.find().slice(0, MOST_OF_A_MOVE);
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
export function revisions(study: Study, tips: Tips, count: number): Revision[] {
  const found = tips.flatMap((old, place) => {
    const others = without(tips, place);
    const followed = study.follow(others);
    const fits = (tip: Tip): boolean => study.vocabulary.wordsOver([...others, tip], count) === 0;
    const [best] = new MoveSearch(study, followed, old.move).find([{ tip: old, place }], fits);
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

/** Takes out conditions, or else tips, until the list has room. Each time it is the one that costs least a word. */
function shortened(study: Study, tips: Tips, count: number): Tips {
  const over = study.vocabulary.wordsOver(tips, count);
  if (over === 0) return tips;
  const followed = study.follow(tips);
  const lists = [...loosened(tips), ...tips.map((_, place) => without(tips, place))];
  const gains = lists.map(
    (list) => study.change(followed, list).gain / (over - study.vocabulary.wordsOver(list, count)),
  );
  return shortened(study, lists[gains.indexOf(Math.max(...gains))], count);
}

/**
 * The ways to cut a list down to `count` tips and their room in words, those that promise most first. A strong tip may
 * be long, so it is added first, and the others then make room for it.
 */
export function cuts(study: Study, tips: Tips, count: number): Tips[] {
  const followed = study.follow(tips);
  const fewer = tips.length > count ? tips.map((_, place) => without(tips, place)) : [tips];
  const lists = fewer.map((list) => shortened(study, list, count));
  const gains = new Map(lists.map((list) => [list, study.change(followed, list).gain]));
  return lists.sort((a, b) => (gains.get(b) as number) - (gains.get(a) as number));
}

/** The list without its idle tips and conditions. */
export function simplified(study: Study, tips: Tips): Tips {
  const followed = study.follow(tips);
  const shorter = [...tips.map((_, place) => without(tips, place)), ...loosened(tips)];
  const alike = shorter.find((list) => {
    const { gain, decisions } = study.change(followed, list);
    return decisions < IDLE_DECISIONS && gain > -PRICE / 2;
  });
  return alike ? simplified(study, alike) : tips;
}
