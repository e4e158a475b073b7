/** A position to practise on, and the stored record of how someone answered it. */

import * as v from "valibot";
import type { Standing } from "../engine/agent.js";
import { tablesFor } from "../engine/rule-tables.js";
import type { Rules } from "../engine/rules.js";
import { type CardState, Scorecard } from "../engine/scorecard.js";
import { MOST_SEATS } from "../engine/seating.js";
import { checkedCard } from "../notation/card-check.js";
import { parseRoll } from "../notation/dice.js";
import type { Situation } from "../solver/outlook.js";
import { STORED_RULES, STORED_TEXT } from "./saved-form.js";
import { Session } from "./session.js";

export interface Question {
  rules: Rules;
  /** The player first. The others are there only where the aim is to win. */
  players: (Pick<Standing, "card" | "yahtzeeBonus"> & { name: string })[];
  dice: number[];
  rollsLeft: number;
}

export interface Answer {
  version: number;
  question: Question;
  missed: boolean;
  answeredAt: string;
}

export const ANSWER_VERSION = 1;

/** A card as it stood earlier in a game. */
function earlierCard(
  { tables, points }: Scorecard,
  { sheet, total }: CardState,
): Pick<Standing, "card" | "yahtzeeBonus"> {
  const card = Object.fromEntries(tables.filled(sheet).map((box) => [tables.names[box], points[box]]));
  return { card, yahtzeeBonus: total - Scorecard.from(tables, { card, yahtzeeBonus: 0 }).total };
}

/** `players` has the cards as they stand now, in the order of the situation's. */
export function questionAt(at: Situation, players: readonly { name: string; card: Scorecard }[]): Question {
  const states = [at.card, ...at.opponents];
  return {
    rules: players[0].card.tables.rules,
    players: players.map(({ name, card }, place) => ({ name, ...earlierCard(card, states[place]) })),
    dice: [...players[0].card.tables.dice.faces[at.roll]],
    rollsLeft: at.rollsLeft,
  };
}

/** Equal for the same person in the same position. */
export const keyOfQuestion = ({ rules, players, dice, rollsLeft }: Question): string =>
  JSON.stringify([
    players[0].name.toLowerCase(),
    rules.name,
    players.map(({ card }) => card),
    dice.join(""),
    rollsLeft,
  ]);

/** A game that stands at the question, for a screen to draw. */
export function sessionAt({ rules, players, dice, rollsLeft }: Question): Session {
  const seats = players.map(({ name }) => ({ name }));
  const setup = { rules, seats, seed: "", game: 1, folder: "", chosenSeed: true, coach: false, realDice: false };
  const standings = players.map((player, at) => Scorecard.from(tablesFor(rules), player).standing(at + 1));
  return new Session(setup, { number: 1, seat: 1, roll: parseRoll(tablesFor(rules), dice), rollsLeft, standings });
}

export const answerTo = (question: Question, missed: boolean): Answer => ({
  version: ANSWER_VERSION,
  question,
  missed,
  answeredAt: new Date().toISOString(),
});

function isPossible({ rules, players, dice, rollsLeft }: Question): boolean {
  const tables = tablesFor(rules);
  const [own] = players.map((player) => checkedCard(tables, player));
  parseRoll(tables, dice);
  return !own.full && rollsLeft <= tables.rerolls;
}

const WHOLE = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const PLAYER = v.object({ name: STORED_TEXT, card: v.record(v.string(), WHOLE), yahtzeeBonus: WHOLE });
const QUESTION = v.object({
  rules: STORED_RULES,
  players: v.pipe(v.array(PLAYER), v.minLength(1), v.maxLength(MOST_SEATS)),
  dice: v.array(v.number()),
  rollsLeft: WHOLE,
});
const ANSWER = v.object({ version: v.number(), question: QUESTION, missed: v.boolean(), answeredAt: v.string() });

export const readAnswer = (contents: unknown): Answer =>
  v.parse(
    v.pipe(
      ANSWER,
      v.check(({ question }) => isPossible(question)),
    ),
    contents,
  );
