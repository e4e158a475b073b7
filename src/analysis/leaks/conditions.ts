/** What can be said of a mistake: all that can be said of its position, and a little of the move itself. */
import { range } from "../../common/numbers.js";
import { FACES, KEEP_FACES, NUMBERS } from "../../engine/dice.js";
import { boxOf, isKeep } from "../../engine/moves.js";
import { oncePerRules } from "../../engine/rules.js";
import { type Condition, type Measure, measuresFor } from "../vocabulary/conditions.js";
import { termsFor } from "../vocabulary/terms.js";
import type { Choosing } from "./samples.js";

export interface LeakMeasure extends Pick<Measure, "stage"> {
  of(at: Choosing): number;
  conditions: Omit<Condition, "code">[];
}

const kept = ({ move }: Choosing): readonly number[] => (isKeep(move) ? KEEP_FACES[move] : []);
const fromOne = (words: readonly string[]): LeakMeasure["conditions"] =>
  words.map((each, at) => ({ low: at + 1, high: at + 1, words: each }));

/** For a kind of move that was made where it should not have been. */
export const withMoveMeasures = oncePerRules((rules): LeakMeasure[] => [
  ...measuresFor(rules),
  {
    of: ({ move }) => (isKeep(move) ? 0 : boxOf(move) + 1),
    conditions: fromOne(termsFor(rules).titles.map((title) => `the box is ${title}`)),
  },
  {
    of: (at) => kept(at).length,
    conditions: [
      ...fromOne([
        "it keeps one die",
        ...[2, 3, 4, 5].filter((size) => size < rules.dice).map((size) => `it keeps ${NUMBERS[size]} dice`),
      ]),
      { low: 1, high: 2, words: "it keeps two dice or fewer" },
    ],
  },
  {
    of: (at) => (kept(at)[0] === kept(at).at(-1) ? (kept(at)[0] ?? 0) : 0),
    conditions: fromOne(range(FACES).map((at) => `it keeps ${at + 1}s`)),
  },
]);
