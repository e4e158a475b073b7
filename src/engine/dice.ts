import { range, sum } from "../common/numbers.js";

/**
 * Dice as small integers. A *keep* is one of the 462 multisets of up to five faces, numbered by size.
 * A *roll* is one of the 252 keeps of five dice, numbered from 0. A *throw* is five faces in order,
 * as the base-6 digits of a number below 7,776.
 */
export const DICE = 5;
export const FACES = 6;
export const MOST_REROLLS = 2;
export const THROWS = FACES ** DICE;
export const ROLLS = 252;
/** The keep that holds all of roll 0. Keeps below it leave something to reroll. */
export const FIRST_ROLL = 210;
export const KEEPS = FIRST_ROLL + ROLLS;

export const isFace = (value: unknown): value is number =>
  Number.isInteger(value) && (value as number) >= 1 && (value as number) <= FACES;

/** The keeps of each size, from those of the size before. */
function allKeeps(): number[][] {
  const distinct = (faces: number[]): number => faces.filter((face, at) => face !== faces[at - 1]).length;
  const all: number[][] = [[]];
  for (let size = 1, smaller: number[][] = [[]]; size <= DICE; size++) {
    const keeps: number[][] = [];
    for (const faces of smaller) for (let face = faces.at(-1) ?? 1; face <= FACES; face++) keeps.push([...faces, face]);
    const counts = keeps.map(distinct);
    for (let count = 1; count <= size; count++) all.push(...keeps.filter((_, at) => counts[at] === count));
    smaller = keeps;
  }
  return all;
}

/** The faces of each keep, ascending. Within a size, keeps with fewer distinct faces come first. */
export const KEEP_FACES: readonly (readonly number[])[] = allKeeps();

// A keep's code holds the count of each face as a base-6 digit.
const FACE_CODE = Int32Array.from(range(FACES + 1), (face) => (face === 0 ? 0 : FACES ** (face - 1)));
const KEEP_BY_CODE = new Uint16Array(FACES ** FACES);

function keepCode(faces: readonly number[]): number {
  let code = 0;
  for (let die = 0; die < faces.length; die++) code += FACE_CODE[faces[die]];
  return code;
}

for (const [keep, faces] of KEEP_FACES.entries()) KEEP_BY_CODE[keepCode(faces)] = keep;

const keepOf = (faces: readonly number[]): number => KEEP_BY_CODE[keepCode(faces)];
export const rollOf = (faces: readonly number[]): number => keepOf(faces) - FIRST_ROLL;
export const facesOf = (roll: number): readonly number[] => KEEP_FACES[FIRST_ROLL + roll];

const ROLL_FACES = Uint8Array.from(KEEP_FACES.slice(FIRST_ROLL).flat());

/** A roll's faces as an array of the caller's own. A literal is several times quicker to make than a copy. */
export function freshFaces(roll: number): number[] {
  const at = roll * 5;
  return [ROLL_FACES[at], ROLL_FACES[at + 1], ROLL_FACES[at + 2], ROLL_FACES[at + 3], ROLL_FACES[at + 4]];
}

/** Each keep's count of each face, in four bits. Taking one from another borrows a top bit if a face runs short. */
const COUNTS = Int32Array.from(KEEP_FACES, (faces) => sum(faces.map((face) => 16 ** (face - 1))));
const TOP_BITS = 0x888888;

export const canKeep = (keep: number, roll: number): boolean =>
  (((COUNTS[FIRST_ROLL + roll] | TOP_BITS) - COUNTS[keep]) & TOP_BITS) === TOP_BITS;

/** The keep of whatever an agent listed, or -1 if that is not up to five faces. */
export function keepOfList(faces: unknown): number {
  if (!Array.isArray(faces) || faces.length > DICE) return -1;
  let code = 0;
  for (let die = 0; die < faces.length; die++) {
    const face = faces[die];
    if (!isFace(face)) return -1;
    code += FACE_CODE[face];
  }
  return KEEP_BY_CODE[code];
}

/** Rolls 0 to 5 are five ones to five sixes, so such a roll's number is also its upper box. */
export const isFiveAlike = (roll: number): boolean => roll < FACES;

/** `LARGER[keep * 6 + face - 1]` is that keep with one more die. */
export const LARGER = Uint16Array.from(
  KEEP_FACES.slice(0, FIRST_ROLL).flatMap((faces) => range(FACES).map((face) => keepOf([...faces, face + 1]))),
);

/** For each keep, the keeps with one die fewer, starting with the one that drops the lowest face. */
export const SMALLER: readonly (readonly number[])[] = KEEP_FACES.map((faces) =>
  [...new Set(faces)].map((face) => keepOf(faces.toSpliced(faces.indexOf(face), 1))),
);

const KEEPS_WITHIN = new Array<readonly number[]>(ROLLS);

/** Every distinct keep that a roll allows, largest first. Most commands need few, so each is worked out on first use. */
export function keepsWithin(roll: number): readonly number[] {
  if (KEEPS_WITHIN[roll]) return KEEPS_WITHIN[roll];
  const found = new Set([FIRST_ROLL + roll]);
  for (const keep of found) for (const smaller of SMALLER[keep]) found.add(smaller);
  KEEPS_WITHIN[roll] = [...found];
  return KEEPS_WITHIN[roll];
}

const WAYS = Int32Array.from(KEEP_FACES, (faces) => FACES ** (DICE - faces.length));
const FIRST_WAY = new Int32Array(KEEPS + 1);
for (let keep = 0; keep < KEEPS; keep++) FIRST_WAY[keep + 1] = FIRST_WAY[keep] + WAYS[keep];
const ROLL_AFTER = new Uint8Array(FIRST_WAY[KEEPS]);

/** The roll made by adding to a keep the first dice of a throw, as many as it lacks. */
export const rollAfter = (keep: number, thrown: number): number => ROLL_AFTER[FIRST_WAY[keep] + (thrown % WAYS[keep])];

function fillRollsAfter(keep: number): void {
  const first = FIRST_WAY[keep];
  const ways = WAYS[keep] / FACES;
  for (let face = 0; face < FACES; face++) {
    const larger = FIRST_WAY[LARGER[keep * FACES + face]];
    for (let way = 0; way < ways; way++) ROLL_AFTER[first + way * FACES + face] = ROLL_AFTER[larger + way];
  }
}

for (let roll = 0; roll < ROLLS; roll++) ROLL_AFTER[FIRST_WAY[FIRST_ROLL + roll]] = roll;
for (let keep = FIRST_ROLL - 1; keep >= 0; keep--) fillRollsAfter(keep);

/** The tables behind `rollAfter`, for its twin in WebAssembly. */
export const REROLL_TABLES = { ways: WAYS, firstWay: FIRST_WAY, rollAfter: ROLL_AFTER };

/** The roll of a throw when nothing is kept. */
export const firstRoll = (thrown: number): number => ROLL_AFTER[thrown];

/** How many of the 7,776 throws give each roll. */
export const ROLL_WAYS = new Float64Array(ROLLS);
for (let thrown = 0; thrown < THROWS; thrown++) ROLL_WAYS[firstRoll(thrown)]++;

/** The faces that are left when each of `taken` that is among them is taken away, once. */
export function without(faces: readonly number[], taken: readonly number[]): number[] {
  const left = [...faces];
  for (const face of taken) if (left.includes(face)) left.splice(left.indexOf(face), 1);
  return left;
}
