/** What can be said of a position. Leaks use these conditions to say when, and so do tips. */
import { range, sum } from "../../common/numbers.js";
import { FACES, NUMBERS } from "../../engine/dice.js";
import { boxesIn, hasBox } from "../../engine/rule-tables.js";
import { hasUpperBonus, oncePerRules } from "../../engine/rules.js";
import type { Spot, Terms } from "./terms.js";
import { alikeIn, commonestIn, longestRun, pairsIn, termsFor, towards } from "./terms.js";

/** Every measure is a whole number below this. */
export const VALUES = 64;
const TOP = VALUES - 1;
const MOST_PAY_NAMED = 50;

/** It holds where its measure is from `low` to `high`. */
export interface Condition {
  low: number;
  high: number;
  words: string;
  /** The same test in a bot. */
  code: string;
}

/** One number of a position, and its conditions: the plainest first, since of equally good ones the first is said. */
export interface Measure {
  of(spot: Spot): number;
  /** It is the number of the turn. */
  stage?: true;
  /** It takes some working out, and so cannot be seen at a glance. */
  counted?: true;
  conditions: Condition[];
}

export const isWithin = ({ low, high }: Pick<Condition, "low" | "high">, value: number): boolean =>
  value >= low && value <= high;

/** The conditions on one number, which a bot's code calls `name`. */
function on(name: string): Record<"is" | "least" | "most", (value: number, words: string) => Condition> & {
  between(low: number, high: number, words: string): Condition;
} {
  return {
    is: (value, words) => ({ low: value, high: value, words, code: `${name} === ${value}` }),
    least: (low, words) => ({ low, high: TOP, words, code: `${name} >= ${low}` }),
    most: (high, words) => ({ low: 0, high, words, code: `${name} <= ${high}` }),
    between: (low, high, words) => ({ low, high, words, code: `${name} >= ${low} && ${name} <= ${high}` }),
  };
}

const from = (low: number, high: number): number[] => range(Math.max(0, high - low + 1)).map((step) => low + step);
const times = (count: number): string => (count === 2 ? "twice" : `${NUMBERS[count]} times`);

function rollsLeft({ tables }: Terms): Measure {
  const { is, least } = on("rollsLeft");
  const exactly = from(0, tables.rerolls).map((left) =>
    is(left, `${NUMBERS[left]} ${left === 1 ? "roll is" : "rolls are"} left`),
  );
  const conditions = [exactly[0], least(1, "rolls are left"), ...(tables.rerolls > 1 ? exactly.slice(1) : [])];
  return { of: (spot) => spot.rollsLeft, conditions: tables.rerolls > 0 ? conditions : [] };
}

function turn({ tables }: Terms): Measure {
  const { is, least, most, between } = on("round");
  const last = tables.names.length;
  const stretch = (low: number, high: number): Condition =>
    low === high ? is(low, `it is turn ${low}`) : between(low, high, `it is turn ${low} to ${high}`);
  return {
    of: ({ sheet }) => tables.filled(sheet).length + 1,
    stage: true,
    conditions: [
      ...from(2, last).map((low) => least(low, low === last ? `it is turn ${low}` : `it is turn ${low} or later`)),
      ...from(1, last - 1).map((high) => most(high, `it is turn ${high}${high > 1 ? " or earlier" : ""}`)),
      ...from(2, last - 1).flatMap((low) => from(low, last - 1).map((high) => stretch(low, high))),
    ],
  };
}

function openBoxes({ tables, titles, straights }: Terms): Measure[] {
  const anyOpen = (boxes: number, open: string, filled: string): Measure => {
    const tests = boxesIn(boxes).map((box) => `open.includes(${JSON.stringify(tables.names[box])})`);
    const code = tests.length === 1 ? tests[0] : `(${tests.join(" || ")})`;
    return {
      of: ({ sheet }) => Number((tables.unfilled(sheet) & boxes) !== 0),
      conditions: [
        { low: 1, high: 1, words: open, code },
        { low: 0, high: 0, words: filled, code: `!${code}` },
      ],
    };
  };
  const closed = (box: number): string => (hasBox(tables.lockedBoxes, box) ? "not open" : "filled");
  const all = boxesIn(straights).length === 2 ? "both straights are" : "every straight is";
  return [
    ...titles.map((title, box) => anyOpen(1 << box, `${title} is open`, `${title} is ${closed(box)}`)),
    ...(boxesIn(straights).length > 1 ? [anyOpen(straights, "a straight is open", `${all} filled`)] : []),
  ];
}

function upperBonus(terms: Terms): Measure {
  const [usual, most] = [terms.usualDice, terms.tables.dice.count].map((dice) => `${dice} * oneOfEach`);
  const ofEach = `${NUMBERS[terms.usualDice]} of each open face`;
  const stages: [low: number, high: number, words: string, code: string][] = [
    [0, 1, "the upper bonus is still in reach", `needed > 0 && needed <= ${most}`],
    [3, 3, "the upper bonus is earned", "needed <= 0"],
    [2, 2, "the upper bonus is out of reach", `needed > ${most}`],
    [2, 3, "the upper bonus is earned or out of reach", `(needed <= 0 || needed > ${most})`],
    [0, 0, `${ofEach} would earn the upper bonus`, `needed > 0 && needed <= ${usual}`],
    [1, 2, `the upper bonus needs more than ${ofEach}`, `needed > ${usual}`],
  ];
  return {
    of: (spot) => terms.bonusStage(spot),
    counted: true,
    conditions: stages.map(([low, high, words, code]) => ({ low, high, words, code })),
  };
}

