/** Plays lists of tips on threads that stay loaded. */

import type { Side } from "../analysis/played.js";
import { AgentFault, type Fault } from "../job/fault.js";
import type { Deals, Lineup } from "../job/job.js";
import { playInPieces } from "../runner/hand-out.js";
import { LocalExecutor } from "../runner/threads/local-executor.js";
import type { StudiedSide, TipsToPlay } from "./games.js";
import type { Pars } from "./pars.js";
import type { Tips } from "./proposals.js";
import { Study } from "./study.js";
import { vocabularyFor } from "./tip.js";

/** Over all of a task's lists. Larger tasks share more plans, and smaller ones keep the threads busier. */
const GAMES_A_TASK = 4000;
const FEWEST_TASKS = 4;
const SEATS = [{ agent: 0 }];

export class TipTrials {
  private readonly executor: LocalExecutor;

  constructor(
    readonly lineup: Lineup,
    /** Those that the lists of a sheet are played with. A search moves them as it goes. */
    public pars: Pars | undefined,
    threads: number,
  ) {
    this.executor = this.newExecutor(threads);
  }

  /** Loads the agent, and tells whether it is a value bot. */
  async load(): Promise<boolean> {
    const result = await this.executor.load(SEATS);
    if ("fault" in result) throw new AgentFault(0, result.fault);
    return result.values !== undefined;
  }

  /** Each list's results, task by task. */
  async play(lists: readonly Tips[], deals: Deals, pars = this.parsFor(lists)): Promise<Side[][]> {
    const pieces = await this.run({ lists, pars }, deals);
    return lists.map((_, list) => pieces.map((sides) => sides[list]));
  }

  async study(tips: Tips, deals: Deals): Promise<Study> {
    const pieces = await this.run({ lists: [tips], pars: this.parsFor([tips]), study: true }, deals);
    const parts = pieces.map(([side]) => (side as StudiedSide).study);
    return new Study(vocabularyFor(this.lineup.rules, this.pars !== undefined), deals.count, parts);
  }

  /** Whether a fresh copy of the agent gets through the game in which it failed, when it is left to itself. */
  async failsOnlyOverruled({ game, position }: Fault): Promise<boolean> {
    if (game === null || !position) return false;
    const executor = this.newExecutor(1, true);
    return "sides" in (await executor.run({ seats: SEATS, first: game, count: 1 }).finally(() => executor.close()));
  }

  close(): Promise<void> {
    return this.executor.close();
  }

  private parsFor(lists: readonly Tips[]): Pars[] | undefined {
    const { pars } = this;
    return pars && lists.map(() => pars);
  }

  private newExecutor(threads: number, quiet = false): LocalExecutor {
    // It is told of enough games to start all its threads at once, with room for their plans.
    return new LocalExecutor({ ...this.lineup, kind: "bench", review: true, games: threads * 100_000, quiet }, threads);
  }

  private async run(input: TipsToPlay, deals: Deals): Promise<Side[][]> {
    // An even number of tasks keeps two threads equally busy.
    const tasks = Math.max(FEWEST_TASKS, 2 * Math.ceil((deals.count * input.lists.length) / GAMES_A_TASK / 2));
    const task = { seats: SEATS, ...deals, extension: { file: "tips/games.js", input } };
    const [result] = await playInPieces(this.executor, [task], Math.ceil(deals.count / tasks));
    if ("fault" in result) throw new AgentFault(0, result.fault);
    return result;
  }
}
