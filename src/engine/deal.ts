/**
 * The dealing scheme. It is frozen: the same seed gives the same dice in every release.
 * Each seat of each game is dealt a throw for every roll it could make, whatever is decided. Five dice for three rolls of
 * 16 turns come from one stream. What a larger game needs beyond those comes from others, and fewer dice are the first of five.
 */
// The package's own entry point would bring in Node's crypto.

import tychei from "seedrandom/lib/tychei.js";
import { InputError } from "../common/errors.js";
import { describeValue, quote, randomHex } from "../common/text.js";
import { FACES } from "./dice.js";
import type { Rules } from "./rules.js";

export const MOST_GAMES = 1e10;
/** Seeding costs as much as two games, so one generator deals a block of games. */
export const GAMES_PER_BLOCK = 64;
/** The throws of five dice. */
const BASE = 7776;
const USUAL = { turns: 16, rolls: 3 };
const LARGEST = { turns: 20, rolls: 4 };
/** Multiplying is quicker than dividing. Adding a half first keeps its rounding from ever crossing a whole number. */
const RECIPROCAL = 1 / BASE;
/** A 32-bit draw holds two throws. Draws from here up would favour low faces, and are drawn again. */
const FAIR_DRAWS = 2 ** 32 - (2 ** 32 % BASE ** 2);
const LONGEST_SEED = 200;

/** A range of one seat's deals. Both count from 1. */
export interface SeatDeals {
  seat: number;
  first: number;
  count: number;
}

/** How a game's throws lie: a turn after another, and in each a roll after another. */
export interface HandShape {
  perTurn: number;
  perGame: number;
}

export function handShape({ rolls, boxes }: Rules<string>): HandShape {
  const perTurn = Math.max(USUAL.rolls, rolls);
  return { perTurn, perGame: perTurn * Math.max(USUAL.turns, boxes.length) };
}

function fill(label: string, throws: Uint16Array): Uint16Array {
  const next = tychei(label).int32;
  for (let at = 0, end = throws.length; at < end; ) {
    const draw = next() >>> 0;
    if (draw >= FAIR_DRAWS) continue;
    const rest = ((draw + 0.5) * RECIPROCAL) | 0;
    throws[at++] = draw - Math.imul(rest, BASE);
    throws[at++] = rest % BASE;
  }
  return throws;
}

/** Deals a block for any game but the usual one. A die has the same face under all rules that roll it. */
function fillForOtherRules(place: string, dice: number, { perTurn, perGame }: HandShape, throws: Uint16Array): void {
  const stream = (name: string, { turns, rolls } = LARGEST): Uint16Array =>
    fill(`${name}:${place}`, new Uint16Array(GAMES_PER_BLOCK * turns * rolls));
  const usual = stream("dice", USUAL);
  const more = perGame > USUAL.turns * USUAL.rolls ? stream("more dice") : usual;
  const sixths = dice > 5 ? stream("sixth die") : undefined;
  const ways = FACES ** dice;
  for (let game = 0, at = 0; game < GAMES_PER_BLOCK; game++) {
    for (let turn = 0; turn < perGame / perTurn; turn++) {
      for (let roll = 0; roll < perTurn; roll++) {
        const cell = (game * LARGEST.turns + turn) * LARGEST.rolls + roll;
        const isUsual = turn < USUAL.turns && roll < USUAL.rolls;
        const five = isUsual ? usual[(game * USUAL.turns + turn) * USUAL.rolls + roll] : more[cell];
        throws[at++] = sixths ? five + BASE * (sixths[cell] % FACES) : five % ways;
      }
    }
  }
}

/** Deals any game of a seed without dealing those before it. */
export class Dealer implements HandShape {
  readonly perTurn: number;
  readonly perGame: number;
  private readonly dice: number;
  /** The latest blocks of each seat. */
  private readonly blocks: { number: number; throws: Uint16Array }[] = [];

  /** `kept` is how many blocks in a row it remembers, for a caller that asks for games out of order. */
  constructor(
    readonly seed: string,
    rules: Rules<string>,
    private readonly kept = 1,
  ) {
    ({ perTurn: this.perTurn, perGame: this.perGame } = handShape(rules));
    this.dice = rules.dice;
  }

  /** Writes the throws of one seat for `count` games in a row, turn by turn. Games and seats count from 1. */
  deal(seat: number, firstGame: number, count: number, throws: Uint16Array): void {
    const { perGame } = this;
    for (let done = 0; done < count; ) {
      const index = firstGame - 1 + done;
      const skipped = index % GAMES_PER_BLOCK;
      const taken = Math.min(GAMES_PER_BLOCK - skipped, count - done);
      const block = this.block(seat, Math.floor(index / GAMES_PER_BLOCK));
      throws.set(block.subarray(skipped * perGame, (skipped + taken) * perGame), done * perGame);
      done += taken;
    }
  }

  /** One seat's throws in one game. */
  hand(seat: number, game: number): number[] {
    const block = this.block(seat, Math.floor((game - 1) / GAMES_PER_BLOCK));
    const { perGame } = this;
    const start = ((game - 1) % GAMES_PER_BLOCK) * perGame;
    const throws = new Array<number>(perGame);
    for (let at = 0; at < perGame; at++) throws[at] = block[start + at];
    return throws;
  }

  private block(seat: number, number: number): Uint16Array {
    const at = seat * this.kept + (number % this.kept);
    this.blocks[at] ??= { number: -1, throws: new Uint16Array(GAMES_PER_BLOCK * this.perGame) };
    const block = this.blocks[at];
    if (block.number === number) return block.throws;
    const place = `${this.seed}:${seat}:${number}`;
    if (this.dice === 5 && this.perGame === USUAL.turns * USUAL.rolls) fill(`dice:${place}`, block.throws);
    else fillForOtherRules(place, this.dice, this, block.throws);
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
