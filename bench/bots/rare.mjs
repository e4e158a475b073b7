// Perfect, but for rerolling five alike that open one of the first three turns.
import { optimal } from "yahtzee-sim";

export default (setup) => {
  const perfect = optimal(setup);
  const slips = ({ round, rollsLeft, dice }) => round <= 3 && rollsLeft === 2 && dice[0] === dice[4];
  return { decide: (view) => (slips(view) ? { keep: [] } : perfect.decide(view)) };
};
