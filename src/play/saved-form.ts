/** A session as JSON. The seed and the actions make it again, with the same dice to come. */
import * as v from "valibot";
import { printable } from "../common/text.js";
import { MOST_GAMES } from "../engine/deal.js";
import { getRules } from "../engine/get-rules.js";
import { actionOf } from "../engine/moves.js";
import type { Rules } from "../engine/rules.js";
import { MOST_SEATS, Session } from "./session.js";

export const STORED_TEXT = v.pipe(v.string(), v.transform(printable));
export const STORED_RULES = v.pipe(
  v.looseObject({ name: STORED_TEXT, boxes: v.array(v.string()) }),
  v.transform((rules): Rules => getRules(rules as unknown as Rules)),
);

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
  actions: v.array(v.unknown()),
  hand: v.object({ faces: v.array(v.number()), held: v.array(v.boolean()), move: v.number() }),
});

export function savedForm({ setup, hinted, hand, game }: Session): object {
  const actions = game.moves.map((move) => actionOf(game.tables, move));
  return structuredClone({ ...setup, savedAt: new Date().toISOString(), hinted, actions, hand });
}

/** Throws on anything but a game that could have been played. */
export function readSavedForm(contents: unknown): { session: Session; savedAt: string } {
  const { savedAt, hinted, actions, hand, ...setup } = v.parse(SAVED, contents);
  const session = new Session(setup);
  session.hinted = hinted;
  Object.assign(session.hand, hand);
  for (const action of actions) session.game.step(action);
  return { session, savedAt };
}
