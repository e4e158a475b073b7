/** A *tip* is one definite move under a few conditions. In a list, the first that applies is followed. */

import {
  type Condition,
  isWithin,
  KEY,
  type Measure,
  measuresFor,
  ROLLS_LEFT,
} from "../analysis/vocabulary/conditions.js";
import { type DefiniteMove, definiteMovesFor, holdsFor, IMPOSSIBLE } from "../analysis/vocabulary/definite-moves.js";
import type { Spot } from "../analysis/vocabulary/terms.js";
import { capitalized, listed } from "../common/text.js";
import { oncePerRules, type Rules } from "../engine/rules.js";

const MOST_CONDITIONS = { agent: 4, sheet: 3 };

/** On average. Six such tips, the pars and the notes come to under 250 words. */
const WORDS_A_TIP = 18;

/** A measure, and one of its conditions, by their places. */
export type Clause = readonly [measure: number, condition: number];

/** Plain data, which can cross threads. */
export interface Tip {
  move: number;
  when: readonly Clause[];
}

/** What a sheet keeps where no tip applies. */
export const USUAL_KEEP: Tip = { move: 0, when: [] };

/** All that the tips under one rule set can say. */
export class Vocabulary {
  readonly measures: Measure[];
  readonly moves: DefiniteMove[];

  readonly mostConditions: number;

  /** The tips of a `sheet` say only what to keep, under conditions that can be seen at a glance. */
  constructor(
    readonly rules: Rules,
    readonly sheet: boolean,
  ) {
    this.measures = measuresFor(rules).filter(({ counted }) => !(sheet && counted));
    this.moves = sheet ? holdsFor(rules) : definiteMovesFor(rules);
    this.mostConditions = MOST_CONDITIONS[sheet ? "sheet" : "agent"];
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
    return keeps ? `While rolls are left, ${order}.` : `${capitalized(order)}.`;
  }

  /** A tip in the words that it is made of. Unlike their numbers, those mean the same to a later release. */
  wordsOf({ move, when }: Tip): string[] {
    const { words, given = "" } = this.moves[move];
    return [`${words}|${given}`, ...when.map((clause) => this.condition(clause).words)];
  }

  /** Undefined if it no longer has all those words. */
  tipSaying([moveWords, ...conditions]: readonly string[]): Tip | undefined {
    const move = this.moves.findIndex((_, at) => this.wordsOf({ move: at, when: [] })[0] === moveWords);
    const clauses = this.measures.flatMap((measure, at) => measure.conditions.map((_, each): Clause => [at, each]));
    const when = conditions.flatMap((words) =>
      clauses.filter((clause) => this.condition(clause).words === words).slice(0, 1),
    );
    return move >= 0 && when.length === conditions.length ? { move, when } : undefined;
  }

  /** A sheet must stay short enough to be learnt. This is by how many words these tips pass the room of so many. */
  wordsOver(tips: readonly Tip[], count: number): number {
    const words = this.sheet ? tips.flatMap((tip) => this.sentence(tip).split(" ")).length : 0;
    return Math.max(0, words - WORDS_A_TIP * count);
  }

  /** What a reader needs to follow these tips exactly. */
  notes(tips: readonly Tip[]): string[] {
    const text = tips.map((tip) => this.sentence(tip)).join(" ");
    const named = this.moves.filter((move, at) => tips.some((tip) => tip.move === at) || isFitNamed(move, text));
    const terms = KEY.filter(([pattern]) => pattern.test(text)).map(([, note]) =>
      this.rules.joker === "none" ? note.replace(", Jokers included", "") : note,
    );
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

const vocabularies = oncePerRules((rules) => [false, true].map((sheet) => new Vocabulary(rules, sheet)));
export const vocabularyFor = (rules: Rules, sheet = false): Vocabulary => vocabularies(rules)[Number(sheet)];
