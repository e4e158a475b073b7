import { tablesFor } from "../build/engine/rule-tables.js";
import { Solver } from "../build/solver/solver.js";
import { getRules } from "../dist/index.js";
import { PlainSolver } from "../test/support/plain-solver.js";
import { best, command, cost, rate, row, words } from "./measure.js";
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

const MID_GAME = "ones=3,fours=12,sixes=18,full-house=25,small-straight=30,chance=22";
for (const [label, line, runs] of [
  ["advise, empty card", "advise 13446 --rolls-left 2", 5],
  ["advise --rules yatzy, empty card", "advise 13446 --rolls-left 2 --rules yatzy", 5],
  ["advise --opponent, first turn", "advise 13446 --rolls-left 2 --opponent chance=22", 5],
  ["advise, six boxes filled", `advise 13446 --rolls-left 2 --card ${MID_GAME}`, 5],
  ...[
    "bench --agent optimal --games 1e6",
    "bench --agent optimal --games 1e6 --rules yatzy",
    "exact --agent optimal",
  ].map((each) => [each, each, 3]),
]) {
  row(label, cost(await command(runs, words(line))));
}
