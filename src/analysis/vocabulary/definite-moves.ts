/** The moves that a tip can name. Each needs no judgement, so a person and a program make it alike. */

import { range, sum } from "../../common/numbers.js";
import { listed } from "../../common/text.js";
import { FACES, keepOfList, NUMBERS } from "../../engine/dice.js";
import { boxMove } from "../../engine/moves.js";
import { boxesIn, firstBox, hasBox } from "../../engine/rule-tables.js";
import { definitionOf, oncePerRules } from "../../engine/rules.js";
import type { Spot, Terms } from "./terms.js";
import { alikeIn, commonestIn, longestRun, pairsIn, termsFor, towards } from "./terms.js";

export const IMPOSSIBLE = -1;

export interface DefiniteMove {
  keeps: boolean;
  /** As an order, such as "keep the longest run". */
  words: string;
  /** A condition that goes without choosing, because the move needs it. */
  given?: string;
  /** What settles a tie, or a term in the words. */
  note?: string;
  /** A sheet leaves it out: it needs a long note, or seldom differs from keeping the commonest face. */
  tooFine?: boolean;
  /** The engine's move, or `IMPOSSIBLE`. */
  of(spot: Spot): number;
  /** In a bot: the faces to keep or the box to score, and the test of whether it can be made. */
  code: string;
  possible?: string;
}

type Parts = Omit<DefiniteMove, "keeps" | "words" | "of" | "code">;

const hold = (words: string, keep: (spot: Spot) => number, code: string, more: Parts = {}): DefiniteMove => ({
  keeps: true,
  words,
  of: (spot) => (spot.rollsLeft > 0 ? keep(spot) : IMPOSSIBLE),
  code,
  ...more,
});

function score(words: string, boxFor: (spot: Spot) => number, code: string, more: Parts = {}): DefiniteMove {
  const of = (spot: Spot): number => {
    const box = boxFor(spot);
    return box < 0 ? IMPOSSIBLE : boxMove(box);
  };
  return { keeps: false, words, of, code, ...more };
}

const keeping = (terms: Terms, faces: (dice: readonly number[]) => number[] | undefined): ((spot: Spot) => number) =>
  terms.byRoll((dice) => keepOfList(faces(dice)));

const literal = (value: unknown): string => JSON.stringify(value).replaceAll(",", ", ");
const plurals = (faces: readonly number[], last: "and" | "or"): string =>
  listed(
    faces.map((face) => `${face}s`),
    last,
  );

const keepFaces = (terms: Terms, faces: readonly number[]): DefiniteMove =>
  hold(
    `keep just the ${plurals(faces, "and")}`,
    keeping(terms, (dice) => dice.filter((die) => faces.includes(die))),
    `dice.filter((die) => ${literal(faces)}.includes(die))`,
    { note: "With none to keep, reroll all." },
  );

function diceHolds(terms: Terms): DefiniteMove[] {
  const { count, word } = terms.tables.dice;
  const middle = [2, 3, 4, 5];
  return [
    hold(
      "keep the commonest face",
      keeping(terms, (dice) => alikeIn(dice, commonestIn(dice))),
      "alike(commonest)",
    ),
    hold("keep the longest run", keeping(terms, longestRun), "run"),
    hold(
      "keep one each of any 2, 3, 4 and 5",
      keeping(terms, (dice) => towards(dice, [middle])),
      `towards(${literal([middle])})`,
    ),
    hold(
      "keep two of each",
      keeping(terms, (dice) =>
        pairsIn(dice).length === 2 ? pairsIn(dice).flatMap((face) => [face, face]) : undefined,
      ),
      "[...pairs, ...pairs]",
      { given: `you have ${count > 5 ? "just " : ""}two pairs`, possible: "pairs.length === 2" },
    ),
    hold(
      "keep all dice of the highest pair",
      keeping(terms, (dice) => (pairsIn(dice).length > 0 ? alikeIn(dice, Math.max(...pairsIn(dice))) : undefined)),
      "alike(Math.max(...pairs))",
      { possible: "pairs.length > 0", tooFine: true },
    ),
    keepFaces(terms, [4, 5, 6]),
    keepFaces(terms, [5, 6]),
    hold(`reroll all ${word}`, () => keepOfList([]), "[]"),
  ];
}

