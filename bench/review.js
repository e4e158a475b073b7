import { command, cost, row, words } from "./measure.js";

for (const line of ["bench --agent greedy --games 1e5", "bench --agent greedy --games 1e5 --review"]) {
  row(line, cost(await command(3, words(line))));
}

const { result } = await command(1, words("bench --agent random greedy heuristic --games 20000 --seed 7 --review"));
const width = ([low, high]) => high - low;
for (const { name, ci95, review } of result.agents) {
  row(`games saved by the review, for ${name}`, `${((width(ci95) / width(review.ci95)) ** 2).toFixed(1)} × fewer`);
}
