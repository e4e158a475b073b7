// Every mean is luck-free, and from games that the search never saw.
import { command, cost, here, row, words } from "./measure.js";

const STARTER = here("../examples/starter.ts");
const FAULTS =
  "filled-face filled-straight late-straight early-chance one-reroll two-pairs zero-yahtzee gives-up-bonus";
const planted = (fault) => `${here("../test/support/planted-faults.mjs")}:fault=${fault}`;

for (const [label, agent, flags] of [
  ["init's starter, 5 tips", STARTER, "--count 5"],
  ["init's starter, 10 tips", STARTER, "--count 10"],
  ...[4, 6, 8].map((count) => [`a sheet of ${count}`, undefined, `--count ${count}`]),
  ...["yatzy", "yacht-dice"].map((rules) => [`a sheet of 6 under ${rules}`, undefined, `--rules ${rules}`]),
  ["heuristic, 5 tips", "heuristic", "--count 5"],
  ["init's starter under yatzy, 5 tips", STARTER, "--count 5 --rules yatzy"],
  ...FAULTS.split(" ").map((fault) => [`optimal but ${fault}, 1 tip`, planted(fault), "--count 1 --games 2000"]),
]) {
  const run = await command(1, ["tips", ...(agent ? ["--agent", agent] : []), ...words(`${flags} --seed 7`)]);
  const { start, tips } = run.result;
  row(label, `${cost(run)}, from ${start.mean.toFixed(1)} to ${tips.at(-1).mean.toFixed(1)} with ${tips.length}`);
}
