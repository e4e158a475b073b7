/** Dice, box names and cards as people type them. */
import { InputError } from "../common/errors.js";
import { unknownName } from "../common/suggest.js";
import { quote } from "../common/text.js";
import type { Card, Standing } from "./agent.js";
import type { Category } from "./boxes.js";
import { DICE, isFace, rollOf } from "./dice.js";
import { boxesIn, hasBox, type RuleTables, YAHTZEE_SCORED } from "./rule-tables.js";
import { Scorecard } from "./scorecard.js";

/** Five faces, or text such as `53553` or `5,3,5,5,3`. */
export type DiceOption = readonly number[] | string;
/** Points by filled box, with any Yahtzee bonus; or text such as `ones=3,yahtzee=50,yahtzee-bonus=100`. */
export type CardOption = (Card & { "yahtzee-bonus"?: number }) | string;

export function parseRoll(dice: DiceOption): number {
  const faces: readonly unknown[] =
    typeof dice === "string"
      ? [...dice.replace(/[\s,;[\]]/g, "")].map((die) => (/\d/.test(die) ? Number(die) : die))
      : dice;
  if (!Array.isArray(faces)) throw new InputError(`Dice are five faces, such as 53553; not ${quote(dice)}.`);
  const bad = faces.findIndex((face) => !isFace(face));
  if (bad >= 0) throw new InputError(`A die shows 1 to 6, not ${quote(faces[bad])}. Give five faces, such as 53553.`);
  if (faces.length !== DICE)
    throw new InputError(`A roll has five dice, not ${faces.length}. Give five faces, such as 53553.`);
  return rollOf(faces);
}

