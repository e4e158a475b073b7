import { Piscina } from "piscina";
import { describeThrown } from "../agents/bot-module.js";
import { BUILT_IN } from "../agents/built-in.js";
import { AgentFault, type Fault, placeOf } from "../agents/fault.js";
import { isProcess } from "../agents/spec.js";
import type { Agent } from "../engine/agent.js";
import { messageOf, quote, RunError } from "../engine/errors.js";
import { actionOf } from "../engine/moves.js";
import { tablesFor } from "../engine/tables.js";
import { OPTIMAL, type SharedWork, solveProgress, workshopFor } from "../solver/workshop.js";
import type { Executor, Faulted, Job, Task, TaskResult } from "./job.js";
import { Permits } from "./permits.js";
import { ProcessBots } from "./process-bots.js";
import { Pulse } from "./pulse.js";
import type { Answer, Envelope, Question, ThreadData } from "./thread/messages.js";
import { Watchdog } from "./watchdog.js";

const HEAP_MB = 512;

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

function crashOf(error: unknown): Pick<Fault, "kind" | "message"> {
  if ((error as NodeJS.ErrnoException)?.code === "ERR_WORKER_OUT_OF_MEMORY") {
    return {
      kind: "out-of-memory",
      message: `It used more than ${HEAP_MB} MB. Look for a list or cache that only grows.`,
    };
  }
  const code = /^worker exited with code: (\d+)/.exec(messageOf(error))?.[1];
  if (code) return { kind: "exits", message: `It ended its thread with exit code ${code}.` };
  return { kind: "throws", message: describeThrown(error, `It threw ${quote(error)}.`) };
}

/** This machine's threads. Whatever a bot does to one, the pool goes on. */
export class Pool implements Executor {
  readonly taskSeconds = 0.1;
  private readonly data: ThreadData;
  private readonly piscinas = new Set<Piscina>();
  private readonly threads: Piscina;
  private readonly bots: ProcessBots[];
  private readonly permits: Permits<ProcessBots>;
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
      resourceLimits: { maxOldGenerationSizeMb: HEAP_MB },
      recordTiming: false,
    });
    // A thread that dies between tasks is replaced, and has no work to lose.
    piscina.on("error", () => {});
    this.piscinas.add(piscina);
    return piscina;
  }

  private send(work: Task | Question): Promise<unknown> {
    return this.permits.with((bots) => this.attempt(work, bots, this.threads));
  }

  private async attempt(work: Task | Question, bots: ProcessBots, threads: Piscina): Promise<unknown> {
    if (this.closed) throw new RunError("The run was stopped.");
    const { job } = this;
    const pulse = new Pulse();
    pulse.stage = "off-the-clock";
    const stop = new AbortController();
    const watchdog = new Watchdog(job, work, pulse, (alarm) => stop.abort(alarm));
    const line = work.agents.some((agent) => isProcess(job.agents[agent])) ? bots.connect() : undefined;
    const envelope: Envelope = { work, pulse: pulse.buffer, port: line?.port };
    try {
      return await threads.run(envelope, { signal: stop.signal, transferList: (line ? [line.port] : []) as never });
    } catch (error) {
      watchdog.stop();
      if (stop.signal.aborted) return this.faulted(pulse.agent, pulse, stop.signal.reason);
      return await this.crashed(work, bots, threads, pulse, error);
    } finally {
      watchdog.stop();
      line?.hangUp();
    }
  }

  /** Bots share threads, so one's stray timer or leak can bring down another's task. That task gets a thread to itself. */
  private async crashed(
    work: Task | Question,
    bots: ProcessBots,
    threads: Piscina,
    pulse: Pulse,
    error: unknown,
  ): Promise<unknown> {
    if (this.closed) throw error;
    const modules = [...this.job.agents.keys()].filter((agent) => this.job.agents[agent].kind === "module");
    if (threads === this.threads && modules.some((agent) => !work.agents.includes(agent))) {
      const alone = this.startThreads(1);
      return this.attempt(work, bots, alone).finally(() => this.piscinas.delete(alone) && alone.destroy());
    }
    const culprit = [pulse.agent, ...work.agents].find(
      (agent) => modules.includes(agent) && work.agents.includes(agent),
    );
    if (culprit === undefined) throw new RunError(`A thread failed: ${messageOf(error)}`);
    return this.faulted(culprit, pulse, crashOf(error));
  }

  private faulted(agent: number, pulse: Pulse, cause: Pick<Fault, "kind" | "message">): Faulted {
    const place = placeOf(cause.kind === "time-limit" ? undefined : pulse.whereabouts(tablesFor(this.job.rules)));
    return { agent, fault: { ...cause, ...place, log: pulse.logOf(agent) } };
  }
}
