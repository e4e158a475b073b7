/**
 * Dice as small integers. A *keep* is a multiset of faces. Keeps are numbered by size, so a keep has one number however
 * many dice there are. A *roll* is a keep of all the dice, numbered from 0. A *throw* is faces in order, as the base-6
 * digits of a number.
 */
import { range } from "../common/numbers.js";

export const FACES = 6;
export const FEWEST_DICE = 2;
export const MOST_DICE = 6;
export const MOST_ROLLS = 4;
export const NUMBERS = ["no", "one", "two", "three", "four", "five", "six"];

/** By size: the first keep of that many dice. */
const FIRST_OF_SIZE = [0, 1, 7, 28, 84, 210, 462, 924];
export const MOST_KEEPS = FIRST_OF_SIZE[MOST_DICE + 1];

export const isFace = (value: unknown): value is number =>
  Number.isInteger(value) && (value as number) >= 1 && (value as number) <= FACES;

/** The keeps of each size, from those of the size before. */
function allKeeps(): number[][] {
  const all: number[][] = [[]];
  for (let size = 1, smaller = [{ faces: all[0], distinct: 0 }]; size <= MOST_DICE; size++) {
    const keeps: typeof smaller = [];
    for (const { faces, distinct } of smaller) {
      const last = faces[size - 2];
      for (let face = last ?? 1; face <= FACES; face++)
        keeps.push({ faces: faces.concat(face), distinct: face === last ? distinct : distinct + 1 });
    }
    for (const { faces } of keeps.toSorted((a, b) => a.distinct - b.distinct)) all.push(faces);
    smaller = keeps;
  }
  return all;
}

/** The faces of each keep, ascending. Within a size, keeps with fewer distinct faces come first. */
export const KEEP_FACES: readonly (readonly number[])[] = allKeeps();

// A keep's code holds the count of each face as a base-7 digit.
const FACE_CODE = Int32Array.from(range(FACES + 1), (face) => (face === 0 ? 0 : (MOST_DICE + 1) ** (face - 1)));
const KEEP_BY_CODE = new Uint16Array((MOST_DICE + 1) ** FACES);
const CODES = new Int32Array(MOST_KEEPS);
/** Each keep's count of each face, in four bits. Taking one from another borrows a top bit if a face runs short. */
const COUNTS = new Int32Array(MOST_KEEPS);
const TOP_BITS = 0x888888;

for (let keep = 0; keep < MOST_KEEPS; keep++) {
  for (let die = 0, faces = KEEP_FACES[keep]; die < faces.length; die++) {
    CODES[keep] += FACE_CODE[faces[die]];
    COUNTS[keep] += 1 << (4 * (faces[die] - 1));
  }
  KEEP_BY_CODE[CODES[keep]] = keep;
}

/** The keep of whatever an agent listed, or -1 if that is no list of faces. */
export function keepOfList(faces: unknown): number {
  if (!Array.isArray(faces) || faces.length > MOST_DICE) return -1;
  let code = 0;
  for (let die = 0; die < faces.length; die++) {
    const face = faces[die];
    if (!isFace(face)) return -1;
    code += FACE_CODE[face];
  }
  return KEEP_BY_CODE[code];
}

export const rollOf = (faces: readonly number[]): number => keepOfList(faces) - FIRST_OF_SIZE[faces.length];

/** The faces of each roll of this many dice. */
export const rollsOf = (count: number): (readonly number[])[] =>
  KEEP_FACES.slice(FIRST_OF_SIZE[count], FIRST_OF_SIZE[count + 1]);

/** Rolls 0 to 5 are all ones to all sixes, so such a roll's number is also its face less one. */
export const isAllAlike = (roll: number): boolean => roll < FACES;

/** The keeps with one die fewer, starting with the one that drops the lowest face. */
function smallerThan(keep: number): number[] {
  const smaller: number[] = [];
  for (let face = 1; face <= FACES; face++)
    if ((COUNTS[keep] >> (4 * (face - 1))) & 15) smaller.push(KEEP_BY_CODE[CODES[keep] - FACE_CODE[face]]);
  return smaller;
}

/** Apart from its caller, where the closure would cost an allocation at every move. */
const keepOfChosen = (faces: readonly number[], mask: number): number =>
  keepOfList(faces.filter((_, die) => (mask >> die) & 1));

