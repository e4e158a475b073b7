import { tablesFor } from "../build/engine/rule-tables.js";
import { Solver } from "../build/solver/solver.js";
import { getRules } from "../dist/index.js";
import { PlainSolver } from "../test/support/plain-solver.js";
import { best, rate, row } from "./measure.js";
import { warmSeconds } from "./task.js";

const newSolver = (name) => new Solver(tablesFor(getRules(name)));

for (const name of ["official", "free-joker", "yatzy"]) {
  const seconds = await best(5, () => newSolver(name).solution());
  const states = newSolver(name).states().count;
  row(`solve ${name}, one thread`, `${seconds.toFixed(2)} s, ${((seconds / states) * 1e6).toFixed(2)} µs a state`);
}

// The plain solver would take many minutes over the whole game, so it gets a late position.
const card = {
  ones: 3,
  twos: 6,
  threes: 9,
  "three-of-a-kind": 20,
  "full-house": 25,
  "small-straight": 30,
  "large-straight": 40,
};
const plain = new PlainSolver(getRules());
const plainSeconds = await best(1, () => plain.toCome(card));
row(
  "plain solver, six boxes open",
  `${plainSeconds.toFixed(2)} s, ${((plainSeconds / plain.known.size) * 1e6).toFixed(0)} µs a state`,
);

for (const rules of ["official", "yatzy"]) {
  row(`optimal under ${rules}, warm, one thread`, rate(1e6, await warmSeconds("optimal", 1e6, { rules, warmUp: 3 })));
}
