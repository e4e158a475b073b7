/** Plays lists of tips on threads that stay loaded. */
import type { Side } from "../../analysis/played.js";
import type { Tips } from "../../analysis/tips/proposals.js";
import { Study, type StudyPart } from "../../analysis/tips/study.js";
import { vocabularyFor } from "../../analysis/tips/tip.js";
import type { TipTask } from "../../bots/task.js";
import { range } from "../../common/numbers.js";
import { AgentFault, type Fault } from "../../job/fault.js";
import type { Deals, Lineup } from "../../job/job.js";
import { Semaphore } from "../semaphore.js";
import { Pools } from "../threads/pools.js";

/** Over all of a task's lists. Larger tasks share more plans, and smaller ones keep the threads busier. */
const GAMES_A_TASK = 4000;
const FEWEST_TASKS = 4;

export class TipTrials {
  private readonly pools: Pools;
  private readonly free: Semaphore<number>;

  constructor(
    readonly lineup: Lineup,
    private readonly whole: boolean,
    private readonly threads: number,
  ) {
    this.pools = this.newPools(threads);
    this.free = new Semaphore(range(threads));
  }

  /** Loads the agent, and tells whether it plays by a table of values. */
  async load(): Promise<boolean> {
    const result = await this.pools.run({ agents: [0], secondsLeft: null, values: true });
    if ("fault" in result) throw new AgentFault(0, result.fault);
    return result.values !== undefined;
  }

  /** Each list's results, task by task. */
  async play(lists: readonly Tips[], deals: Deals): Promise<Side[][]> {
    const parts = await this.run({ lists, whole: this.whole }, deals);
    return lists.map((_, list) => parts.map((sides) => sides[list]));
  }

  async study(tips: Tips, deals: Deals): Promise<Study> {
    const parts = await this.run({ lists: [tips], whole: this.whole, study: true }, deals);
    const studied = parts.map(([{ study }]) => study as StudyPart);
    return new Study(vocabularyFor(this.lineup.rules), deals.count, studied);
  }

  /** Whether a fresh copy of the agent gets through the game in which it failed, when it is left to itself. */
  async failsOnlyOverruled({ game, position }: Fault): Promise<boolean> {
    if (game === null || !position) return false;
    const pools = this.newPools(1, true);
    const result = await pools
      .run({ agents: [0], first: game, count: 1, secondsLeft: null })
      .finally(() => pools.close());
    return "sides" in result;
  }

  close(): Promise<void> {
    return this.pools.close();
  }

  private newPools(threads: number, quiet = false): Pools {
    return new Pools({ ...this.lineup, kind: "bench", review: true, games: this.threads * 100_000, quiet }, threads);
  }

  /** The fault that it throws is that of the earliest task, whichever thread got there first. */
  private async run(tips: TipTask, { first, count }: Deals): Promise<Side[][]> {
    const size = Math.ceil(
      count / Math.max(FEWEST_TASKS, 2 * Math.ceil((count * tips.lists.length) / GAMES_A_TASK / 2)),
    );
    const [parts, faults]: [Side[][], Fault[]] = [[], []];
    const playPart = async (part: number): Promise<void> => {
      if (faults.length > 0) return;
      const deals = { first: first + part * size, count: Math.min(size, count - part * size) };
      const result = await this.pools.run({ agents: [0], secondsLeft: null, tips, ...deals });
      if ("fault" in result) faults[part] = result.fault;
      else parts[part] = result.sides;
    };
    await Promise.all(range(Math.ceil(count / size)).map((part) => this.free.with(() => playPart(part))));
    if (faults.length > 0) throw new AgentFault(0, faults.find(Boolean) as Fault);
    return parts;
  }
}