/** The tables for one number of dice. */
export class Dice {
  /** The count in a word, such as "five". */
  readonly word: string;
  readonly throws: number;
  readonly rolls: number;
  /** The keeps that leave something to reroll come first. The keep of a whole roll is this plus the roll. */
  readonly partKeeps: number;
  readonly keeps: number;
  /** By roll. */
  readonly faces: readonly (readonly number[])[];
  /** `larger[keep * 6 + face - 1]` is that keep with one more die. */
  readonly larger: Uint16Array;
  readonly smaller: readonly (readonly number[])[];
  /** By keep: in how many ways the other dice can fall, and where the rolls that those make start in `after`. */
  readonly ways: Int32Array;
  readonly firstWay: Int32Array;
  readonly after: Uint8Array | Uint16Array;
  /** How many throws give each roll. */
  readonly rollWays: Float64Array;
  private readonly within: (readonly number[])[];
  private readonly flat: Uint8Array;
  /** By roll and mask, plus one. Each is filled in on first use, to spare every command's start. */
  private readonly masked: Uint16Array;

  constructor(readonly count: number) {
    this.word = NUMBERS[count];
    this.throws = FACES ** count;
    this.partKeeps = FIRST_OF_SIZE[count];
    this.keeps = FIRST_OF_SIZE[count + 1];
    this.rolls = this.keeps - this.partKeeps;
    this.faces = rollsOf(count);
    this.flat = Uint8Array.from(this.faces.flat());
    this.within = new Array(this.rolls);
    this.masked = new Uint16Array(this.rolls << count);
    this.larger = new Uint16Array(this.partKeeps * FACES).map(
      (_, at) => KEEP_BY_CODE[CODES[Math.floor(at / FACES)] + FACE_CODE[(at % FACES) + 1]],
    );
    this.smaller = range(this.keeps).map(smallerThan);
    this.ways = new Int32Array(this.keeps).map((_, keep) => FACES ** (count - KEEP_FACES[keep].length));
    this.firstWay = new Int32Array(this.keeps + 1);
    for (let keep = 0; keep < this.keeps; keep++) this.firstWay[keep + 1] = this.firstWay[keep] + this.ways[keep];
    this.after = new (this.rolls > 256 ? Uint16Array : Uint8Array)(this.firstWay[this.keeps]);
    for (let keep = this.keeps - 1; keep >= 0; keep--) this.fillAfter(keep);
    this.rollWays = new Float64Array(this.rolls);
    for (let thrown = 0; thrown < this.throws; thrown++) this.rollWays[this.after[thrown]]++;
  }

  /** A roll's faces as an array of the caller's own. A literal is several times quicker to make than a copy. */
  freshFaces(roll: number): number[] {
    if (this.count !== 5) return this.faces[roll].slice();
    const { flat } = this;
    const at = roll * 5;
    return [flat[at], flat[at + 1], flat[at + 2], flat[at + 3], flat[at + 4]];
  }

  canKeep(keep: number, roll: number): boolean {
    return (((COUNTS[this.partKeeps + roll] | TOP_BITS) - COUNTS[keep]) & TOP_BITS) === TOP_BITS;
  }

  /** Every distinct keep that a roll allows, largest first. Most commands need few, so each is worked out on first use. */
  keepsWithin(roll: number): readonly number[] {
    if (this.within[roll]) return this.within[roll];
    const found = new Set([this.partKeeps + roll]);
    for (const keep of found) for (const smaller of this.smaller[keep]) found.add(smaller);
    this.within[roll] = [...found];
    return this.within[roll];
  }

  /** The keep of the dice whose bits are set, where bit 0 is the lowest die. */
  keepOfMask(roll: number, mask: number): number {
    const at = (roll << this.count) + mask;
    this.masked[at] ||= keepOfChosen(this.faces[roll], mask) + 1;
    return this.masked[at] - 1;
  }

  /** The roll made by adding to a keep the first dice of a throw, as many as it lacks. */
  rollAfter(keep: number, thrown: number): number {
    return this.after[this.firstWay[keep] + (thrown % this.ways[keep])];
  }

  /** The roll of a throw when nothing is kept. */
  rollThrown(thrown: number): number {
    return this.after[thrown];
  }

  private fillAfter(keep: number): void {
    const { after, firstWay } = this;
    const first = firstWay[keep];
    if (keep >= this.partKeeps) after[first] = keep - this.partKeeps;
    for (let face = 0, ways = this.ways[keep] / FACES; face < FACES && keep < this.partKeeps; face++) {
      const larger = firstWay[this.larger[keep * FACES + face]];
      for (let way = 0; way < ways; way++) after[first + way * FACES + face] = after[larger + way];
    }
  }
}

/** The faces that are left when each of `taken` that is among them is taken away, once. */
export function without(faces: readonly number[], taken: readonly number[]): number[] {
  const left = [...faces];
  for (const face of taken) if (left.includes(face)) left.splice(left.indexOf(face), 1);
  return left;
}
