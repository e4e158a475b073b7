import { expect, test } from "vitest";
import { estimate, holm, interval95, minus, pValue, wilson } from "../../build/stats/estimate.js";
import { binsOf, quantile } from "../../build/stats/histogram.js";
import { covariance, emptyMoments, observe } from "../../build/stats/moments.js";

function momentsOf(...series) {
  const moments = emptyMoments(series.length);
  observe(moments, series[0].length, series);
  return moments;
}

test("a paired test matches Student's sleep data", () => {
  // Student (1908), in tenths of an hour: t = 4.0621 on 9 degrees of freedom.
  const moments = momentsOf([7, -16, -2, -12, -1, 34, 37, 8, 0, 20], [19, 8, 11, 1, -1, 44, 55, 16, 46, 34]);
  const difference = estimate(moments, minus([[0, 1]], [[1, 1]]));
  expect(difference.mean).toBeCloseTo(-15.8, 10);
  expect(interval95(difference)).toEqual([expect.closeTo(-24.598858, 4), expect.closeTo(-7.001142, 4)]);
  expect(pValue(difference)).toBeCloseTo(0.002833, 6);
});

test.each([
  [1, 12.7062],
  [30, 2.0423],
  [1e6, 1.96],
  [1e10, 1.96],
])("the interval's multiplier at %d degrees of freedom is %d", (freedom, t) => {
  expect(interval95({ mean: 0, error: 1, freedom })[1]).toBeCloseTo(t, 3);
});

test("one observation has no interval", () => {
  expect(interval95(estimate(momentsOf([5]), [[0, 1]]))).toBeNull();
});

test("sums of products stay exact beyond a double's range", () => {
  const values = Array.from({ length: 1000 }, (_, at) => 60_000_000 + (at % 2));
  expect(covariance(momentsOf(values), 0, 0)).toBeCloseTo(250 / 999, 12);
});

test("Holm multiplies by the tests left, and never lets a larger p-value pass a smaller", () => {
  expect(holm([0.01, 0.04, 0.03, 0.005])).toEqual([0.03, 0.06, 0.06, 0.02]);
});

test("a quantile is the lowest value that reaches the share", () => {
  const bins = binsOf([0, 1, 1, 0, 2]);
  expect([0.05, 0.5, 0.51, 1].map((share) => quantile(bins, share))).toEqual([1, 2, 4, 4]);
});

test("a few equal observations prove nothing", () => {
  const alike = estimate(momentsOf([4, 4]), [[0, 1]]);
  expect([pValue(alike), interval95(alike)]).toEqual([0.5, null]);
});

test("Wilson's interval matches Newcombe's worked examples", () => {
  expect(wilson(81, 263)).toEqual([expect.closeTo(0.2553, 4), expect.closeTo(0.3662, 4)]);
  expect(wilson(0, 20)).toEqual([0, expect.closeTo(0.1611, 4)]);
});
