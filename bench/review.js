import { command, cost, here, row, words } from "./measure.js";

for (const [label, agent, games] of [
  ["greedy", "greedy", "1e6"],
  ["a trivial module", here("bots/sixes.mjs"), "200000"],
]) {
  const args = ["bench", "--agent", agent, "--games", games];
  row(`${games} games of ${label}`, cost(await command(3, args)));
  row("  with --review", cost(await command(3, [...args, "--review"])));
}

const { result } = await command(1, words("bench --agent random greedy heuristic --games 20000 --seed 7 --review"));
const width = ([low, high]) => high - low;
for (const { name, ci95, review } of result.agents) {
  row(`games saved by the review, for ${name}`, `${((width(ci95) / width(review.ci95)) ** 2).toFixed(1)} × fewer`);
}