function openFaceHolds(terms: Terms): DefiniteMove[] {
  const keeps = range(FACES + 1).map((face) =>
    range(terms.tables.dice.count + 1).map((size) => keepOfList(Array(size).fill(face))),
  );
  const all = ({ roll }: Spot, face: number): number => (face > 0 ? keeps[face][terms.count(roll, face)] : IMPOSSIBLE);
  const highest = ({ sheet, roll }: Spot): number =>
    terms.tables.dice.faces[roll].findLast((face) => terms.ownBoxes[face] & ~sheet) ?? 0;
  const parts = { possible: "openFace > 0", note: "If no die shows an open face, skip a tip that keeps one." };
  return [
    hold("keep the commonest open face", (spot) => all(spot, terms.openFace(spot)), "alike(openFace)", parts),
    hold("keep the highest open face", (spot) => all(spot, highest(spot)), "alike(Math.max(...openDice))", parts),
  ];
}

/** Holds that aim at one box. */
function boxHolds(terms: Terms): DefiniteMove[] {
  const { tables, runs, titles } = terms;
  return tables.names.flatMap((name, box) => {
    const wanted = runs[box];
    const needs = definitionOf(tables.rules, name)?.needs;
    if (needs && "faces" in needs) return [keepFaces(terms, needs.faces)];
    if (!wanted) return [];
    const choices = wanted.map((run) => run.join(""));
    const tie = wanted.length > 1 ? ", whichever gives the most dice, and the later on a tie" : "";
    const note = `The dice that fit ${titles[box]} are one each of the faces in ${listed(choices, "or")}${tie}.`;
    const keep = keeping(terms, (dice) => towards(dice, wanted));
    return [
      hold(`keep the dice that fit ${titles[box]}`, keep, `towards(${literal(wanted)})`, { note, tooFine: true }),
    ];
  });
}

function namedBoxes(terms: Terms): DefiniteMove[] {
  return terms.tables.names.flatMap((name, box) => {
    const title = terms.titles[box];
    const code = literal(name);
    const paying = (words: string, test: (points: number) => boolean, check: string, given?: string): DefiniteMove =>
      score(words, (spot) => (test(terms.pays(spot, box)) ? box : -1), code, {
        possible: `pays(${code}) ${check}`,
        given,
      });
    const anyway = `score ${title}${terms.tables.isUpper(box) ? ", even for 0" : ""}`;
    if (!hasBox(terms.patterns, box)) return [paying(anyway, (points) => points >= 0, ">= 0")];
    return [
      paying("score it", (points) => points > 0, "> 0", `the dice make ${title}`),
      paying(`write 0 in ${title}`, (points) => points === 0, "=== 0"),
    ];
  });
}

function upperBoxes(terms: Terms): DefiniteMove[] {
  const { upper, tables } = terms;
  const ofOpenFace = (spot: Spot): number => {
    const own = terms.ownBoxes[terms.openFace(spot)] & tables.legal(spot.sheet, spot.roll);
    return own === 0 ? -1 : firstBox(own);
  };
  const surplus = (spot: Spot, box: number): number => terms.pays(spot, box) - terms.usualDice * tables.faces[box];
  const bestUpper = (spot: Spot): number =>
    upper.reduce(
      (best, box) =>
        terms.pays(spot, box) >= 0 && (best < 0 || surplus(spot, box) > surplus(spot, best)) ? box : best,
      -1,
    );
  const lowest = (spot: Spot): number => upper.find((box) => terms.pays(spot, box) >= 0) ?? -1;
  const possible = "upper.length > 0";
  return [
    score("score the commonest open face in its upper box", ofOpenFace, "UPPER[openFace - 1]", {
      possible: "pays(UPPER[openFace - 1]) >= 0",
    }),
    score("score the lowest open face in its upper box, even for 0", lowest, "upper[0]", { possible }),
    score("score the upper box that falls least short", bestUpper, "bestUpper", {
      possible,
      note:
        `An upper box falls short by the points that it lacks for ${NUMBERS[terms.usualDice]} of its face: ` +
        `2 in Twos is ${2 * terms.usualDice - 2} short. ` +
        "A box that would get 0 counts too. Points to spare are better still, and a tie goes to the lower face.",
    }),
  ];
}