const squeeze = (name: string): string => name.toLowerCase().replace(/[\s_.'’-]/g, "");

const NICKNAMES: Record<Category, string> = {
  ones: "1 1s one ace aces",
  twos: "2 2s two deuces",
  threes: "3 3s three",
  fours: "4 4s four",
  fives: "5 5s five",
  sixes: "6 6s six",
  "one-pair": "pair 1pair 1p",
  "two-pairs": "twopair 2pair 2pairs 2p",
  "three-of-a-kind": "3k 3x 3kind 3oak 3ofakind threekind trips",
  "four-of-a-kind": "4k 4x 4kind 4oak 4ofakind fourkind quads",
  "full-house": "fh house",
  "small-straight": "ss small smstraight",
  "large-straight": "ls large lgstraight bigstraight",
  yahtzee: "y yatzy yahtzy yatzee 5k 5ofakind fiveofakind",
  yatzy: "y yahtzee yahtzy yatzee 5k 5ofakind fiveofakind",
  chance: "ch",
  "bonus-yahtzee-1": "b1 bonus1",
  "bonus-yahtzee-2": "b2 bonus2",
  "bonus-yahtzee-3": "b3 bonus3",
};

/** The box with this name or nickname, in any case and spacing; or -1. */
export function findBox(tables: RuleTables, typed: string): number {
  const word = squeeze(typed);
  return tables.names.findIndex((name) => squeeze(name) === word || NICKNAMES[name].split(" ").includes(word));
}

function cardEntries(card: CardOption): [string, unknown][] {
  if (typeof card !== "string") return Object.entries(card);
  const items = card.replace(/([=:]\s*\d+)\s+(?=\S)/g, "$1,").split(/[,;\n]/);
  return items
    .filter((item) => item.trim() !== "")
    .map((item) => {
      const [name, points, ...rest] = item.split(/[=:]/).map((part) => part.trim());
      if (!points || rest.length > 0) {
        throw new InputError(`Write each box of the card as name=points, such as ones=3; not ${quote(item.trim())}.`);
      }
      return [name, /^\d+$/.test(points) ? Number(points) : points];
    });
}

/** Ascending numbers, with a run of three or more as `5 to 30`. */
function listWithRanges(values: readonly number[]): string {
  const inRun = (at: number): boolean => values[at - 1] === values[at] - 1 && values[at + 1] === values[at] + 1;
  return values
    .map((value, at) => (inRun(at) ? "…" : value))
    .join(", ")
    .replace(/(, …)+, /g, " to ");
}

function writeBox(scorecard: Scorecard, typed: string, points: unknown): void {
  const { tables } = scorecard;
  const box = findBox(tables, typed);
  if (box < 0) throw unknownName("box", typed, tables.names);
  const name = tables.names[box];
  if (hasBox(scorecard.sheet, box)) throw new InputError(`The card gives ${name} twice. Give each box once.`);
  const possible = tables.possiblePoints(box);
  if (!possible.includes(points as number)) {
    throw new InputError(`The ${name} box cannot hold ${quote(points)}. It can hold ${listWithRanges(possible)}.`);
  }
  scorecard.write(box, points as number);
}

function checkLockedBoxes({ tables, sheet }: Scorecard): void {
  for (const box of boxesIn(sheet & tables.lockedBoxes)) {
    const name = tables.names[box];
    if (!(sheet & YAHTZEE_SCORED)) throw new InputError(`The ${name} box opens only after yahtzee=50.`);
    if (hasBox(tables.lockedBoxes & ~sheet, box - 1)) {
      throw new InputError(`The ${name} box opens only after ${tables.names[box - 1]} is filled.`);
    }
  }
}

/** The filled boxes whose points could have come from five alike, rolled after the Yahtzee box was filled. */
function possibleExtraYahtzees({ tables, sheet, points }: Scorecard): number {
  const fits = (box: number, roll: number): boolean =>
    [sheet | (1 << roll), sheet & ~(1 << roll)].some((then) => tables.points(then, roll, box) === points[box]);
  const others = boxesIn(sheet).filter((box) => box !== tables.yahtzeeBox);
  return others.filter((box) => [0, 1, 2, 3, 4, 5].some((roll) => fits(box, roll))).length;
}

function addYahtzeeBonus(scorecard: Scorecard, points: unknown): void {
  if (points === 0) return;
  const { yahtzeeBonus, name } = scorecard.tables.rules;
  if (yahtzeeBonus === 0) throw new InputError(`The ${name} rules have no Yahtzee bonus. Leave out yahtzee-bonus.`);
  if (!(scorecard.sheet & YAHTZEE_SCORED)) throw new InputError("A yahtzee-bonus needs yahtzee=50 on the card.");
  if (typeof points !== "number" || points < 0 || points % yahtzeeBonus !== 0) {
    throw new InputError(`The yahtzee-bonus must be a multiple of ${yahtzeeBonus}, not ${quote(points)}.`);
  }
  const most = possibleExtraYahtzees(scorecard) * yahtzeeBonus;
  if (points > most) {
    throw new InputError(
      `This card allows a yahtzee-bonus of at most ${most}: each extra Yahtzee also fills a box. List those boxes too.`,
    );
  }
  scorecard.addYahtzeeBonus(points);
}

/** Reads a card that still has a box to fill, and refuses an impossible one. */
export function parseCard(tables: RuleTables, card: CardOption = {}): Scorecard {
  const scorecard = new Scorecard(tables);
  const bonuses: unknown[] = [];
  for (const [name, points] of cardEntries(card)) {
    if (["yahtzeebonus", "yb"].includes(squeeze(name))) bonuses.push(points);
    else writeBox(scorecard, name, points);
  }
  if (bonuses.length > 1) throw new InputError("The card gives yahtzee-bonus twice. Give its total once.");
  checkLockedBoxes(scorecard);
  addYahtzeeBonus(scorecard, bonuses[0] ?? 0);
  if (scorecard.full) {
    throw new InputError(
      `Every box is filled, for a final total of ${scorecard.total}. Leave out the boxes still open.`,
    );
  }
  return scorecard;
}

/** A card as `parseCard` reads it. */
export function cardText({ card, yahtzeeBonus }: Pick<Standing, "card" | "yahtzeeBonus">): string {
  const items = Object.entries(card).map(([name, points]) => `${name}=${points}`);
  return [...items, ...(yahtzeeBonus > 0 ? [`yahtzee-bonus=${yahtzeeBonus}`] : [])].join(",");
}
