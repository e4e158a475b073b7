/** Only size may refuse a table. The solution has one number for each state, and fits any rules. The others have hundreds. */

import { InputError } from "../common/errors.js";
import type { States } from "./states.js";
import { partsFrom, uppersFrom } from "./sweep-layout.js";

const MOST_STATES = 5e6;

/** The states of one block that a sheet can lead to. */
export const statesOfPart = (states: States, sheet: number): number =>
  uppersFrom(states, sheet).reduce(
    (all, upper) => all + states.upperTotals(upper).length - states.firstReachable(upper),
    0,
  );

export const statesFrom = (states: States, sheet: number): number =>
  partsFrom(states, sheet).length * statesOfPart(states, sheet);

/** Whether a sheet can lead to too many states for any table but the solution. */
export const isVast = (states: States, sheet = 0): boolean =>
  states.count > MOST_STATES && statesFrom(states, sheet) > MOST_STATES;

/** `what` needs the table, as in "A chance of winning". */
export function refuseIfVast(states: States, sheet: number, what: string): void {
  if (!isVast(states, sheet)) return;
  const millions = (count: number): string => `${Math.round(count / 1e6)} million`;
  throw new InputError(
    `${what} can be worked out for up to ${millions(MOST_STATES)} states of a card, and under ${states.tables.rules.name} this one has ` +
      `${millions(statesFrom(states, sheet))} to come. Use rules with fewer boxes, or a card from later in the game.`,
  );
}
