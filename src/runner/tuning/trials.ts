/** Plays one agent under many sets of parameters, on threads that stay loaded. */

import type { Params } from "../../agents/declaration.js";
import type { Faulted, Side } from "../../analysis/played.js";
import { asOneSide } from "../../analysis/tuning/fitness.js";
import { range } from "../../common/numbers.js";
import type { Fault } from "../../job/fault.js";
import { AgentFault } from "../../job/fault.js";
import type { Lineup } from "../../job/job.js";
import { Semaphore } from "../semaphore.js";
import { Pools } from "../threads/pools.js";

/** Small enough that a slow bot keeps every thread busy, and soon hears of Ctrl-C. */
const GAMES_A_TASK = 1000;

const DEALS_A_TASK_AGAINST = 100;

/** An opponent's fault says nothing of a try, and ends the search. */
function ownFault({ agent, fault }: Faulted): Fault {
  if (agent === 0) return fault;
  throw new AgentFault(agent, fault);
}

export class Trials {
  played = 0;
  private pools: Pools;
  private readonly free: Semaphore<number>;

  constructor(
    private lineup: Lineup,
    private readonly threads: number,
  ) {
    this.pools = this.newPools();
    this.free = new Semaphore(range(threads));
  }

  /** The tuned agent, and any opponent. */
  private get agents(): number[] {
    return [...this.lineup.agents.keys()];
  }

  /** Loads the bot as it was given, and gives its fault if it cannot be. */
  async load(): Promise<Fault | undefined> {
    const result = await this.pools.run({ agents: this.agents, secondsLeft: null, values: true });
    return "fault" in result ? ownFault(result) : undefined;
  }

  /** Loads it anew, with other parameters of its own. */
  async reload(params: Params): Promise<Fault | undefined> {
    const [spec, ...others] = this.lineup.agents;
    this.lineup = { ...this.lineup, agents: [{ ...spec, params }, ...others] };
    return this.restart();
  }

  private async restart(): Promise<Fault | undefined> {
    const old = this.pools;
    // Replaced before the wait, so that a stop during it closes the new pools too.
    this.pools = this.newPools();
    await old.close();
    return this.load();
  }

  /** For each set of parameters: its results over these games, task by task; or its fault. */
  async play(tries: readonly Params[], first: number, count: number): Promise<(Side[] | Fault)[]> {
    const results = await Promise.all(tries.map((params) => this.playOne(params, first, count)));
    for (const [at, result] of results.entries()) {
      if (Array.isArray(result) || result.position || result.valueCard) continue;
      // A crash of the whole process fails every try that was under way, so each has another go alone.
      results[at] = (await this.restart()) ?? (await this.playOne(tries[at], first, count));
    }
    this.played += tries.length * count * this.agents.length;
    return results;
  }

  close(): Promise<void> {
    return this.pools.close();
  }

  private newPools(): Pools {
    const kind = this.lineup.agents.length > 1 ? "match" : "bench";
    return new Pools({ ...this.lineup, kind, review: true, games: this.threads * 2 * GAMES_A_TASK }, this.threads);
  }

  private async playOne(params: Params, first: number, count: number): Promise<Side[] | Fault> {
    const sides: Side[] = [];
    const { agents } = this;
    const size = agents.length > 1 ? DEALS_A_TASK_AGAINST : GAMES_A_TASK;
    let failed: { part: number; fault: Fault } | undefined;
    const playPart = async (part: number): Promise<void> => {
      if (failed) return;
      const games = { first: first + part * size, count: Math.min(size, count - part * size) };
      const result = await this.pools.run({ agents, secondsLeft: null, params, ...games });
      if ("sides" in result) sides[part] = agents.length > 1 ? asOneSide(result.sides) : result.sides[0];
      else failed = [failed ?? [], { part, fault: ownFault(result) }].flat().sort((a, b) => a.part - b.part)[0];
    };
    await Promise.all(range(Math.ceil(count / size)).map((part) => this.free.with(() => playPart(part))));
    return failed?.fault ?? sides;
  }
}
