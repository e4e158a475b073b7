import { expect, test } from "vitest";
import { solverFor } from "../../build/api/solvers.js";
import { finished } from "../../build/common/steps.js";
import { commentOn, hintsFor, oddsText, situationOf } from "../../build/play/coach.js";
import { asTold, reviewOfSession } from "../../build/play/game-review.js";
import { reviewWords } from "../../build/play/review-words.js";
import { explaining } from "../../build/play/why.js";
import { MEAN } from "../../build/solver/aims/mean.js";
import { outlookOf } from "../../build/solver/outlook.js";
import { advise, exact, getRules, odds } from "../../dist/index.js";
import { playTurns, sessionOf } from "../support/session";

const TWO = [{ name: "Ann" }, { name: "Bo" }];
const cardWith = (boxes, more) => getRules({ extends: "basic", boxes, ...more });

function tableAfter(rules, seats, steps) {
  const session = sessionOf({ rules, seats });
  for (const step of steps) session.apply(step);
  return { session, solver: solverFor(rules) };
}

test("in the last turn, the only move that can win is the hint, and is no mistake", () => {
  // Bo needs 29 in Chance to tie. Keeping the 4 is worth more points, and cannot get there.
  const steps = [
    { write: "chance", points: 29 },
    { dice: [4, 6, 6, 6, 6] },
    { keep: [4, 6, 6, 6, 6] },
    { dice: [4, 6, 6, 6, 6] },
  ];
  const { session, solver } = tableAfter(cardWith(["chance"]), TWO, steps);
  const [hint] = hintsFor(solver, situationOf(session.game));
  expect([hint.action, hint.chance, hint.loss]).toEqual([{ keep: [6, 6, 6, 6] }, expect.closeTo(1.5 / 6), 0.5]);
  const comment = (step) => commentOn(solver, session.record.moveIn(step));
  expect(comment(hint.action)).toBeUndefined();
  expect(comment({ score: "chance" })).toMatch(/from 25.0% to 0.0%.*keep 6 6 6 6/);
  for (const step of [hint.action, { dice: [6, 6, 6, 6, 6] }, { score: "chance" }]) session.apply(step);
  const { decisions } = reviewOfSession(solver, session).players[1];
  expect([decisions[1].loss, decisions[1].grading.grade]).toEqual([0.5, "best"]);
  expect(decisions.filter(({ grading }) => grading.grade !== "best").map(({ rollsLeft }) => rollsLeft)).toEqual([2]);
});

test("points that are given up to make sure of the win are not called lost", () => {
  const { session, solver } = tableAfter(cardWith(["chance"]), TWO, [
    ...[{ write: "chance", points: 11 }, { dice: [2, 2, 2, 3, 3] }, { dice: [2, 2, 2, 3, 3] }, { score: "chance" }],
  ]);
  const review = reviewOfSession(solver, session);
  expect(reviewWords(review.players[1]).skill).toMatch(/^Every move was the best. Playing to win cost \d+ points/);
});

test("hints go by points until four turns are left, and then by advise's chance of winning", () => {
  const session = sessionOf({ seats: TWO });
  const hintAfter = (turns) => {
    playTurns(session, turns).apply({ dice: [2, 3, 4, 6, 6] });
    return hintsFor(solverFor(session.setup.rules), situationOf(session.game))[0];
  };
  expect(hintAfter(17).chance).toBeUndefined();
  const hint = hintAfter(2);
  const [best] = advise("23466", { ...session.game.view(), aim: "win" });
  expect([hint.action, hint.chance]).toEqual([best.action, best.chance]);
});

test("odds are the library's between turns, and after a keep they are those of that keep", () => {
  const { session, solver } = tableAfter(cardWith(["large-straight", "yahtzee", "chance"]), TWO, []);
  const said = () => finished(oddsText(solver, session));
  const { win } = odds({ rules: session.setup.rules, aim: "win", opponents: [{}] });
  expect([win.toFixed(4), said()]).toEqual([
    "0.4883",
    expect.stringMatching(/Ann's .* 48.8%, and Bo's is 51.2%.*exact/),
  ]);
  session.apply({ dice: [1, 2, 3, 4, 6] });
  const before = said();
  session.apply({ keep: [1, 2, 3, 4] });
  expect(said()).toBe(before);
});

