// Slow agents: overlapping waits, and the rows of moves.csv.
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { bench } from "../dist/index.js";

const folder = mkdtempSync(join(tmpdir(), "yahtzee-bench-"));
const bot = (name) => fileURLToPath(new URL(`bots/${name}`, import.meta.url));
const rowsIn = (out) => readFileSync(join(folder, out, "moves.csv")).reduce((rows, byte) => rows + (byte === 10), -1);
const run = (out, options) => bench({ perMove: true, seed: 7, out: join(folder, out), ...options });

const log = join(folder, "asked");
const waited = await run("slow", {
  agents: [`${bot("waiting.js")}:log=${log}`],
  games: 32,
  review: true,
  batchSize: 32,
});
console.log(
  `32 reviewed games at 0.2 s a move: ${waited.seconds.toFixed(1)} s, ${readFileSync(log).length} questions for ${rowsIn("slow")} decisions`,
);
const written = await run("moves", { agents: ["optimal"], games: 28_000 });
console.log(`${rowsIn("moves")} rows of moves.csv: ${written.seconds.toFixed(1)} s`);
rmSync(folder, { recursive: true });