function lowerBoxes(terms: Terms): DefiniteMove[] {
  const { tables, titles, patterns, fixedPrice, hardest } = terms;
  const namesOf = (boxes: number[]): string => literal(boxes.map((box) => tables.names[box]));
  const richestOf = (among: number): DefiniteMove => {
    const names = boxesIn(among).map((box) => titles[box]);
    const code = `richest(${namesOf(boxesIn(among))})`;
    return score("score the one that pays most", (spot) => terms.richest(spot, among, 1, true), code, {
      given: `the dice make ${listed(names, "or")}`,
      possible: `pays(${code}) > 0`,
      note: 'For "the one that pays most", a tie goes to the later on the card.',
    });
  };
  const zero = (spot: Spot): number => hardest.find((box) => terms.pays(spot, box) === 0) ?? -1;
  const order = hardest.map((box) => titles[box]).join(", ");
  const sets = [...new Set([fixedPrice, patterns & ~fixedPrice, patterns])];
  return [
    ...sets.filter((among) => boxesIn(among).length > 1).map(richestOf),
    score("write 0 in the hardest open box", zero, "hardest[0]", {
      possible: "hardest.length > 0",
      note: `The hardest open box is the first of these that would pay 0: ${order}.`,
    }),
  ];
}

/** To keep all the dice, where the dice make one of these boxes. */
function stopFor(terms: Terms, among: number): DefiniteMove {
  const boxes = boxesIn(among);
  const { partKeeps, word } = terms.tables.dice;
  const keep = (spot: Spot): number => (terms.richest(spot, among, 1) < 0 ? IMPOSSIBLE : partKeeps + spot.roll);
  return hold(`keep all ${word}`, keep, "dice", {
    given: `the dice make ${listed(
      boxes.map((box) => terms.titles[box]),
      "or",
    )}`,
    possible: `${literal(boxes.map((box) => terms.tables.names[box]))}.some((box) => pays(box) > 0)`,
  });
}

/** The moves of a sheet, which says only what to keep. The first can always be made while rolls are left. */
export const holdsFor = oncePerRules((rules): DefiniteMove[] => {
  const terms = termsFor(rules);
  const [commonest, ...holds] = diceHolds(terms);
  const plain = [...holds, ...boxHolds(terms)].filter(({ tooFine }) => !tooFine);
  // The boxes that more rolls could not improve much.
  const complete = boxesIn(terms.patterns).filter((box) => needsAllDice(terms, box));
  const sets = new Set([...complete.map((box) => 1 << box), sum(complete.map((box) => 1 << box)), terms.fixedPrice]);
  const others = [...plain, ...[...sets].filter(Boolean).map((among) => stopFor(terms, among))];
  if (terms.upper.length === 0) return [commonest, ...others];
  const [openFace] = openFaceHolds(terms);
  const either = (spot: Spot): number => (terms.openFace(spot) > 0 ? openFace : commonest).of(spot);
  const usual = hold(
    "keep the commonest open face shown, else the commonest face",
    either,
    "alike(openFace || commonest)",
  );
  return [usual, commonest, ...others];
});

function needsAllDice({ tables, runs }: Terms, box: number): boolean {
  const needs = definitionOf(tables.rules, tables.names[box])?.needs;
  const { count } = tables.dice;
  return needs && "groups" in needs ? sum(needs.groups) === count : (runs[box]?.[0].length ?? count) === count;
}

/** The moves that a tip may put in place of an agent's. */
export const definiteMovesFor = oncePerRules((rules): DefiniteMove[] => {
  const terms = termsFor(rules);
  const [commonest, ...holds] = diceHolds(terms);
  const mostPoints = score("score the box that pays most", (spot) => terms.richest(spot, -1, 0), "best.category", {
    note: 'For "the box that pays most", a tie goes to the first on the card.',
  });
  return [
    commonest,
    mostPoints,
    ...holds,
    ...boxHolds(terms),
    ...(terms.upper.length > 0 ? [...openFaceHolds(terms), ...upperBoxes(terms)] : []),
    ...namedBoxes(terms),
    ...(terms.hardest.length > 1 ? lowerBoxes(terms) : []),
  ];
});
