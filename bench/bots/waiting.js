import { appendFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { greedy } from "yahtzee-sim";

/** Takes 0.2 s over each move, and adds a byte to the file `log` for it. */
export default (setup) => {
  const agent = greedy(setup);
  return {
    decide(view) {
      appendFileSync(setup.params.log, ".");
      return setTimeout(200, agent.decide(view));
    },
  };
};
