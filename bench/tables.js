// Tables of three or more: their speed, what a review saves, and how often their intervals hold the truth.
import { bench, exact, match } from "../dist/index.js";
import { exactShares } from "../test/support/exact-shares.js";

const timed = async (run) => {
  const began = performance.now();
  return { ...(await run()), took: (performance.now() - began) / 1000 };
};
const half = ({ ci95 }) => (100 * (ci95[1] - ci95[0])) / 2;

const four = await timed(() => match({ agents: ["tactical"], seats: 4, games: 8000, review: true, seed: 7 }));
const { seats } = four.ranking[0];
const shares = seats.map(({ review }) => `${(100 * review.share).toFixed(2)} ± ${half(review).toFixed(3)}`);
const saved = seats.map((seat) => Math.round((half(seat) / half(seat.review)) ** 2));
console.log(
  `Four tactical in ${four.took.toFixed(1)} s: ${shares.join(", ")}. A review saves ${saved.join(", ")} times`,
);

const agents = ["greedy", "heuristic", "optimal", "heuristic:chance=20"];
const alone = await timed(() => bench({ agents, games: 1e6 }));
const together = await timed(() => match({ agents, seats: 4, games: 1e6 }));
console.log(`A million games of four take ${(together.took / alone.took).toFixed(2)} of their benches' time`);

const RUNS = 200;
const rules = { extends: "basic", boxes: ["sixes", "full-house", "large-straight", "chance"] };
const rivals = ["optimal", "greedy", "heuristic"];
const distributions = (await exact({ agents: rivals, rules })).agents.map(({ distribution }) => distribution);
for (const size of [3, 4, 6]) {
  const truths = exactShares(Array.from({ length: size }, (_, seat) => distributions[Math.min(seat, 2)]));
  const held = { share: [], "luck-free share": [], seat: [], "luck-free seat": [], difference: [] };
  const holds = ({ ci95 }, truth) => ci95[0] <= truth && truth <= ci95[1];
  for (let seed = 0; seed < RUNS; seed++) {
    const { ranking, comparisons } = await match({
      agents: rivals,
      seats: size,
      rules,
      games: 240,
      review: true,
      seed,
      threads: 1,
    });
    const truthOf = (name) => truths[rivals.indexOf(name)];
    for (const row of ranking) {
      held.share.push(holds(row, truthOf(row.name)));
      held["luck-free share"].push(holds(row.review, truthOf(row.name)));
      held.seat.push(...row.seats.map((seat) => holds(seat, truthOf(row.name))));
      held["luck-free seat"].push(...row.seats.map((seat) => holds(seat.review, truthOf(row.name))));
    }
    held.difference.push(...comparisons.map((pair) => holds(pair, truthOf(pair.a) - truthOf(pair.b))));
  }
  const rates = Object.entries(held).map(
    ([what, all]) => `${what} ${((100 * all.filter(Boolean).length) / all.length).toFixed(1)}%`,
  );
  console.log(`${size} seats, intervals that hold the truth: ${rates.join(", ")}`);
}
