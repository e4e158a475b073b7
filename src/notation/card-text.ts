/** Splits a card as people type or paste it into names and points. */
import { InputError, messageOf } from "../common/errors.js";
import { range } from "../common/numbers.js";
import { quote } from "../common/text.js";

export type CardLine = [name: string, points: unknown];

const LONGEST_CARD = 10_000;
const MOST_WORDS = 16;
const STRUCK = /^[x×✗–—-]+$/i;
/** The mark that `play` prints in an open box. */
const OPEN = "·";
const isPoints = (word = ""): boolean => /^[+-]?\d[\d.]*$/.test(word) || STRUCK.test(word) || word === OPEN;
const pointsOf = (word: string): unknown =>
  word === OPEN ? null : STRUCK.test(word) ? 0 : /^\d+(\.0{1,2})?$/.test(word) ? Number(word) : word;

/** A name may hold numbers, as in `3 of a kind 22`, so the longest known name that has points after it is taken. */
function linesIn(item: string, isName: (text: string) => boolean): CardLine[] {
  const words = item.split(/[\s=:]+/).filter(Boolean);
  const entries: CardLine[] = [];
  while (words.length > 0) {
    const ends = range(Math.min(words.length, MOST_WORDS)).filter((end) => end > 0 && isPoints(words[end]));
    const end = ends.findLast((each) => isName(words.slice(0, each).join(" "))) ?? ends[0];
    if (end === undefined) {
      throw new InputError(`Write each box of the card as name=points, such as ones=3; not ${quote(item.trim())}.`);
    }
    entries.push([words.splice(0, end).join(" "), pointsOf(words.shift() as string)]);
  }
  return entries;
}

function jsonLines(text: string): CardLine[] {
  try {
    const entries = Object.entries(JSON.parse(text));
    return entries.map(([name, points]) => [name, typeof points === "string" ? pointsOf(points.trim()) : points]);
  } catch (error) {
    throw new InputError(`The card is not JSON: ${messageOf(error)}. Write it as {"ones": 3}, or as ones=3.`);
  }
}

/** Points are null for a box that is listed but open. */
export function cardLinesIn(text: string, isName: (text: string) => boolean): CardLine[] {
  if (text.length > LONGEST_CARD)
    throw new InputError(`A card is up to ${LONGEST_CARD} characters. List only its boxes.`);
  if (text.trim().startsWith("{")) return jsonLines(text.trim());
  // A spreadsheet may put any cell in quotes. Names are matched without them.
  const lines = text
    .replace(/["“”]/g, "")
    .trim()
    .split(/[\r\n]+/);
  // A sheet's columns may have headings, which are several words with no points among them.
  if (lines.length > 1 && /^\p{L}[\p{L} ]*[,;:\t] *\p{L}{2}[\p{L} ]*$/u.test(lines[0].trim())) lines.shift();
  // In a column copied from a sheet, an open box is a name with nothing beside it.
  const filled = lines.length > 1 ? lines.filter((line) => !isName(line.replace(/[,;:=]/g, ""))) : lines;
  // A comma before lone points parts them from their name, as in a CSV file.
  const items = filled.flatMap((line) =>
    line.replace(/(?<=[^\d\s,;])\s*[,;](?=\s*(\d+(\.0+)?|[x-])\s*([,;]|$))/gi, "=").split(/[,;]/),
  );
  return items.flatMap((item) => linesIn(item, isName));
}
