import seedrandom from "seedrandom";
import { expect, test } from "vitest";
import { Evolution } from "../../build/tune/evolution.js";

const dimension = (start, low = -100, high = 100) => ({ start, low, high, step: 5, leastStep: 0.01 });

function searched(dimensions, value) {
  const search = new Evolution(dimensions, seedrandom("1"));
  for (let round = 0; round < 80; round++) search.tell(search.ask().map(value));
  return search.best;
}

test("it finds the top of a noisy hill, or the bound nearest to it", () => {
  const noise = seedrandom("2");
  const hill = ([x, y]) => noise() - (x - 7) ** 2 - (y + 20) ** 2;
  expect(searched([dimension(0), dimension(0)], hill)).toEqual([expect.closeTo(7, 0), expect.closeTo(-20, 0)]);
  expect(searched([dimension(0, -3, 3), dimension(0)], hill)[0]).toBeCloseTo(3, 0);
});

test("a flat function moves nothing", () => {
  expect(searched([dimension(4)], () => 1)[0]).toBeCloseTo(4, 9);
});
