/** Dice as people type them. */

import { InputError } from "../common/errors.js";
import { quote } from "../common/text.js";
import { DICE, isFace, rollOf } from "../engine/dice.js";

/** Five faces, or text such as `53553` or `5,3,5,5,3`. */
export type DiceOption = readonly number[] | string;
const faceOf = (die: string): unknown => (/\d/.test(die) ? Number(die) : "⚀⚁⚂⚃⚄⚅".indexOf(die) + 1 || die);

/** Any number of faces, in the order given. */
export function parseFaces(dice: DiceOption): number[] {
  const faces: readonly unknown[] =
    typeof dice === "string"
      ? [...dice.replace(/(?<=\d\s*)[-–/]|[\s,;[\](){}|]|\p{Variation_Selector}/gu, "")].map(faceOf)
      : dice;
  if (!Array.isArray(faces)) throw new InputError(`Dice are five faces, such as 53553; not ${quote(dice)}.`);
  const bad = faces.findIndex((face) => !isFace(face));
  if (bad >= 0) throw new InputError(`A die shows 1 to 6, not ${quote(faces[bad])}. Give five faces, such as 53553.`);
  return [...faces] as number[];
}

export function parseRoll(dice: DiceOption): number {
  const faces = parseFaces(dice);
  if (faces.length !== DICE)
    throw new InputError(`A roll has five dice, not ${faces.length}. Give five faces, such as 53553.`);
  return rollOf(faces);
}
