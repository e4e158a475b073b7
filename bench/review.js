import { command, row, words } from "./measure.js";

const { result } = await command(1, words("bench --agent random greedy heuristic --games 20000 --seed 7 --review"));
const width = ([low, high]) => high - low;
for (const { name, ci95, review } of result.agents) {
  row(`games saved by the review, for ${name}`, `${((width(ci95) / width(review.ci95)) ** 2).toFixed(1)} × fewer`);
}
