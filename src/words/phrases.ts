/** A verb and what follows it, read as the actions that it could mean. */

import { range } from "../common/numbers.js";
import type { Action } from "../engine/agent.js";
import { without } from "../engine/dice.js";
import type { Position } from "../engine/moves.js";
import type { RuleTables } from "../engine/rule-tables.js";
import { findBox } from "../notation/box-names.js";

export const VERB =
  /\b(?:(keep|hold|sav(?=e|ing)|retain|lock)|(re-? ?roll|roll)|(scor|tak|choos|select|pick|us(?=e|ing)|fill|putt?|mark|enter|writ|plac|record|zero|scratch|sacrific|cross|claim|bank|dump|go(?=(?:ing)? with)))(e|ing)?\b/g;

export interface Phrase {
  /** An action may be illegal, and is then a reading only if no other is legal. */
  readings: Action<string>[];
  /** What it says that the box pays. */
  points?: number;
  /** The rest of the statement. */
  tail: string;
}

const NUMBERS = ["one", "two", "three", "four", "five", "six"];
const NUMBER = `(?:${NUMBERS.join("|")})`;
const numberOf = (word: string): number => Number(word) || NUMBERS.indexOf(word) + 1;

const GROUPS: Record<string, number> = { a: 1, single: 1, lone: 1, both: 2, pair: 2, triple: 3, triplet: 3, trio: 3 };

/** Such as `the two 6s`, `a pair of fives`, `the 4` or `66`. */
const ITEM = new RegExp(
  `^(?:(?:the|my|your|all|of|those|these|just|only) )*` +
    `(?:(?:a )?(a|single|lone|both|pair|triplet?|trio|${NUMBER}(?= ${NUMBER}e?s?\\b| (?:of the )?\\d)|[1-6](?= (?:\\d'?s|${NUMBER}e?s)\\b))(?: of)?(?: the)? )?` +
    `(\\d+|${NUMBER})('?e?s)?\\b`,
);
const BETWEEN = /^(?:[\s,&+[\]()/-]|and\b|plus\b)*/;

/** The faces that some words list. `arePlain` if they are bare digits, which could also be places. */
function facesIn(
  words: string,
  dice: readonly number[],
): { faces: number[]; arePlain: boolean; tail: string } | undefined {
  const faces: number[] = [];
  let arePlain = true;
  let tail = words;
  for (let item = ITEM.exec(words); item; ) {
    const [whole, count, face, many] = item;
    const all = dice.filter((die) => die === numberOf(face)).length || 1;
    const times = count ? (GROUPS[count] ?? numberOf(count)) : many ? all : 1;
    const listed = /^\d+$/.test(face) ? [...face].map(Number) : [numberOf(face)];
    // A number that is followed by its unit is no face.
    const rest = item.input.slice(whole.length);
    if (/^(\.\d|%| ?(points?|pts|rolls?|times?|more|of a kind|-of-a|other|remaining)\b)/.test(rest)) break;
    for (const _ of range(times)) faces.push(...listed);
    arePlain &&= whole === face && /^\d+$/.test(face);
    tail = rest;
    // A bracket after a named group only spells it out.
    item = !arePlain && rest.startsWith(" (") ? null : ITEM.exec(rest.replace(BETWEEN, ""));
  }
  return faces.length > 0 ? { faces, arePlain, tail: tail.replace(/^\s*[\])}]/, "") } : undefined;
}

const EVERY =
  /^(?:all|everything|them all)(?: of them)?(?: (?:of )?(?:the|my))?(?: (?:five|5|six|6|(?:two|three|four|[2-4])(?= dice|\W*$)))?(?: dice)?\b/;
