// Whole commands, as the performance page lists them: from cold, and again with the tables that the first run stored.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { command, cost, here, row, words } from "./measure.js";

const ADVISE = "advise 13446 --rolls-left 2";
/** Each is a line, how many times to run it, and whether it stores a table. */
const LINES = [
  ["bench --agent greedy --games 1", 7],
  ["bench --agent greedy --games 1e6", 7],
  ["bench --agent greedy --games 1e6 --review", 3, true],
  ["bench --agent greedy --games 1e8", 1],
  ["bench --agent optimal --games 1e6", 5, true],
  ["bench --agent optimal --games 1e6 --rules yatzy", 5, true],
  ["bench --agent examples/par-value.ts --games 1e6", 3],
  ["bench --agent examples/starter.ts --games 1e5", 3],
  ["bench --agent examples/starter.py --games 1e4", 3],
  ["bench --agent target:score=300 --games 1e5", 1, true],
  ["match --agent tactical optimal --games 20", 3, true],
  ["match --agent tactical optimal --games 2e4", 2, true],
  ["match --agent tactical --seats 4 --games 8000 --review", 2, true],
  ["exact --agent optimal", 3, true],
  ["exact --agent examples/par-value.ts", 3],
  [ADVISE, 7, true],
  [`${ADVISE} --rules yatzy`, 7, true],
  ["advise 134466 --rolls-left 2 --rules maxi-yatzy", 2, true],
  ["bench --agent optimal --games 1e5 --rules maxi-yatzy", 1, true],
  [`${ADVISE} --opponent chance=22`, 3, true],
  [`${ADVISE} --target 300`, 2, true],
  ["odds", 1, true],
  ["tune --agent heuristic --seed 7", 1, true],
  ["tips --seed 7", 1, true],
  ["tips --agent examples/starter.ts --seed 7", 1, true],
];

async function withStoredTables(runs, args) {
  const folder = mkdtempSync(join(tmpdir(), "yahtzee-tables-"));
  const first = await command(1, args, folder);
  // A bulky table is stored only by the second question that needs it.
  const again = await command(runs + 1, args, folder);
  rmSync(folder, { recursive: true });
  return `; ${first.seconds.toFixed(2)} s to store, then ${again.seconds.toFixed(2)} s`;
}

for (const [line, runs, stores] of LINES) {
  const args = words(line).map((word) => (word.startsWith("examples/") ? here(`../${word}`) : word));
  row(line, cost(await command(runs, args)) + (stores ? await withStoredTables(runs, args) : ""));
}
