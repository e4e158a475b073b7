import type { Faulted, Side, TaskResult } from "../analysis/played.js";
import type { Tally } from "../analysis/tally.js";
import { roundDown } from "../common/numbers.js";
import { option, phrase } from "../common/phrase.js";
import { gamesOfEach, gamesPerDeal, isSlow, type Job, spelled } from "../job/job.js";
import { duration, plural } from "../report/format.js";

/** Whoever set a limit may allow this many times more. Beyond that, fewer games are the only useful advice. */
const REASONABLE = 10;

/** Keeps count of each agent's time, and says what an agent that ran out of it would need. */
export class TimeLimit {
  private readonly used: { seconds: number; games: number; decisions: number; forTables: number }[];

  constructor(
    private readonly job: Job,
    tally: Tally,
  ) {
    this.used = job.agents.map(() => ({ seconds: 0, games: 0, decisions: 0, forTables: 0 }));
    for (const side of tally.sides.flat()) this.add(side.agent, side);
  }

  left(agents: readonly number[]): number[] | undefined {
    const { timeLimit } = this.job;
    return timeLimit === undefined
      ? undefined
      : agents.map((agent) => timeLimit - this.used[agent].seconds - this.used[agent].forTables);
  }

  /** Whether they have played, and none of them is slow. */
  areQuick(agents: readonly number[]): boolean {
    return agents.every((agent) => this.used[agent].decisions > 0 && !isSlow(this.used[agent]));
  }

  /** Counts a task, and gives the fault in its place if an agent has now passed the limit. */
  charge(agents: readonly number[], result: TaskResult): TaskResult {
    if ("fault" in result)
      return result.fault.kind === "time-limit" ? this.fault(result.agent, result.fault.log) : result;
    for (const [place, side] of result.sides.entries()) this.add(agents[place], side);
    for (const [place, { tableSeconds = 0 }] of result.sides.entries())
      this.used[agents[place]].forTables += tableSeconds;
    const over = this.left(agents)?.findIndex((seconds) => seconds < 0) ?? -1;
    return over < 0 ? result : this.fault(agents[over]);
  }

  private add(agent: number, { seconds, cards, decisions }: Pick<Side, "seconds" | "cards" | "decisions">): void {
    this.used[agent].decisions += decisions;
    this.used[agent].seconds += seconds;
    this.used[agent].games += cards.games;
  }

  private fault(agent: number, log?: string): Faulted {
    const { seconds, games, forTables } = this.used[agent];
    const all = gamesOfEach(this.job);
    const limit = this.job.timeLimit ?? 0;
    const needed = Math.ceil(1.1 * Math.max(forTables + (seconds / games) * all, limit));
    // Each agent of a round robin plays `games` against every other.
    const share = Math.max(0, limit - forTables) / ((seconds / games) * all);
    const step = gamesPerDeal(this.job);
    const fitting = Math.max(step, roundDown(0.9 * share * this.job.games, step));
    const pace = `at ${duration(seconds / games)} a game`;
    const fewer = option("games", fitting);
    let advice = phrase`${pace}. Ask for ${fewer}, which fit in that time`;
    if (games === 0)
      advice = phrase`before it had finished a game. Raise ${option("timeLimit")}, or ask for fewer ${option("games")}`;
    else if (needed <= REASONABLE * Math.ceil(limit))
      advice = phrase`${pace}. Its ${plural(all, "game")} would need ${option("timeLimit", needed)}. Give it that, or ask for ${fewer}`;
    const message = spelled(this.job, phrase`It used up its ${limit} s ${advice}.`);
    return { agent, fault: { kind: "time-limit", message, game: null, log } };
  }
}
