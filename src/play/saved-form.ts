/** A session as JSON. The seed and the steps make it again, with the same dice to come. */

import * as v from "valibot";
import { printable } from "../common/text.js";
import { MOST_GAMES } from "../engine/deal.js";
import { isFace } from "../engine/dice.js";
import { getRules } from "../engine/get-rules.js";
import type { Rules } from "../engine/rules.js";
import { MOST_SEATS } from "../engine/seating.js";
import { sameName } from "./seats.js";
import { type Event, Session } from "./session.js";

export const STORED_TEXT = v.pipe(v.string(), v.transform(printable));
export const STORED_RULES = v.pipe(
  v.looseObject({ name: STORED_TEXT, boxes: v.array(v.string()) }),
  v.transform((rules): Rules => getRules(rules as unknown as Rules)),
);

/**
 * Version 1 has no real dice and no undo, and its events are all actions. Version 2 has no corrections and no redo.
 * In version 3 nobody leaves or is renamed. In version 4 nobody joins, and a rename is no event: the seat has the new
 * name, and the old one as `formerly`.
 */
export const SAVED_VERSION = 5;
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
  v.strictObject({ rename: v.pipe(v.number(), v.integer(), v.minValue(1)), name: STORED_TEXT }),
  v.strictObject({ join: STORED_TEXT }),
  v.strictObject({ keep: v.array(v.number()) }),
  v.strictObject({ score: v.string() }),
  v.strictObject({ dice: v.array(v.number()) }),
  v.strictObject({ write: v.string(), points: v.number() }),
  v.strictObject({ yahtzeeBonus: v.literal(true) }),
]);

const TAPPED = v.array(v.custom<number>(isFace));
const DICE = { faces: v.array(v.number()), held: v.array(v.boolean()) };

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
  tapped: v.optional(TAPPED, []),
  hand: v.object({ ...DICE, move: v.number() }),
  trail: v.optional(v.array(v.object({ ...DICE, tapped: TAPPED, aside: v.boolean() })), []),
});

export function savedForm(session: Session): object {
  const { setup, hinted, undone, hand, events, redoable, tapped, trail } = session;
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
    trail,
  });
}

/** Throws on anything but a game that could have been played. */
export function readSavedForm(contents: unknown): { session: Session; savedAt: string } {
  const { savedAt, hinted, undone, actions, redoable, tapped, hand, trail, ...setup } = v.parse(SAVED, contents);
  // Between the steps of a swap, two seats would have one name. So such a game starts with the new names.
  const swapped = setup.seats.some(({ formerly = "" }) => setup.seats.some(({ name }) => sameName(name, formerly)));
  const seats = setup.seats.map(({ formerly, ...seat }) => ({ ...seat, name: (!swapped && formerly) || seat.name }));
  const renames = setup.seats.flatMap(({ name }, at) => (name === seats[at].name ? [] : { rename: at + 1, name }));
  const session = new Session({ ...setup, seats });
  for (const event of [...renames, ...actions]) session.apply(event as Event);
  if (session.game.over) session.endedAt = savedAt;
  session.restore({ ...(hand.move === session.hand.move ? hand : session.hand), tapped });
  return { session: Object.assign(session, { hinted, undone, redoable, trail }), savedAt };
}
