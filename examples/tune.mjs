// Tunes heuristic one parameter at a time, then confirms the gain on dice that played no part in the choice.
// Run it where yahtzee-sim is installed: node tune.mjs [games]
import { bench } from "yahtzee-sim";

const games = Number(process.argv[2] ?? 100_000);
const candidates = { "upper-bonus": [1, 1.3], "four-of-a-kind": [8, 11], chance: [21, 24, 27], spread: [0.5, 0.7] };
const agentWith = (params) => `heuristic:${Object.entries(params).map((pair) => pair.join("="))}`;

let best = {};
for (const [key, values] of Object.entries(candidates)) {
  const tried = values.map((value) => ({ ...best, [key]: value }));
  const { agents } = await bench({ agents: tried.map(agentWith), games, seed: "tuning" });
  const means = agents.map(({ mean }) => mean);
  best = tried[means.indexOf(Math.max(...means))];
  console.log(`${agentWith(best)} averages ${Math.max(...means).toFixed(2)}`);
}

// The winner of a search looks better than it is, so the verdict needs a fresh seed.
const agents = [`tuned=${agentWith(best)}`, "heuristic"];
const [{ difference, ci95, verdict }] = (await bench({ agents, games: 4 * games, seed: "fresh" })).comparisons;
console.log(
  `On fresh dice: ${difference.toFixed(2)} points (${ci95.map((end) => end.toFixed(2)).join(" to ")}), ${verdict}`,
);
