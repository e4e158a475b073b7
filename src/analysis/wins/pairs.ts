/** What a table of two can say beyond its shares: wins, ties and losses, and the lead in points. */

import type { Job } from "../../job/job.js";
import { estimate, interval95 } from "../../stats/estimate.js";
import { binsOf, spreadOf } from "../../stats/histogram.js";
import type { Moments } from "../../stats/moments.js";
import { LARGE } from "../luck-free.js";
import type { Pair } from "../record.js";
import { allowingForUnseen, widenedShare } from "../shares.js";
import { countedEntries, type Tally } from "../tally.js";
import { sameAgent, verdicts } from "../verdicts.js";
import { PARTS_OF_A_WIN } from "./table-games.js";
import { blocksOfShare, type Measured, measured } from "./table-shares.js";

type WinRecord = Pick<Pair, "wins" | "ties" | "losses" | "share">;

/** A game gives no, one or two halves of a win, so the sum of those and of their squares tell how many gave each. */
function recordIn(seats: readonly Moments[]): WinRecord {
  const half = BigInt(PARTS_OF_A_WIN / 2);
  const record = { wins: 0, ties: 0, losses: 0 };
  for (const { count, sums, products } of seats) {
    const halves = Number(sums[0] / half);
    const ties = 2 * halves - Number(products[0][0] / half ** 2n);
    record.wins += (halves - ties) / 2;
    record.ties += ties;
    record.losses += count - (halves + ties) / 2;
  }
  const { wins, ties, losses } = record;
  return { ...record, share: (wins + ties / 2) / (wins + ties + losses) };
}

/** The first agent's share of each pair that counts, and the pair's record. */
export function pairsIn(job: Job, tally: Tally): { shares: Measured[]; pairs: Pair[] } {
  const found = countedEntries(tally).map((entry) => {
    const sides = tally.sides[entry];
    const { totals, seats, lead } = tally.wins.tables[entry] as Required<Tally["wins"]["tables"][number]>;
    const identical = lead.products[0][0] === 0n && sides[0].cards.boxPoints.join() === sides[1].cards.boxPoints.join();
    const certain = identical && sameAgent(job, sides[0].agent, sides[1].agent);
    const share = measured(job, totals, 0, 2, certain);
    // One game of a deal that ends otherwise moves its margin by half a large difference.
    const large = (LARGE * Math.max(1, ...sides.map(({ scores }) => spreadOf(binsOf(scores)).mean))) / 2;
    const seen = estimate(lead, [[0, 1 / 2]]);
    const margin = certain ? seen : allowingForUnseen(seen, large);
    const [a, b] = sides.map(({ agent }) => job.agents[agent].name);
    const best = share.fitted ?? widenedShare(share.plain);
    return { a, b, identical, estimate: best, share, margin, seats: seats[0], totals };
  });
  const pairs = verdicts(found, 1 / 2).map((verdict, at): Pair => {
    const { a, b, share, margin, seats, totals } = found[at];
    const inSeat = (moments: Moments, seat: number): Pair["seats"][number] => ({
      seat: seat + 1,
      ...measured({ ...job, review: false }, moments, 0, 1).shown,
      ...recordIn([moments]),
    });
    const inPoints = { margin: margin.mean, marginCi95: interval95(margin) };
    const blocks = blocksOfShare(job, totals, share);
    return { a, b, ...verdict, ...share.shown, ...recordIn(seats), ...inPoints, seats: seats.map(inSeat), ...blocks };
  });
  return { shares: found.map(({ share }) => share), pairs };
}
