/** A separable natural evolution strategy with mirrored samples. It seeks the maximum of a noisy function. */
import { range, sum } from "../common/numbers.js";

export interface Dimension {
  start: number;
  /** How far to look at first, and at least. */
  step: number;
  leastStep: number;
  low: number;
  high: number;
}

/** The last part of the rounds, whose centres are averaged to take out the noise. */
const AVERAGED = 0.25;

/** Twice the usual size, since mirrored samples come in pairs. */
export const populationFor = (dimensions: number): number => 2 * Math.floor(4 + 3 * Math.log(dimensions));

/** Weights that add up to 0, by rank alone. Equals share theirs, so that a flat function moves nothing. */
function utilities(values: readonly number[]): number[] {
  const byRank = values.map((_, rank) => Math.max(0, Math.log(values.length / 2 + 1) - Math.log(rank + 1)));
  return values.map((value) => {
    const above = values.filter((other) => other > value).length;
    const equal = values.filter((other) => other === value).length;
    return sum(byRank.slice(above, above + equal)) / equal / sum(byRank) - 1 / values.length;
  });
}

export class Evolution {
  readonly centres: number[][];
  private steps: number[];
  private noise: number[][] = [];

  constructor(
    private readonly dimensions: readonly Dimension[],
    private readonly random: () => number,
  ) {
    this.centres = [this.bounded(dimensions.map(({ start }) => start))];
    this.steps = dimensions.map(({ step }) => step);
  }

  get centre(): number[] {
    return this.centres[this.centres.length - 1];
  }

  /** The best guess at the maximum so far. */
  get best(): number[] {
    const last = this.centres.slice(-Math.ceil(AVERAGED * this.centres.length));
    return this.dimensions.map((_, at) => sum(last.map((centre) => centre[at])) / last.length);
  }

  /** The points to try in this round. */
  ask(): number[][] {
    const normal = (): number => Math.sqrt(-2 * Math.log(1 - this.random())) * Math.cos(2 * Math.PI * this.random());
    const half = range(populationFor(this.dimensions.length) / 2).map(() => this.dimensions.map(normal));
    this.noise = half.flatMap((one) => [one, one.map((each) => -each)]);
    return this.noise.map((noise) => this.bounded(this.centre.map((value, at) => value + this.steps[at] * noise[at])));
  }

  /** Takes each point's value, which is minus infinity where there is none. */
  tell(values: readonly number[]): void {
    const weights = utilities(values);
    const weighted = (at: number, of: (noise: number) => number): number =>
      sum(this.noise.map((noise, point) => weights[point] * of(noise[at])));
    const rate = (3 + Math.log(this.dimensions.length)) / (5 * Math.sqrt(this.dimensions.length));
    this.centres.push(this.bounded(this.centre.map((value, at) => value + this.steps[at] * weighted(at, Number))));
    this.steps = this.dimensions.map(({ low, high, leastStep }, at) => {
      const step = this.steps[at] * Math.exp((rate / 2) * weighted(at, (noise) => noise ** 2 - 1));
      return Math.max(leastStep, Math.min(step, (high - low) / 2));
    });
  }

  private bounded(point: number[]): number[] {
    return this.dimensions.map(({ low, high }, at) => Math.max(low, Math.min(point[at], high)));
  }
}
