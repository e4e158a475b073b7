import { seedOf } from "../../engine/deal.js";
import { range } from "../../engine/dice.js";
import { InputError, printable, quote, wholeNumber } from "../../engine/errors.js";
import type { Rules } from "../../engine/rules.js";
import { type Args, countOf, textOf, textsOf } from "../options.js";
import { rulesOf } from "../rules-option.js";
import { MOST_SEATS, type Setup } from "./saved-game.js";

const LONGEST_NAME = 30;

function humanSeats(players: number, typed: readonly string[]): Setup["seats"] {
  if (typed.length > players)
    throw new InputError(`There are ${typed.length} names, so play with that many: yahtzee-sim play ${typed.length}`);
  return range(players).map((at) => {
    const name = (typed[at] ?? `Player ${at + 1}`).trim().replace(/\s+/g, " ");
    if (name !== "" && name.length <= LONGEST_NAME && printable(name) === name) return { name };
    throw new InputError(`A name is 1 to ${LONGEST_NAME} printable characters, not ${quote(name)}.`);
  });
}

async function botSeats(typed: readonly string[], rules: Rules): Promise<Setup["seats"]> {
  if (typed.length === 0) return [];
  const { parseAgents } = await import("../../agents/spec.js");
  return (await parseAgents(typed, rules)).map(({ name }, at) => ({ name, bot: typed[at] }));
}

/** The new game that the command line asks for. */
export async function setupOf(args: Args): Promise<Setup> {
  const { rules } = rulesOf(args);
  const [names, bots] = [textsOf(args, "name"), textsOf(args, "bot")];
  // In `play --bot greedy 2`, the list of bots has swallowed the number of players.
  const typed = args.players ?? (/^\d+$/.test(bots.at(-1) ?? "") ? bots.pop() : undefined);
  const what = "The number of players";
  const players = wholeNumber(
    countOf({ players: typed }, "players", what) ?? Math.max(1, names.length),
    what,
    1,
    MOST_SEATS,
  );
  if (players + bots.length > MOST_SEATS)
    throw new InputError(`A game has up to ${MOST_SEATS} seats, not ${players + bots.length}. Leave some out.`);
  const seats = [...humanSeats(players, names), ...(await botSeats(bots, rules))];
  const twice = seats.find(({ name }, at) => seats.findIndex((other) => other.name === name) !== at);
  if (twice) throw new InputError(`Two seats are named ${quote(twice.name)}. Give each its own name.`);
  const seed = textOf(args, "seed");
  return {
    rules,
    seed: seedOf(seed),
    game: 1,
    seats,
    folder: process.cwd(),
    chosenSeed: seed !== undefined,
    coach: Boolean(args.coach),
  };
}
