/**
 * The dealing scheme. It is frozen: the same seed gives the same dice in every release.
 * Each seat of each game is dealt a throw for every roll it could make, whatever is decided.
 */
// The package's own entry point would bring in Node's crypto.

import tychei from "seedrandom/lib/tychei.js";
import { InputError } from "../common/errors.js";
import { describeValue, quote, randomHex } from "../common/text.js";
import { MOST_REROLLS, THROWS } from "./dice.js";

export const MOST_GAMES = 1e10;
const MOST_TURNS = 16;
export const THROWS_PER_TURN = MOST_REROLLS + 1;
export const THROWS_PER_GAME = MOST_TURNS * THROWS_PER_TURN;
/** Seeding costs as much as two games, so one generator deals a block of games. */
export const GAMES_PER_BLOCK = 64;
const THROWS_PER_BLOCK = GAMES_PER_BLOCK * THROWS_PER_GAME;
// The optimiser folds a module's own constants, but not imported ones. This copy halves the time to deal.
const BASE = THROWS;
/** Multiplying is quicker than dividing. Adding a half first keeps its rounding from ever crossing a whole number. */
const RECIPROCAL = 1 / BASE;
/** A 32-bit draw holds two throws. Draws from here up would favour low faces, and are drawn again. */
const FAIR_DRAWS = 2 ** 32 - (2 ** 32 % THROWS ** 2);
const LONGEST_SEED = 200;

/** A range of one seat's deals. Both count from 1. */
export interface SeatDeals {
  seat: number;
  first: number;
  count: number;
}

function dealBlock(label: string, throws: Uint16Array): void {
  const next = tychei(label).int32;
  for (let at = 0; at < THROWS_PER_BLOCK; ) {
    const draw = next() >>> 0;
    if (draw >= FAIR_DRAWS) continue;
    const rest = ((draw + 0.5) * RECIPROCAL) | 0;
    throws[at++] = draw - Math.imul(rest, BASE);
    throws[at++] = rest % BASE;
  }
}

/** Deals any game of a seed without dealing those before it. */
export class Dealer {
  /** The latest blocks of each seat. */
  private readonly blocks: { number: number; throws: Uint16Array }[] = [];

  /** `kept` is how many blocks in a row it remembers, for a caller that asks for games out of order. */
  constructor(
    readonly seed: string,
    private readonly kept = 1,
  ) {}

  /** Writes the throws of one seat for `count` games in a row, turn by turn. Games and seats count from 1. */
  deal(seat: number, firstGame: number, count: number, throws: Uint16Array): void {
    for (let done = 0; done < count; ) {
      const index = firstGame - 1 + done;
      const skipped = index % GAMES_PER_BLOCK;
      const taken = Math.min(GAMES_PER_BLOCK - skipped, count - done);
      const block = this.block(seat, Math.floor(index / GAMES_PER_BLOCK));
      throws.set(
        block.subarray(skipped * THROWS_PER_GAME, (skipped + taken) * THROWS_PER_GAME),
        done * THROWS_PER_GAME,
      );
      done += taken;
    }
  }

  /** One seat's throws in one game. */
  hand(seat: number, game: number): number[] {
    const block = this.block(seat, Math.floor((game - 1) / GAMES_PER_BLOCK));
    const start = ((game - 1) % GAMES_PER_BLOCK) * THROWS_PER_GAME;
    const throws = new Array<number>(THROWS_PER_GAME);
    for (let at = 0; at < THROWS_PER_GAME; at++) throws[at] = block[start + at];
    return throws;
  }

  private block(seat: number, number: number): Uint16Array {
    const at = seat * this.kept + (number % this.kept);
    this.blocks[at] ??= { number: -1, throws: new Uint16Array(THROWS_PER_BLOCK) };
    const block = this.blocks[at];
    if (block.number !== number) dealBlock(`dice:${this.seed}:${seat}:${number}`, block.throws);
    block.number = number;
    return block.throws;
  }
}

const agentStream = (seed: string, game: number, seat: number): ReturnType<typeof tychei> =>
  tychei(`agent:${seed}:${seat}:${game}`);

/** An agent's own draws in one game, as 32 bits each, from a stream apart from the dice. */
export const agentDraws = (seed: string, game: number, seat: number): (() => number) =>
  agentStream(seed, game, seat).int32;

/** A 31-bit seed for an agent's own choices in one game. */
export const agentSeed = (seed: string, game: number, seat: number): number => agentDraws(seed, game, seat)() >>> 1;

/** An agent's `random` for one game. It is seeded on first use, because most agents never call it. */
export function agentRandom(seed: string, game: number, seat: number): () => number {
  let stream: (() => number) | undefined;
  return () => {
    stream ??= agentStream(seed, game, seat);
    return stream();
  };
}

/** The seed that the user chose, or a fresh one. */
export function seedOf(chosen: string | number | undefined): string {
  if (chosen === undefined) return randomHex(10);
  if (!["string", "number", "bigint"].includes(typeof chosen) || Number.isNaN(chosen)) {
    throw new InputError(`A seed is text or a number, such as 7; not ${describeValue(chosen)}.`);
  }
  const seed = String(chosen);
  if (seed.trim() !== "" && seed.length <= LONGEST_SEED && !/\p{Cc}/u.test(seed)) return seed;
  throw new InputError(`A seed is 1 to ${LONGEST_SEED} printable characters, such as 7; not ${quote(seed)}.`);
}
