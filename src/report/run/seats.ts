/** What each seat of a table is worth. */

import { bestShare, type MatchResult, verdictOn } from "../../analysis/record.js";
import { range } from "../../common/numbers.js";
import { listed } from "../../common/text.js";
import { type Blocks, inTerminal, note, type Section, section, sentence, table } from "../blocks.js";
import { fixed, margin, percent } from "../format.js";
import { shareText } from "./tables.js";

const seatsText = (seats: number[]): string => `${seats.length > 1 ? "seats" : "seat"} ${listed(seats, "and")}`;

/** Where one agent has every seat: which is best, and which cannot be told from it. */
export function bestSeats({ ranking: [{ seats = [] }], seatComparisons = [] }: MatchResult): string {
  const best = seats.reduce((a, b) => (bestShare(b).share > bestShare(a).share ? b : a));
  const others = seats.map(({ seat }) => seat).filter((seat) => seat !== best.seat);
  const worse = others.filter((seat) => verdictOn(seatComparisons, `seat ${best.seat}`, `seat ${seat}`)?.better);
  const level = others.filter((seat) => !worse.includes(seat));
  const most = `Seat ${best.seat} wins most, with ${shareText(bestShare(best))}`;
  if (worse.length === 0) return `${most}, but no other seat is surely worse.`;
  const sure = `It is surely better than ${seatsText(worse)}`;
  return `${most}. ${sure}${level.length > 0 ? `, and cannot be told from ${seatsText(level)}` : ""}.`;
}

/** One agent has every seat, so the seats are what is compared. */
function seatAdvantage(result: MatchResult): Blocks {
  const [{ seats = [], review }] = result.ranking;
  const rows = seats.map((seat) => [
    String(seat.seat),
    ...(seat.review ? [shareText(seat.review)] : []),
    shareText(seat),
  ]);
  return [
    table([["Seat", ...(review ? ["Luck-free"] : []), "Share ± 95%"], ...rows], "lr", { grid: true }),
    inTerminal(sentence(bestSeats(result), "strong")),
  ];
}

function bySeat({ ranking, seats = 0 }: MatchResult): Blocks {
  const rows = ranking.map((row) => [
    row.name,
    ...(row.seats ?? []).map((seat) => fixed(100 * bestShare(seat).share, 1)),
  ]);
  const intervals = ranking.flatMap((row) => row.seats ?? []).flatMap((seat) => [bestShare(seat).ci95 ?? [0, 1]]);
  const widest = Math.max(...intervals.map(([low, high]) => high - low));
  return [
    table([["In seat", ...range(seats).map((seat) => String(seat + 1))], ...rows], "lr", { grid: true }),
    note(
      `In percent${ranking[0].review ? " and luck-free" : ""}, each to${margin([0, widest], 100)} or better. An even share is ${percent(1 / seats)}.`,
    ),
  ];
}

export const seatShares = (result: MatchResult): Section | false =>
  result.seats !== undefined &&
  section("seats", "Seat by seat", ...(result.seatComparisons ? seatAdvantage(result) : bySeat(result)));