test("why gives the known chances of a straight", () => {
  const { session, solver } = tableAfter(cardWith(["large-straight", "chance"]), [TWO[0]], [{ dice: [2, 3, 4, 5, 5] }]);
  const puzzle = session.record.moveIn({ score: "chance" });
  // Two tries at a 1 or a 6 succeed 5 times in 9. Otherwise the fifth die averages 3.5.
  expect(finished(explaining(solver, puzzle)).slice(1)).toEqual([
    expect.stringMatching(/^Keeping 2 3 4 5 ends in Large straight \(56%, 40 points\) or Chance \(44%, 18 points\)/),
    expect.stringMatching(/^Scoring 19 in Chance ends the turn. Expected total/),
  ]);
});

test("the chances of the upper bonus after the best first moves average to that of a whole game", async () => {
  const rules = cardWith(["fours", "fives", "sixes", "yahtzee", "chance"], { extends: "official", upperThreshold: 45 });
  const { session, solver } = tableAfter(rules, [TWO[0]], []);
  let mean = 0;
  for (const [roll, ways] of solver.tables.dice.rollWays.entries()) {
    const at = { ...situationOf(session.game), roll };
    mean += (ways / 7776) * outlookOf(solver, MEAN, at, hintsFor(solver, at)[0].move).upperBonus;
  }
  expect(mean).toBeCloseTo((await exact({ agents: ["optimal"], rules })).agents[0].upperBonusRate, 4);
});

test("why tells a 0 from the points that a box pays", () => {
  const { session, solver } = tableAfter(cardWith(["yahtzee"]), [TWO[0]], [{ dice: [6, 6, 6, 6, 1] }]);
  // Two tries at a 6 succeed 11 times in 36.
  expect(finished(explaining(solver, situationOf(session.game)))[1]).toContain(
    "a 0 in Yahtzee (69%) or Yahtzee (31%, 50 points)",
  );
});

test("why accounts for the gap between two boxes", () => {
  const steps = [{ dice: [1, 1, 2, 3, 5] }, { keep: [1, 1, 2, 3, 5] }, { dice: [1, 1, 2, 3, 5] }];
  const { session, solver } = tableAfter(cardWith(["ones", "yahtzee"]), [TWO[0]], [...steps, ...steps.slice(1)]);
  // A turn at Yahtzee makes one 4.603% of the time, and a turn at Ones gets 5 × 91/216 of them.
  expect(finished(explaining(solver, session.record.moveIn({ score: "yahtzee" }))).slice(1)).toEqual([
    "Scoring 2 in Ones leaves Yahtzee open. Expected total: 4.3.",
    "Scoring 0 in Yahtzee leaves Ones open. Expected total: 2.1.",
    "Against Yahtzee, Ones brings 2 points more now and 0.2 points more from the boxes left to fill. In all that is 2.2 points more.",
  ]);
});

test("why names the upper bonus that a box earns", () => {
  const rules = cardWith(["fours", "chance"], { upperThreshold: 16, upperBonus: 35 });
  const { session, solver } = tableAfter(rules, [TWO[0]], [{ dice: [4, 4, 4, 4, 5] }]);
  const [, first, , gap] = finished(
    explaining(solver, { ...session.record.moveIn({ score: "chance" }), rollsLeft: 0 }),
  );
  expect(first).toContain("Scoring 16 in Fours earns the upper bonus of 35, and leaves Chance open.");
  // A turn at Fours gets four or more of them 10.44% of the time, so the bonus is 35 × 0.8956 likelier to come.
  expect(gap).toContain("Fours brings 5 points less now, 31.3 points more from the upper bonus");
});

test("why says first that the aim is to win, and what that gives up", () => {
  const steps = [{ write: "chance", points: 29 }, { dice: [4, 6, 6, 6, 6] }];
  const { session, solver } = tableAfter(cardWith(["chance"]), TWO, steps);
  const [aim] = finished(explaining(solver, { ...session.record.moveIn({ score: "chance" }), rollsLeft: 1 }));
  // The last die averages 3.5 in place of the 4.
  expect(aim).toMatch(/^The aim now is to win, which is worth giving up 0.5 points here. With 4 6 6 6 6/);
});

test("someone who gives only final dice is graded on their boxes, and the figures in points stay", () => {
  const steps = [{ dice: [6, 6, 6, 1, 2] }, { score: "sixes" }, { dice: [1, 1, 2, 2, 3] }, { score: "chance" }];
  const { session, solver } = tableAfter(cardWith(["sixes", "chance"]), [TWO[0]], steps);
  const review = reviewOfSession(solver, session);
  const [[player], [told]] = [review.players, asTold(review).players];
  expect([player.loss > 10, told.loss, reviewWords(told).skill]).toEqual([true, 0, "Every move was the best."]);
  expect(review.optimalMean + told.luck).toBeCloseTo(27);
});
