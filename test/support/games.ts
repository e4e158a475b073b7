import fc from "fast-check";
import { BUILT_IN } from "../../build/agents/built-in.js";
import { solverFor } from "../../build/api/solvers.js";
import { Dealer } from "../../build/engine/deal.js";
import { FinalCards } from "../../build/engine/final-cards.js";
import { Lockstep } from "../../build/solver/lockstep.js";
import { Policy, planMemory } from "../../build/solver/policy.js";
import { SHARED } from "../../build/tables/shared-memory.js";
import { createGame, getRules } from "../../dist/index.js";
import { plainChoices, throwsOf } from "./plain-rules.js";

export const SEEDED = { seed: 2024, numRuns: 150 };
export const anyDice = fc.array(fc.integer({ min: 1, max: 6 }), { minLength: 5, maxLength: 5 });

/** Cards that a game could reach, with between `fewest` and `most` of the usual boxes open. */
export function anyCard(option, fewest, most) {
  const rules = getRules(option);
  const boxes = rules.boxes.filter((box) => !box.startsWith("bonus"));
  const open = fc.subarray(boxes, { minLength: fewest, maxLength: most });
  return fc
    .tuple(open, fc.array(anyDice, { minLength: 16, maxLength: 16 }), fc.boolean())
    .map(([left, rolls, scored]) => {
      const points = (box, at) => {
        const face = at + 1;
        // Upper boxes near par leave the bonus in doubt, which is the hard case.
        const dice =
          at < 6 ? [face, face, ...rolls[at].slice(2)] : /^ya/.test(box) && scored ? [1, 1, 1, 1, 1] : rolls[at];
        return plainChoices(rules, {}, dice)[at].points;
      };
      return Object.fromEntries(boxes.map((box, at) => [box, points(box, at)]).filter(([box]) => !left.includes(box)));
    });
}

export const ALL_THROWS = throwsOf(5);

/** A view of a made-up position, with each card's sums as the engine would give them. */
export function viewOf(rules, card, dice, rollsLeft, opponents = []) {
  const standing = (of, seat) => ({ seat, card: of, open: rules.boxes.filter((box) => !(box in of)), yahtzeeBonus: 0 });
  return {
    ...createGame({ rules, seed: 1 }).view(),
    ...standing(card, 1),
    dice,
    rollsLeft,
    choices: plainChoices(rules, card, dice),
    opponents: opponents.map((each, at) => standing(each, at + 2)),
  };
}

export const FULL_CARD = {
  ones: 3,
  twos: 6,
  threes: 9,
  fours: 8,
  fives: 10,
  sixes: 12,
  "three-of-a-kind": 20,
  "four-of-a-kind": 0,
  "full-house": 25,
  "small-straight": 30,
  "large-straight": 0,
  yahtzee: 0,
  chance: 20,
};

export const without = (card, ...boxes) =>
  Object.fromEntries(Object.entries(card).filter(([box]) => !boxes.includes(box)));

/** The final cards of a built-in agent on the fast path, under seed 7. */
export function fastCards(rules, name, games, planBytes = 2 ** 28, log = undefined) {
  const solver = solverFor(rules);
  const strategy = BUILT_IN[name].strategy(rules, {});
  const states = solver.states(strategy.tracksUpper);
  const policy = new Policy(
    solver.kernel,
    strategy.valueFunction(states, () => solver.solution()),
    planMemory(states, SHARED, planBytes, 1),
  );
  const cards = new FinalCards(games.count);
  new Lockstep(policy).play(new Dealer("7", rules), games, cards, 0, log);
  return cards;
}
