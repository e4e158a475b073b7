import { getRules } from "../dist/index.js";
import { command, cost, row } from "./measure.js";

const flat = `heuristic:${getRules().boxes.map((box) => `${box}=15`)}`;
for (const seed of ["1", "2", "3"]) {
  const tuning = await command(1, ["tune", "--agent", flat, "--seed", seed]);
  const { result } = await command(1, ["exact", "--agent", tuning.result.best.agent]);
  row(`heuristic from pars of 15, seed ${seed}`, `${cost(tuning)}, exact mean ${result.agents[0].mean.toFixed(2)}`);
}
