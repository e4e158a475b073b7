import { execFile } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

export const here = (path) => fileURLToPath(new URL(path, import.meta.url));
export const MAIN = here("../dist/cli/main.js");

// Every figure is from cold, unless its row says otherwise.
process.env.YAHTZEE_SIM_CACHE = "off";

export const row = (what, figure) => console.log(`  ${what.padEnd(55)} ${figure}`);
export const rate = (games, seconds) => `${Math.round(games / seconds).toLocaleString("en-US")} games/s`;
export const cost = ({ seconds, megabytes }) => `${seconds.toFixed(2)} s, ${megabytes} MB`;

/** The fewest seconds that `work` takes. It is told which run this is. */
export async function best(runs, work) {
  let least = Number.POSITIVE_INFINITY;
  for (let run = 0; run < runs; run++) {
    const began = performance.now();
    await work(run);
    least = Math.min(least, (performance.now() - began) / 1000);
  }
  return least;
}

/** The kilobytes that a process and its live children have each held at most, added up. Only Linux tells; elsewhere 0. */
function peakOf(pid) {
  try {
    const own = Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1]);
    const children = readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8").match(/\d+/g) ?? [];
    return children.reduce((all, child) => all + peakOf(child), own);
  } catch {
    return 0;
  }
}

/** Runs a whole command, start-up and files included. It has no stored tables, unless it is given their folder. */
export async function command(runs, args, cache = "off") {
  const cwd = mkdtempSync(join(tmpdir(), "yahtzee-bench-"));
  const line = [MAIN, ...args, "--json"];
  const env = { ...process.env, YAHTZEE_SIM_CACHE: cache };
  let megabytes = 0;
  let stdout = "";
  const seconds = await best(runs, async () => {
    const running = promisify(execFile)(process.execPath, line, { cwd, env, maxBuffer: 2 ** 28 });
    const watch = setInterval(() => {
      megabytes = Math.max(megabytes, peakOf(running.child.pid) >> 10);
    }, 20);
    const output = await running.finally(() => clearInterval(watch));
    stdout = output.stdout;
  });
  rmSync(cwd, { recursive: true });
  return { seconds, megabytes, result: JSON.parse(stdout) };
}

export const words = (line) => line.split(" ");
