// Perfect play, but for the one fault that `fault` names.
const UPPER = ["ones", "twos", "threes", "fours", "fives", "sixes"];
const distinct = (faces) => new Set(faces).size;
const isDraw = ({ keep = [] }) =>
  keep.length > 2 && keep.length < 5 && distinct(keep) === keep.length && keep.at(-1) - keep[0] < 5;
const alikeOf = (dice, face) => dice.filter((die) => die === face);
const run = (dice) =>
  ["1234", "2345", "3456"]
    .map((faces) => [...faces].map(Number))
    .find((faces) => faces.every((face) => dice.includes(face)));
const richest = (choices) => choices.reduce((a, b) => (b.points > a.points ? b : a));

/** Each gives the faulty action, or nothing where the fault does not apply. `moves` are best first. */
const FAULTS = {
  "highest-die": ({ dice, rollsLeft, open }) =>
    rollsLeft > 0 &&
    distinct(dice) === 4 &&
    open.includes("large-straight") &&
    !open.includes("small-straight") && { keep: dice.slice(-1) },
  "filled-face": ({ dice, rollsLeft, open }) => {
    const face = dice.find((each) => !open.includes(UPPER[each - 1]) && alikeOf(dice, each).length === 2);
    return rollsLeft === 2 && face && { keep: [face, face] };
  },
  "filled-straight": ({ dice, rollsLeft, open }) =>
    rollsLeft > 0 && !open.some((box) => box.endsWith("straight")) && run(dice) && { keep: run(dice) },
  "late-straight": ({ round }, moves) => round >= 7 && moves.find((move) => !isDraw(move)),
  "early-chance": ({ round, rollsLeft, choices }) =>
    round <= 3 && rollsLeft === 0 && choices.some(({ category }) => category === "chance") && { score: "chance" },
  "one-reroll": ({ rollsLeft }, moves) => rollsLeft === 1 && moves.find(({ score }) => score),
  "two-pairs": ({ dice, rollsLeft, open }) => {
    const pairs = dice.filter((face) => alikeOf(dice, face).length === 2);
    return rollsLeft > 0 && pairs.length === 4 && !open.includes("full-house") && { keep: pairs };
  },
  "zero-yahtzee": ({ rollsLeft, choices, round }) =>
    rollsLeft === 0 &&
    round <= 6 &&
    richest(choices).points < 20 &&
    choices.some(({ category }) => category === "yahtzee") && { score: "yahtzee" },
  "gives-up-bonus": ({ upperTotal, open }, moves) => {
    const behind = 63 - upperTotal > UPPER.reduce((all, box, at) => all + (open.includes(box) ? 3 * at + 3 : 0), 0);
    return behind && moves[0].score && moves.find(({ score }) => score && !UPPER.includes(score));
  },
};

export default ({ solver, params }) => ({
  decide(view) {
    const moves = solver.advise(view).map(({ action }) => action);
    return FAULTS[params.fault](view, moves) || moves[0];
  },
});
