/** A *tip* is one definite move under a few conditions. In a list, the first that applies is followed. */

import {
  type Condition,
  isWithin,
  KEY,
  type Measure,
  measuresFor,
  ROLLS_LEFT,
} from "../analysis/vocabulary/conditions.js";
import { type DefiniteMove, definiteMovesFor, IMPOSSIBLE } from "../analysis/vocabulary/definite-moves.js";
import { listed, type Spot } from "../analysis/vocabulary/terms.js";
import { oncePerRules, type Rules } from "../engine/rules.js";

export const MOST_CONDITIONS = 4;

/** A measure, and one of its conditions, by their places. */
export type Clause = readonly [measure: number, condition: number];

/** Plain data, which can cross threads. */
export interface Tip {
  move: number;
  when: readonly Clause[];
}

/** What a whole strategy does where no tip applies. */
export const FALLBACKS: readonly Tip[] = [
  { move: 0, when: [] },
  { move: 1, when: [] },
];

/** All that the tips under one rule set can say. */
export class Vocabulary {
  readonly measures: Measure[];
  readonly moves: DefiniteMove[];

  constructor(readonly rules: Rules) {
    this.measures = measuresFor(rules);
    this.moves = definiteMovesFor(rules);
  }

  condition([measure, condition]: Clause): Condition {
    return this.measures[measure].conditions[condition];
  }

  /** The move of the first tip that applies, if one does. */
  follow(tips: readonly Tip[], spot: Spot): number | undefined {
    for (const { move, when } of tips) {
      if (!this.allHold(when, spot)) continue;
      const made = this.moves[move].of(spot);
      if (made !== IMPOSSIBLE) return made;
    }
    return undefined;
  }

  sentence({ move, when }: Tip): string {
    const { keeps, words, given } = this.moves[move];
    const conditions = when.toSorted(([a], [b]) => a - b).map((clause) => this.condition(clause).words);
    const mayRoll = this.rules.rolls !== 1 && !when.some(([measure, at]) => measure === ROLLS_LEFT && at === 0);
    const order = !keeps && mayRoll ? `stop and ${words}` : words;
    // What is given comes last, since the move refers back to it.
    const all = given ? [...conditions, given] : conditions;
    if (all.length > 0) return `If ${listed(all, "and")}, ${order}.`;
    return keeps ? `While rolls are left, ${order}.` : `${order[0].toUpperCase()}${order.slice(1)}.`;
  }

  fallback(at: number): string {
    const { words } = this.moves[FALLBACKS[at].move];
    return at === 0 ? `If rolls are left, ${words}.` : `If none are, ${words}.`;
  }

  /** What a reader needs to follow these tips exactly. */
  notes(tips: readonly Tip[]): string[] {
    const text = tips.map((tip) => this.sentence(tip)).join(" ");
    const named = this.moves.filter((move, at) => tips.some((tip) => tip.move === at) || isFitNamed(move, text));
    const terms = KEY.filter(([pattern]) => pattern.test(text)).map(([, note]) => note);
    return [...new Set([...terms, ...named.flatMap(({ note }) => note ?? [])])];
  }

  private allHold(when: readonly Clause[], spot: Spot): boolean {
    for (const clause of when) if (!isWithin(this.condition(clause), this.measures[clause[0]].of(spot))) return false;
    return true;
  }
}

/** A condition on the dice that fit a straight needs the note of the move that keeps them. */
const isFitNamed = ({ words }: DefiniteMove, text: string): boolean =>
  words.includes("that fit ") && text.includes(`dice fit ${words.split("that fit ")[1]}`);

export const vocabularyFor = oncePerRules((rules) => new Vocabulary(rules));
