import { heuristic, random } from "yahtzee-sim";

/** Plays well, but makes one move in fifty at random. */
export default (setup) => {
  const [good, wild] = [heuristic(setup), random(setup)];
  return {
    decide(view) {
      const move = good.decide(view);
      return setup.random() < 0.02 ? wild.decide(view) : move;
    },
  };
};