const PLACES = /^(?:the )?(?:(?:dice|die) )?(?:(?:at|in) )?(?:positions?|places?|indices|#|numbers? )\s*/;
const OF_DICE = /^(?:the )?(?:dice|die)(?: (showing|with(?: faces?| values?)?))?:? /;

/** The dice that some words could mean, as lists of faces. */
function diceIn(
  words: string,
  dice: readonly number[],
  mayBePlaces: boolean,
): { lists: number[][]; tail: string } | undefined {
  if (/^(none|nothing|no dice|\[ ?\])/.test(words))
    return { lists: [[]], tail: words.replace(/^(none|nothing|no dice|\[ ?\])/, "") };
  const every = EVERY.exec(words);
  const after = words.slice(every?.[0].length);
  const but = every && /^ (?:but|except)(?: for)? /.exec(after);
  const spared = but && facesIn(after.slice(but[0].length), dice);
  if (spared) return { lists: [without(dice, spared.faces)], tail: spared.tail };
  if (every && !/^('?e?s\b| (\d|the|other|remaining|else|but|except|one|two|three|four|five|six))/.test(after))
    return { lists: [[...dice]], tail: after };
  const places = PLACES.exec(words);
  const named = OF_DICE.exec(words);
  const found = facesIn(words.slice((places ?? named)?.[0].length).replace(/^[[({] ?/, ""), dice);
  // In "reroll three dice", the number is a count.
  if (!found || (found.faces.length === 1 && /^ (dice|die)\b/.test(found.tail))) return undefined;
  const { faces, arePlain, tail } = found;
  const arePlaces = arePlain && new Set(faces).size === faces.length && faces.every((place) => dice[place - 1]);
  const atPlaces = arePlaces ? [faces.map((place) => dice[place - 1])] : [];
  if (places) return arePlaces ? { lists: atPlaces, tail } : undefined;
  return { lists: [faces, ...((named ? !named[1] : mayBePlaces) ? atPlaces : [])], tail };
}

function keeping(words: string, dice: readonly number[], rerolls: boolean): Phrase | undefined {
  const found = diceIn(words.replace(/^(?:on ?to|in|again) /, ""), dice, rerolls);
  if (!found) return undefined;
  const { lists, tail } = found;
  if (!rerolls) return { readings: lists.map((faces) => ({ keep: faces.toSorted() })), tail };
  const possible = lists.filter((faces) => without(faces, dice).length === 0);
  // To keep what is not there is illegal too, and has the right message.
  return {
    readings: possible.length > 0 ? possible.map((faces) => ({ keep: without(dice, faces) })) : [{ keep: lists[0] }],
    tail,
  };
}

const BEFORE_BOX =
  /^(?:(?:it|this|them|these|that|the|my|a|an|roll|dice|out|off|in|into|on|as|under|for|with|box|category|open)\b[ :]*)*/;
const POINTS_FIRST = /^(\d+|zero)(?: ?points?| ?pts)? (?:in|into|on|for|as|under|with) /;
const POINTS_AFTER = /^ ?(?:[(:=,–—-] ?|for |worth )?(?:a )?(\d+)(?: ?points?| ?pts)?\)?(?=$|[ .,!])(?! \d)/;
const MOST_WORDS_IN_A_NAME = 6;

/** The box whose name the words start with. A key or a bare number names none, since a reply has many of those. */
export function scoring(tables: RuleTables, { sheet }: Position, words: string): Phrase | undefined {
  const first = POINTS_FIRST.exec(words.replace(BEFORE_BOX, ""));
  const rest = first ? first.input.slice(first[0].length) : words;
  // A house rule's box may itself start with one of the words that are skipped.
  for (const name of [rest, rest.replace(BEFORE_BOX, "")]) {
    const ends = [...name.matchAll(/[^\s.,:;!?()[\]=]+/g)]
      .slice(0, MOST_WORDS_IN_A_NAME)
      .map(({ 0: word, index }) => index + word.length);
    for (const end of ends.reverse()) {
      const typed = name.slice(0, end).replace(/[[\]]/g, "");
      const isVague =
        /^(.|\d+|one|two|three|four|five|six|small|large|house|choice|pair)$/.test(typed) &&
        !tables.boxNamed.has(typed);
      const box = isVague ? -1 : findBox(tables, typed, sheet);
      if (box < 0) continue;
      const tail = name.slice(end).replace(/^\]|^ (?:box|category|slot|section|row)\b/, "");
      const last = first ? null : POINTS_AFTER.exec(tail);
      const points = (first ?? last)?.[1];
      const readings = [{ score: tables.names[box] }];
      return {
        readings,
        points: points === undefined ? undefined : Number(points) || 0,
        tail: tail.slice(last?.[0].length),
      };
    }
  }
  return undefined;
}

/** `verb` is a match of `VERB` in a statement. */
export function phraseAt(tables: RuleTables, position: Position, verb: RegExpExecArray): Phrase | undefined {
  const [word, keeps, rerolls] = verb;
  const words = verb.input.slice(verb.index + word.length).replace(/^[\s:=>→–—-]+/, "");
  if (!keeps && !rerolls) return scoring(tables, position, words.replace(/^\(/, ""));
  // "Roll a 6" is a hope, and no move.
  if (rerolls === "roll" && !/^(all|everything|the)\b/.test(words)) return undefined;
  return keeping(words, tables.dice.faces[position.roll], Boolean(rerolls));
}
