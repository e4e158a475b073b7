/** A session as JSON. The seed and the steps make it again, with the same dice to come. */

import * as v from "valibot";
import { printable } from "../common/text.js";
import { MOST_GAMES } from "../engine/deal.js";
import { getRules } from "../engine/get-rules.js";
import type { Rules } from "../engine/rules.js";
import { MOST_SEATS } from "./seats.js";
import type { Step } from "./session.js";
import { Session } from "./session.js";

export const STORED_TEXT = v.pipe(v.string(), v.transform(printable));
export const STORED_RULES = v.pipe(
  v.looseObject({ name: STORED_TEXT, boxes: v.array(v.string()) }),
  v.transform((rules): Rules => getRules(rules as unknown as Rules)),
);

/** Version 1 has no real dice and no undo, and its steps are all actions. */
export const SAVED_VERSION = 2;
export const LARGEST_SAVED = 2 ** 20;

const STEP = v.union([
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
    v.array(v.object({ name: STORED_TEXT, bot: v.optional(v.string()) })),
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
  actions: v.array(STEP),
  hand: v.object({ faces: v.array(v.number()), held: v.array(v.boolean()), move: v.number() }),
});

export function savedForm({ setup, hinted, undone, hand, record }: Session): object {
  const { faces, held, move } = hand;
  const actions = record.steps.map(({ step }) => step);
  const savedAt = new Date().toISOString();
  return structuredClone({
    version: SAVED_VERSION,
    ...setup,
    savedAt,
    hinted,
    undone,
    actions,
    hand: { faces, held, move },
  });
}

/** Throws on anything but a game that could have been played. */
export function readSavedForm(contents: unknown): { session: Session; savedAt: string } {
  const { savedAt, hinted, undone, actions, hand, ...setup } = v.parse(SAVED, contents);
  const session = Object.assign(new Session(setup), { hinted, undone });
  for (const step of actions) session.apply(step as Step);
  const { faces, move } = session.hand;
  const sameDice = hand.move === move && hand.faces.toSorted().join() === faces.toSorted().join();
  if (sameDice && hand.held.length === faces.length && !session.awaitsDice) Object.assign(session.hand, hand);
  return { session, savedAt };
}
