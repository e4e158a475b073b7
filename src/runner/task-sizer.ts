export const LARGEST_TASK = 32_768;
const FASTEST_GROWTH = 4;
/** A larger batch must be this much quicker per game to be worth doubling again. */
const WORTHWHILE_GAIN = 1.3;

/** How many deals one entry should be given at a time. It starts at one, so a slow bot keeps every thread busy. */
export class TaskSizer {
  size = 1;
  /** The smallest task. It doubles, up to `batchSize`, while that saves time: a GPU needs as long for 200 views as for one. */
  earned = 1;
  private bestPerDeal = Number.POSITIVE_INFINITY;

  /** `batchSize` is 1 for an entry with no process. */
  constructor(
    private readonly taskSeconds: number,
    private readonly batchSize: number,
    /** The first task, where a module's waits may overlap, and the largest of all. */
    least = 1,
    private readonly most = LARGEST_TASK,
  ) {
    this.size = least;
    this.earned = least;
  }

  learn(count: number, seconds: number, batchSize = this.batchSize): void {
    const perDeal = seconds / count;
    if (count >= this.earned && perDeal * WORTHWHILE_GAIN < this.bestPerDeal) {
      this.bestPerDeal = perDeal;
      this.earned = Math.max(this.earned, Math.min(2 * count, batchSize));
    }
    const fitting = Math.floor(this.taskSeconds / perDeal);
    const largest = Math.min(Math.max(count * FASTEST_GROWTH, this.size), this.most);
    this.size = Math.max(this.earned, Math.min(fitting, largest));
  }
}
