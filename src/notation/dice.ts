/** Dice as people type them. */

import { InputError } from "../common/errors.js";
import { quote } from "../common/text.js";
import { type Dice, isFace, rollOf } from "../engine/dice.js";

/** Faces, or text such as `53553` or `5,3,5,5,3`. */
export type DiceOption = readonly number[] | string;
const faceOf = (die: string): unknown => (/\d/.test(die) ? Number(die) : "⚀⚁⚂⚃⚄⚅".indexOf(die) + 1 || die);

export const exampleRoll = ({ count }: Dice): string => "535531".slice(0, count);
const wanted = (dice: Dice): string => `${dice.word} faces, such as ${exampleRoll(dice)}`;

/** Any number of faces, in the order given. */
export function parseFaces(dice: Dice, given: DiceOption): number[] {
  const faces: readonly unknown[] =
    typeof given === "string"
      ? [...given.replace(/(?<=\d\s*)[-–/]|[\s,;[\](){}|]|\p{Variation_Selector}/gu, "")].map(faceOf)
      : given;
  if (!Array.isArray(faces)) throw new InputError(`Dice are ${wanted(dice)}; not ${quote(given)}.`);
  const bad = faces.findIndex((face) => !isFace(face));
  if (bad >= 0) throw new InputError(`A die shows 1 to 6, not ${quote(faces[bad])}. Give ${wanted(dice)}.`);
  return [...faces] as number[];
}

export function parseRoll({ dice }: { dice: Dice }, given: DiceOption): number {
  const faces = parseFaces(dice, given);
  if (faces.length !== dice.count)
    throw new InputError(`A roll has ${dice.word} dice, not ${faces.length}. Give ${wanted(dice)}.`);
  return rollOf(faces);
}