function openFaces(terms: Terms): Measure[] {
  const count = on("openAlike");
  const face = on("openFace");
  const shown = [
    count.least(2, "an open face repeats"),
    ...from(3, 4).map((low) => count.least(low, `an open face shows at least ${times(low)}`)),
    count.most(1, "no open face repeats"),
    ...from(3, 4).map((low) => count.most(low - 1, `no open face shows ${times(low)} or more`)),
    count.least(1, "an open face shows"),
    count.is(0, "no open face shows"),
    ...from(2, 3).map((just) => count.is(just, `the commonest open face shows exactly ${times(just)}`)),
  ];
  const high = [
    ...from(2, FACES - 1).map((low) => face.least(low, `the commonest open face is ${low} or higher`)),
    ...from(2, FACES - 1).map((most) => face.between(1, most, `the commonest open face is ${most} or lower`)),
  ];
  return [
    { of: (spot) => terms.count(spot.roll, terms.openFace(spot)), conditions: shown },
    { of: (spot) => terms.openFace(spot), conditions: high },
  ];
}

function alikeDice(terms: Terms): Measure[] {
  const all = terms.tables.dice.count;
  const count = on("mostAlike");
  const face = on("commonest");
  const pairs = on("pairs.length");
  const alike = [
    ...from(2, all).map((low) => count.least(low, `${low < all ? "at least" : "all"} ${NUMBERS[low]} dice are alike`)),
    ...from(2, Math.max(2, all - 1)).map((low) => count.most(low - 1, `no ${NUMBERS[low]} dice are alike`)),
    ...(all > 2 ? [count.most(all - 1, `at most ${NUMBERS[all - 1]} dice are alike`)] : []),
    ...from(3, all - 1).map((just) => count.is(just, `exactly ${NUMBERS[just]} dice are alike`)),
  ];
  const high = [
    ...from(2, FACES - 1).map((low) => face.least(low, `the commonest face is ${low} or higher`)),
    ...from(2, FACES - 1).map((most) => face.most(most, `the commonest face is ${most} or lower`)),
  ];
  return [
    { of: terms.byRoll((dice) => alikeIn(dice, commonestIn(dice)).length), conditions: alike },
    { of: terms.byRoll(commonestIn), conditions: high },
    {
      of: terms.byRoll((dice) => pairsIn(dice).length),
      conditions: [
        pairs.is(2, `you have ${all > 5 ? "just " : ""}two pairs`),
        pairs.most(1, "you have at most one pair"),
      ],
    },
  ];
}

function runs(terms: Terms): Measure[] {
  const { runs: byBox, titles, tables } = terms;
  const { least, most } = on("run.length");
  const inARow: Measure = {
    of: terms.byRoll((dice) => longestRun(dice).length),
    conditions: from(3, tables.dice.count).flatMap((low) => [
      least(low, `you have a run of ${NUMBERS[low]}`),
      most(low - 1, `you have no run of ${NUMBERS[low]}`),
    ]),
  };
  const nearly = (wanted: number[][], title: string): Measure => {
    const low = Math.min(...wanted.map((run) => run.length)) - 1;
    return {
      of: terms.byRoll((dice) => towards(dice, wanted).length),
      counted: true,
      conditions: [
        on(`towards(${JSON.stringify(wanted).replaceAll(",", ", ")}).length`).least(
          low,
          `at least ${NUMBERS[low]} dice fit ${title}`,
        ),
      ],
    };
  };
  return [
    inARow,
    ...byBox.flatMap((wanted, box) => (wanted && wanted[0].length > 2 ? [nearly(wanted, titles[box])] : [])),
  ];
}

function points(terms: Terms): Measure[] {
  const { tables } = terms;
  const total = on("sum");
  const best = on("best.points");
  const possible = new Set(tables.names.flatMap((_, box) => tables.possiblePoints(box)));
  const named = from(1, MOST_PAY_NAMED).filter((each) => possible.has(each));
  return [
    {
      of: terms.byRoll(sum),
      counted: true,
      conditions: from(tables.dice.count + 4, FACES * tables.dice.count - 3).flatMap((low) => [
        total.least(low, `the dice add up to ${low} or more`),
        total.most(low - 1, `the dice add up to ${low - 1} or less`),
      ]),
    },
    {
      of: (spot) => Math.min(TOP, tables.points(spot.sheet, spot.roll, spot.rollsLeft, terms.richest(spot, -1, 0))),
      counted: true,
      conditions: named.flatMap((low) => [
        best.least(low, low === 1 ? "some box pays" : `some box pays ${low} or more`),
        best.most(low - 1, low === 1 ? "every open box pays 0" : `nothing pays ${low} or more`),
      ]),
    },
  ];
}

export const measuresFor = oncePerRules((rules): Measure[] => {
  const terms = termsFor(rules);
  return [
    rollsLeft(terms),
    ...openBoxes(terms),
    turn(terms),
    ...(hasUpperBonus(rules) ? [upperBonus(terms)] : []),
    ...runs(terms),
    ...alikeDice(terms),
    ...(terms.upper.length > 0 ? openFaces(terms) : []),
    ...points(terms),
  ];
});

/** Its place in `measuresFor`. Its first condition is that none are. */
export const ROLLS_LEFT = 0;

export const OPEN_FACE: [RegExp, string] = [/open face/, "An open face is one whose upper box is still open."];

/** What a reader must be told of the terms in the conditions and the moves. Each is shown where its pattern occurs. */
export const KEY: readonly [RegExp, string][] = [
  OPEN_FACE,
  [/ pays/, "Only open boxes count for what pays, and bonuses do not."],
  [/dice make/, "Dice make a box only if it is open and pays, Jokers included."],
  [/commonest|longest run/, "Of tied faces or runs, take the higher."],
  [/\brun\b/, "A run is consecutive faces, and may be longer than named."],
  [/ pairs?\b/, "Three alike also count as a pair."],
];
