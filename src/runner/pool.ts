import { Piscina } from "piscina";
import { BUILT_IN } from "../agents/built-in.js";
import { botEnvironment } from "../agents/environment.js";
import { AgentFault } from "../agents/fault.js";
import { isProcess } from "../agents/spec.js";
import type { Agent } from "../engine/agent.js";
import { RunError } from "../engine/errors.js";
import { actionOf } from "../engine/moves.js";
import { tablesFor } from "../engine/tables.js";
import { OPTIMAL, type SharedWork, solveProgress, workshopFor } from "../solver/workshop.js";
import { blame, crashOf, HEAP_MB, hasOtherSuspects, type Stoppage } from "./blame.js";
import type { Executor, Job, Task, TaskResult } from "./job.js";
import { Permits } from "./permits.js";
import { ProcessBots } from "./process-bots.js";
import { Pulse } from "./pulse.js";
import type { Answer, Envelope, Question, ThreadData } from "./thread/messages.js";
import { type Alarm, type Wait, Watchdog } from "./watchdog.js";

/** Built-in agents make little garbage. Left alone, the space for it would grow for the first minute of a run. */
const SMALL_NURSERY = { maxYoungGenerationSizeMb: 6 };

type Outcome = TaskResult | Answer | Stoppage;

/** Makes room for all that the job's agents may work out. A module may wrap any built-in agent. */
function shareWork({ agents, rules, review }: Job, threads: number): SharedWork {
  const modules = agents.some(({ kind }) => kind === "module");
  const named = agents.filter(({ kind }) => kind === "built-in");
  const possible = modules ? [...named, ...Object.keys(BUILT_IN).map((target) => ({ target, params: {} }))] : named;
  const strategies = possible.flatMap(({ target, params }) => BUILT_IN[target].strategy?.(rules, params) ?? []);
  return workshopFor(rules).share(strategies, threads, {
    solution: review || strategies.includes(OPTIMAL),
    remaining: possible.some(({ target }) => BUILT_IN[target].watchesOpponents),
  });
}

/** This machine's threads. Whatever a bot does to one, the pool goes on. */
export class Pool implements Executor {
  readonly taskSeconds = 0.1;
  private readonly data: ThreadData;
  private readonly piscinas = new Set<Piscina>();
  private readonly threads: Piscina;
  private readonly bots: ProcessBots[];
  private readonly permits: Permits<ProcessBots>;
  private readonly courtroom = new Permits([true]);
  private closed = false;

  constructor(
    private readonly job: Job,
    readonly capacity: number,
  ) {
    // A thread that is stopped mid-game never hands back its workspace, so there are spares.
    this.data = { job, shared: shareWork(job, 2 * capacity) };
    this.threads = this.startThreads(capacity);
    this.bots = Array.from({ length: capacity }, () => new ProcessBots(job));
    this.permits = new Permits(this.bots);
    process.on("exit", this.killProcesses);
  }

  run(task: Task): Promise<TaskResult> {
    return this.send(task) as Promise<TaskResult>;
  }

  /** An agent for one game that the main thread runs. The pool must have one thread, which remembers it. */
  agent(agent: number): Agent {
    let asked = 0;
    return {
      decide: async (view) => {
        const answer = (await this.send({ agents: [agent], secondsLeft: null, view, fresh: asked++ === 0 })) as Answer;
        if ("fault" in answer) throw new AgentFault(agent, answer.fault);
        return actionOf(tablesFor(this.job.rules), answer.move);
      },
    };
  }

  solving(): number | undefined {
    return solveProgress(this.data.shared);
  }

  async close(): Promise<void> {
    this.closed = true;
    await Promise.all([...[...this.piscinas].map((each) => each.destroy()), ...this.bots.map((bots) => bots.close())]);
    process.off("exit", this.killProcesses);
  }

  private readonly killProcesses = (): void => {
    for (const bots of this.bots) bots.kill();
  };

  private startThreads(count: number): Piscina {
    const piscina = new Piscina({
      filename: new URL("thread/main.js", import.meta.url).href,
      minThreads: count,
      maxThreads: count,
      workerData: this.data,
      // The flags of the program that uses us, such as --input-type, need not suit a thread.
      execArgv: [],
      env: botEnvironment(),
      resourceLimits: {
        maxOldGenerationSizeMb: HEAP_MB,
        ...(this.job.agents.every(({ kind }) => kind === "built-in") && SMALL_NURSERY),
      },
      recordTiming: false,
    });
    // A thread that dies between tasks is replaced, and has no work to lose.
    piscina.on("error", () => {});
    this.piscinas.add(piscina);
    return piscina;
  }

  private send(work: Task | Question): Promise<TaskResult | Answer> {
    return this.permits.with(async (bots) => {
      let outcome = await this.attempt(work, bots, this.threads);
      if ("pulse" in outcome && hasOtherSuspects(this.job, work.agents, outcome))
        outcome = await this.retrial(work, bots);
      return "pulse" in outcome ? blame(this.job, work.agents, outcome) : outcome;
    });
  }

  /** Plays a task again on a thread of its own. Retrials take turns, since memory is judged for the whole process. */
  private retrial(work: Task | Question, bots: ProcessBots): Promise<Outcome> {
    return this.courtroom.with(async () => {
      this.checkOpen();
      const alone = this.startThreads(1);
      return this.attempt(work, bots, alone).finally(() => this.piscinas.delete(alone) && alone.destroy());
    });
  }

  private async attempt(work: Task | Question, bots: ProcessBots, threads: Piscina): Promise<Outcome> {
    this.checkOpen();
    const pulse = new Pulse();
    pulse.stage = "off-the-clock";
    const stop = new AbortController();
    const waitingFor = (): Wait => bots.wait ?? (this.solving() === undefined ? undefined : "solve");
    const watchdog = new Watchdog(this.job, work, pulse, waitingFor, (alarm) => stop.abort(alarm));
    const line = work.agents.some((agent) => isProcess(this.job.agents[agent])) ? bots.connect() : undefined;
    const envelope: Envelope = { work, pulse: pulse.buffer, port: line?.port };
    try {
      return await threads.run(envelope, { signal: stop.signal, transferList: (line ? [line.port] : []) as never });
    } catch (error) {
      this.checkOpen();
      return { ...(stop.signal.aborted ? (stop.signal.reason as Alarm) : crashOf(error)), pulse };
    } finally {
      watchdog.stop();
      line?.hangUp();
    }
  }

  private checkOpen(): void {
    if (this.closed) throw new RunError("The run was stopped.");
  }
}
