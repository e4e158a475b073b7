/** The rows of moves.csv. A move is in the words that a bot may answer with. */

import { range } from "../common/numbers.js";
import { KEEP_FACES, rollsOf } from "../engine/dice.js";
import type { FinalCards } from "../engine/final-cards.js";
import { isKeep } from "../engine/moves.js";
import { MOST_BOXES, oncePerRules } from "../engine/rules.js";
import type { Seating } from "../engine/seating.js";
import { isRandom, moveIn, NO_TURN, rollIn, sheetOf, type TurnLog } from "../engine/turn-log.js";
import type { Job } from "../job/job.js";
import { YAHTZEE_BONUS } from "../notation/card-check.js";
import { type Judged, judgeTurns } from "../solver/bulk-judge.js";
import type { Solution } from "../solver/solution.js";
import { rowStart, toCsv } from "./games-csv.js";

const HEADINGS = "agent game seat turn rolls_left dice card move best loss luck".split(" ");

export const movesHeader = ({ kind, seats }: Job): string =>
  toCsv([[...HEADINGS, ...(kind === "match" ? [seats ? "rotation" : "opponent"] : []), "made_by"]]);

const cell = (text: string): string => rowStart(text).slice(0, -1);

const wordsFor = oncePerRules(({ boxes, dice }) => ({
  dice: rollsOf(dice).map((faces) => faces.join("")),
  moves: [
    ...KEEP_FACES.map((faces) => (faces.length === 0 ? "reroll all" : `keep ${faces.join(" ")}`)),
    ...boxes.map((name) => cell(`score ${name}`)),
  ],
  /** Whether a card needs quotes only for its commas. To ask the library about each would take most of the time. */
  arePlain: boxes.every((name) => cell(name) === name),
}));

const points = (value: number): number => Math.round(value * 1e4) / 1e4;

/** The rows of one card. Each starts with `start`, and has `end` before its last cell. */
function cardRows(
  log: TurnLog,
  judged: Judged,
  game: number,
  written: Uint8Array,
  start: string,
  end: string,
): string[] {
  const { tables } = log;
  const words = wordsFor(tables.rules);
  const rows: string[] = [];
  let yahtzeeBonus = 0;
  for (let round = 0; round < log.turnsPerGame; round++) {
    const turn = game * log.turnsPerGame + round;
    if (log.cards[turn] === NO_TURN) break;
    const sheet = sheetOf(log.cards[turn]);
    const items = tables.filled(sheet).map((box) => `${tables.names[box]}=${written[box]}`);
    if (yahtzeeBonus > 0) items.push(`${YAHTZEE_BONUS}=${yahtzeeBonus}`);
    const card = words.arePlain ? (items.length > 1 ? `"${items.join()}"` : items.join()) : cell(items.join());
    for (let step = 0, move = 0; isKeep(move); step++) {
      const at = turn * log.stepsPerTurn + step;
      const roll = rollIn(log.steps[at]);
      move = moveIn(log.steps[at]);
      const position = `${round + 1},${tables.rerolls - step},${words.dice[roll]},${card}`;
      const verdict = `${words.moves[judged.bests[at]]},${points(judged.losses[at])},${points(judged.lucks?.[at] ?? 0)}`;
      const madeBy = isRandom(log.steps[at]) ? ",random\n" : ",agent\n";
      rows.push(`${start}${position},${words.moves[move]},${verdict}${end}${madeBy}`);
      if (!isKeep(move)) yahtzeeBonus += tables.yahtzeeBonus(sheet, roll);
    }
  }
  return rows;
}

interface Whose extends Pick<Job, "agents" | "seats"> {
  seating: Seating;
  place: number;
  /** The first deal. */
  first: number;
}

/** In a match, this cell tells the games of one number apart. */
function rowEnd({ agents, seats, seating, place }: Whose, deal: number, seat: number): string {
  if (seats) return `,${seating.rotations === 1 ? 1 : seating.rotationWith(deal, place, seat) + 1}`;
  return seating.entry.length === 1 ? "" : `,${cell(agents[seating.entry[1 - place]].name)}`;
}

/** By deal: the rows of one place, in each seat that it sat in. `logs` are those of the seats. */
export function moveRows(solution: Solution, whose: Whose, logs: readonly TurnLog[], cards: FinalCards): string[] {
  const { agents, seating, place, first } = whose;
  const name = rowStart(agents[seating.entry[place]].name);
  const judged = logs.map((log) => judgeTurns(solution, log, true));
  const { games } = logs[0];
  return range(games).map((deal) =>
    seating
      .seatsOf(place)
      .flatMap((seat, run) => {
        const written = cards.points.subarray((run * games + deal) * MOST_BOXES);
        const start = `${name}${first + deal},${seat + 1},`;
        return cardRows(logs[run], judged[run], deal, written, start, rowEnd(whose, first + deal, seat));
      })
      .join(""),
  );
}
