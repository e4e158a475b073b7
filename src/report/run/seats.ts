/** What each seat of a table is worth. */

import { bestShare, type MatchResult } from "../../analysis/record.js";
import { range } from "../../common/numbers.js";
import { type Blocks, note, type Section, section, sentence, table } from "../blocks.js";
import { fixed, margin, percent } from "../format.js";
import { shareText } from "./tables.js";

/** One agent has every seat, so the seats are what is compared. */
function seatAdvantage({ ranking: [{ seats = [], review }], seatComparisons = [] }: MatchResult): Blocks {
  const rows = seats.map((seat) => [
    String(seat.seat),
    ...(seat.review ? [shareText(seat.review)] : []),
    shareText(seat),
  ]);
  const { difference, ci95, better } = seatComparisons[seats.length - 2];
  const gap = `${fixed(100 * Math.abs(difference))}${margin(ci95, 100)} percentage points`;
  const [ahead, behind] = difference < 0 ? ["last", "first"] : ["first", "last"];
  const verdict = better ? "That is sure." : "That may be luck.";
  return [
    table([["Seat", ...(review ? ["Luck-free"] : []), "Share ± 95%"], ...rows], "lr", { grid: true }),
    sentence(`The ${ahead} seat takes ${gap} more than the ${behind}. ${verdict}`, "strong"),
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
