/** Plays one agent under many sets of parameters, on threads that stay loaded. */

import type { Params } from "../agents/declaration.js";
import type { Faulted, Side } from "../analysis/played.js";
import type { Seat } from "../bots/task.js";
import { AgentFault, type Fault } from "../job/fault.js";
import type { Lineup } from "../job/job.js";
import { playInPieces } from "../runner/hand-out.js";
import { LocalExecutor } from "../runner/threads/local-executor.js";
import { asOneSide } from "./shares.js";

/** Small enough that a slow bot keeps every thread busy, and soon hears of Ctrl-C. */
const DEALS_A_TASK = { alone: 1000, against: 100 };

/** An opponent's fault says nothing of a try, and ends the search. */
function ownFault({ agent, fault }: Faulted): Fault {
  if (agent === 0) return fault;
  throw new AgentFault(agent, fault);
}

/** The first agent of the lineup is the one that is tuned, and any others are its opponents. */
export class Trials {
  played = 0;
  private executor: LocalExecutor;

  constructor(
    private lineup: Lineup,
    /** The agent in each place. */
    readonly entry: number[],
    private readonly threads: number,
  ) {
    this.executor = this.newExecutor();
  }

  /** Loads the bot as it was given, and gives its fault if it cannot be. */
  async load(): Promise<Fault | undefined> {
    const result = await this.executor.load(this.seatsWith());
    return "fault" in result ? ownFault(result) : undefined;
  }

  /** Loads it anew, with other parameters of its own. */
  async reload(params: Params): Promise<Fault | undefined> {
    const [spec, ...others] = this.lineup.agents;
    this.lineup = { ...this.lineup, agents: [{ ...spec, params }, ...others] };
    return this.restart();
  }

  /** For each set of parameters: its results over these games, task by task; or its fault. */
  async play(tries: readonly Params[], first: number, count: number): Promise<(Side[] | Fault)[]> {
    const results = await this.playOnce(tries, first, count);
    for (const [at, result] of results.entries()) {
      if (Array.isArray(result) || result.position || result.valueCard) continue;
      // A crash of the whole process fails every try that was under way, so each has another go alone.
      results[at] = (await this.restart()) ?? (await this.playOnce([tries[at]], first, count))[0];
    }
    this.played += tries.length * count * this.entry.length;
    return results;
  }

  close(): Promise<void> {
    return this.executor.close();
  }

  private get isAlone(): boolean {
    return this.lineup.agents.length === 1;
  }

  private seatsWith(params?: Params): Seat[] {
    return this.entry.map((agent) => (agent === 0 ? { agent, params } : { agent }));
  }

  private async restart(): Promise<Fault | undefined> {
    const old = this.executor;
    // The new one is in place before the wait, so that a stop during the wait closes it too.
    this.executor = this.newExecutor();
    await old.close();
    return this.load();
  }

  private newExecutor(): LocalExecutor {
    // It is told of enough games to start all its threads at once.
    const games = this.threads * 2 * DEALS_A_TASK.alone;
    return new LocalExecutor(
      { ...this.lineup, kind: this.isAlone ? "bench" : "match", review: true, games },
      this.threads,
    );
  }

  private async playOnce(tries: readonly Params[], first: number, count: number): Promise<(Side[] | Fault)[]> {
    const tasks = tries.map((params) => ({ seats: this.seatsWith(params), first, count }));
    const size = DEALS_A_TASK[this.isAlone ? "alone" : "against"];
    const results = await playInPieces(this.executor, tasks, size);
    const ownSide = (sides: Side[], piece: number): Side =>
      this.isAlone ? sides[0] : asOneSide(sides, this.entry, first + piece * size);
    return results.map((pieces) => (Array.isArray(pieces) ? pieces.map(ownSide) : ownFault(pieces)));
  }
}
