import { command, cost, row, words } from "./measure.js";

const line = "match --agent tactical optimal --games 200000";
const run = await command(1, words(`${line} --seed 7`));
row(line, `${cost(run)}, share ${(run.result.pairs[0].share * 100).toFixed(2)}%`);
