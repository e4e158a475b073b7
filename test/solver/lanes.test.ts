import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { range } from "../../build/common/numbers.js";
import { tablesFor } from "../../build/engine/rule-tables.js";
import { passProgress } from "../../build/solver/backward-pass.js";
import { goalOf } from "../../build/solver/reaching/layout.js";
import { Solver } from "../../build/solver/solver.js";
import { sheetsInPlay } from "../../build/solver/states.js";
import { getRules } from "../../dist/index.js";
import { SEEDED } from "../support/games";

const UPPER = ["ones", "twos", "threes", "fours", "fives", "sixes"];
const CARDS = {
  "a forced Joker": { extends: "official", boxes: [...UPPER, "full-house", "yahtzee"] },
  "upper boxes apart": { extends: "yatzy", boxes: ["chance", "sixes", "one-pair", "fours"], upperThreshold: 27 },
  "boxes that unlock": { extends: "sixteen-box", boxes: ["fives", "yahtzee", "bonus-yahtzee-1"], upperThreshold: 12 },
  "an order": { extends: "basic", boxes: ["twos", "chance", "sixes"], order: "top-down", upperBonus: 9, rolls: 2 },
};

describe.each(Object.entries(CARDS))("on a card with %s", (_, file) => {
  const tables = tablesFor(getRules(file));
  const solution = new Solver(tables).solution();
  const { states } = solution;
  const all = sheetsInPlay(tables).flatMap((sheet) => [...states.upperTotals(sheet)].map((total) => [sheet, total]));
  const inLanes = (lanes) => {
    const kernel = solution.kernel();
    for (const [sheet, total] of lanes) kernel.add(sheet, total);
    return kernel;
  };

  test("the sweep gives each state the value that it has alone in the kernel", () => {
    expect(all.map((state) => solution.toCome(...state))).toEqual(all.map((state) => inLanes([state]).solve()[0]));
  });

  test("a state has the same plan and values beside any others as alone", () => {
    const plans = (lanes) => {
      const kernel = inLanes(lanes);
      kernel.plan();
      return lanes.map((_, lane) => kernel.lanePlans[lane].slice());
    };
    const moves = (lanes) => {
      const planOf = inLanes(lanes).explain();
      return lanes.map((_, lane) => [0, 5, 40, 251].map((roll) => planOf(lane).ranked(roll, tables.rerolls)));
    };
    const anyLanes = fc.array(fc.nat(all.length - 1), { minLength: 2, maxLength: 8 });
    const agrees = (places) => {
      const lanes = places.map((place) => all[place]);
      for (const work of [plans, moves]) expect(work(lanes)).toEqual(lanes.flatMap((state) => work([state])));
    };
    fc.assert(fc.property(anyLanes, agrees), { ...SEEDED, numRuns: 25 });
  });

  test("solving from some sheets first, in any order, leaves the same values", () => {
    const agrees = (places) => {
      const solver = new Solver(tables);
      for (const [sheet, total] of places.map((place) => all[place]))
        expect(solver.solution(sheet).toCome(sheet, total)).toBe(solution.toCome(sheet, total));
      expect(Buffer.from(solver.solution().values.buffer).equals(Buffer.from(solution.values.buffer))).toBe(true);
    };
    fc.assert(fc.property(fc.array(fc.nat(all.length - 1), { maxLength: 4 }), agrees), { ...SEEDED, numRuns: 8 });
  });
});

test("a solve that follows a partial one shows its progress", () => {
  const solver = new Solver(tablesFor(getRules(CARDS["a forced Joker"])));
  solver.solution(1);
  const solve = { kind: "solution", from: 0 };
  const { passState } = solver.memoryFor(solve);
  const seen = Array.from(solver.prepare([solve]), () => passProgress(passState));
  expect([seen.length > 0, seen.includes(undefined), passProgress(passState)]).toEqual([true, false, undefined]);
});

test("with only sixes open, the totals that need equally many are alike", () => {
  const states = new Solver(tablesFor(getRules())).states();
  const totals = states.upperTotals(0b011111);
  const runs = states.alikeRuns(0b011111).map(({ slot, count, toBonus }) => [totals[slot], count, toBonus]);
  expect(runs).toEqual([[63, 1, 0], ...range(5).map((at) => [33 + 6 * at, 6, 30 - 6 * at])]);
});

test("a target's shared and copied chances are those that the kernel works out for each state", () => {
  const boxes = ["fours", "sixes", "chance", "yahtzee"];
  const solver = new Solver(tablesFor(getRules({ extends: "official", boxes, upperThreshold: 30 })));
  const states = solver.states();
  const goal = goalOf({ sheet: 0, upperTotal: 0, total: 0 }, [1, 150]);
  const { memory } = solver.table({ kind: "targets", from: 0, goal });
  const kernel = solver.targetKernel.using(memory);
  for (const sheet of sheetsInPlay(solver.tables)) {
    for (const total of states.upperTotals(sheet)) {
      const [start, least, count] = memory.heads.subarray(3 * states.index(sheet, total));
      const alone = new Float32Array(count);
      kernel.solveNeeds({ rows: memory, rowOf: Number }, sheet, total, least, alone);
      expect(memory.chances.subarray(start, start + count)).toEqual(alone);
    }
  }
});
