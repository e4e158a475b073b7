/** A session as JSON. The seed and the steps make it again, with the same dice to come. */

import * as v from "valibot";
import { printable } from "../common/text.js";
import { MOST_GAMES } from "../engine/deal.js";
import { isFace } from "../engine/dice.js";
import { getRules } from "../engine/get-rules.js";
import type { Rules } from "../engine/rules.js";
import { MOST_SEATS } from "../engine/seating.js";
import { type Event, Session } from "./session.js";

export const STORED_TEXT = v.pipe(v.string(), v.transform(printable));
export const STORED_RULES = v.pipe(
  v.looseObject({ name: STORED_TEXT, boxes: v.array(v.string()) }),
  v.transform((rules): Rules => getRules(rules as unknown as Rules)),
);

/**
 * Version 1 has no real dice and no undo, and its events are all actions. Version 2 has no corrections and no redo.
 * In version 3 nobody leaves or is renamed.
 */
export const SAVED_VERSION = 4;
export const LARGEST_SAVED = 2 ** 20;

const EVENT = v.union([
  v.strictObject({
    correct: v.strictObject({
      seat: v.number(),
      box: v.string(),
      to: v.string(),
      points: v.number(),
      yahtzeeBonus: v.optional(v.boolean()),
    }),
  }),
  v.strictObject({ leave: v.number() }),
  v.strictObject({ keep: v.array(v.number()) }),
  v.strictObject({ score: v.string() }),
  v.strictObject({ dice: v.array(v.number()) }),
  v.strictObject({ write: v.string(), points: v.number() }),
  v.strictObject({ yahtzeeBonus: v.literal(true) }),
]);

const SAVED = v.object({
  rules: STORED_RULES,
  seed: STORED_TEXT,
  game: v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(MOST_GAMES)),
  seats: v.pipe(
    v.array(v.object({ name: STORED_TEXT, bot: v.optional(v.string()), formerly: v.optional(STORED_TEXT) })),
    v.minLength(1),
    v.maxLength(MOST_SEATS),
  ),
  folder: v.string(),
  chosenSeed: v.boolean(),
  coach: v.boolean(),
  savedAt: v.string(),
  hinted: v.boolean(),
  realDice: v.optional(v.boolean(), false),
  undone: v.optional(v.boolean(), false),
  actions: v.array(EVENT),
  redoable: v.optional(v.array(v.pipe(v.array(EVENT), v.minLength(1))), []),
  tapped: v.optional(v.array(v.custom<number>(isFace)), []),
  hand: v.object({ faces: v.array(v.number()), held: v.array(v.boolean()), move: v.number() }),
});

export function savedForm(session: Session): object {
  const { setup, hinted, undone, hand, events, redoable, tapped } = session;
  const { faces, held, move } = hand;
  const savedAt = session.endedAt ?? new Date().toISOString();
  if (session.game.over) session.endedAt = savedAt;
  return structuredClone({
    version: SAVED_VERSION,
    ...setup,
    savedAt,
    hinted,
    undone,
    actions: events,
    redoable,
    tapped,
    hand: { faces, held, move },
  });
}

/** Throws on anything but a game that could have been played. */
export function readSavedForm(contents: unknown): { session: Session; savedAt: string } {
  const { savedAt, hinted, undone, actions, redoable, tapped, hand, ...setup } = v.parse(SAVED, contents);
  const session = Object.assign(new Session(setup), { hinted, undone });
  for (const event of actions) session.apply(event as Event);
  if (session.game.over) session.endedAt = savedAt;
  session.redoable = redoable as Event[][];
  if (session.awaitsDice && session.hand.kept.length + tapped.length < setup.rules.dice) session.tapped = tapped;
  const { faces, move } = session.hand;
  const sameDice = hand.move === move && hand.faces.toSorted().join() === faces.toSorted().join();
  if (sameDice && hand.held.length === faces.length && !session.awaitsDice) Object.assign(session.hand, hand);
  return { session, savedAt };
}
