// npm run bench [-- SUITE... | all]. Each figure is the best of several runs, since a machine only ever adds time.
import { cpus } from "node:os";

const SUITES = [
  "engine",
  "commands",
  "calls",
  "solver",
  "bots",
  "review",
  "match",
  "shares",
  "tables",
  "slow",
  "gym",
  "tune",
  "tips",
  "web",
  "queue",
  "coverage",
  "pooled",
  "stopping",
];
const asked = process.argv.slice(2);
const chosen = asked.includes("all") ? SUITES : asked.length > 0 ? asked : ["engine"];

if (chosen.some((suite) => !SUITES.includes(suite))) {
  console.error(`Choose from ${SUITES.join(", ")}, or all.`);
  process.exit(2);
}

console.log(`${cpus().length} × ${cpus()[0].model}, Node ${process.versions.node}`);
for (const suite of chosen) {
  console.log(`\n${suite}`);
  await import(`./${suite}.js`);
}
