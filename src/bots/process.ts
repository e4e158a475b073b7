import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { quote } from "../common/text.js";
import type { FailureKind, Fault } from "../job/fault.js";
import type { AgentSpec } from "../job/job.js";
import { startAllowance, startTicker, timeoutMessage } from "./clock.js";
import { botEnvironment } from "./environment.js";
import { BotLog, LOG_TAIL } from "./log.js";
import { allowForOurOwnStop, killTree, lastOutput, OWN_GROUP, PYTHON, shortageOf } from "./processes.js";

/** `started` marks a reply that had to wait for the process to start. */
export type Reply =
  { line: string; started: boolean; log: string } | { fault: Omit<Fault, "game"> } | { error: string };

const replyLimit = (views: number): number => 2 ** 20 + views * 1024;
/** A batch may be this many times slower than those before it, before its games are tried one by one. */
const SLACK = 10;
const GRACE_MS = 1000;

const OPENED_BY_PATH = /\/dev\/(stdin|stdout|stderr|fd\/\d)|ENXIO|No such device or address/;
const NO_PATHS =
  " Its streams are sockets, which cannot be opened by a path such as /dev/stdin. Use the standard input and output that it starts with.";

function exitKind(code: number | null, signal: string | null, log: string, answered: boolean): FailureKind {
  if (signal === "SIGKILL" || code === 137 || /MemoryError|out of memory|bad_alloc/i.test(log)) return "out-of-memory";
  const unloadable = /SyntaxError|IndentationError|ImportError|ModuleNotFoundError|can't open file|Cannot find module/;
  return !answered && (code === 126 || code === 127 || unloadable.test(log)) ? "cannot-load" : "exits";
}

/** Carries lines to and from one running copy of a process agent. After a fault, the next line starts it anew. */
export class BotProcess {
  /** Whether the running copy has given a reply yet. */
  answered = false;
  private child: ChildProcessWithoutNullStreams | undefined;
  private readonly log: BotLog;
  /** What it prints as it starts is held back, so that a load error is shown once, in the failure. */
  private held: string | undefined;
  private output = "";
  private limit = replyLimit(0);
  /** Seconds per view in recent batches. */
  private pace: number | undefined;
  /** Settles the open request. With none open, a fault waits for the next. */
  private settle: ((reply: Reply) => void) | undefined;
  private waitingFault: Reply | undefined;

  constructor(
    private readonly spec: AgentSpec,
    private readonly moveTimeout: number,
    quiet?: boolean,
  ) {
    this.log = new BotLog(spec.name, quiet);
  }

  async ask(line: Uint8Array, views: number): Promise<Reply> {
    if (this.output.trim() !== "") {
      this.fail(
        "malformed-reply",
        "It printed more than one line in reply. Print anything else to stderr.",
        this.output,
      );
    }
    const early = this.waitingFault;
    this.waitingFault = undefined;
    if (early) return early;
    const starting = !this.child;
    const allowed = this.allowance(views) + (starting ? startAllowance(this.moveTimeout) - this.moveTimeout : 0);
    let waited = 0;
    const stopTicker = startTicker((seconds) => {
      waited += seconds;
      if (waited > GRACE_MS / 1000) this.showHeld();
      if (waited > allowed) this.fail("timeout", timeoutMessage(allowed, false));
    });
    const began = performance.now();
    const reply = await new Promise<Reply>((settle) => {
      this.settle = settle;
      this.limit = replyLimit(views);
      this.child ??= this.start();
      this.child.stdin?.write(line);
    });
    stopTicker();
    if ("line" in reply && !starting) {
      this.pace = Math.max((performance.now() - began) / 1000 / views, (this.pace ?? 0) * 0.9);
    }
    return reply;
  }

  /** Ends its input, which tells it to stop, and kills whatever is left after a moment. */
  async close(): Promise<void> {
    const { child } = this;
    if (child && !this.settle) {
      child.stdin.end();
      await Promise.race([once(child, "close").catch(() => {}), sleep(GRACE_MS, 0, { ref: false })]);
    }
    this.fail("exits", "It was stopped.");
  }

  /** Kills the process and all that it started. */
  kill(): void {
    const { child } = this;
    this.child = undefined;
    this.output = "";
    if (!child?.pid) return;
    for (const stream of child.stdio) stream?.destroy();
    killTree(child.pid);
  }

  /** A hung bot must not get a whole time-out for every view, so a batch is judged by the bot's own pace. */
  private allowance(views: number): number {
    const perView = Math.min(this.moveTimeout, SLACK * (this.pace ?? this.moveTimeout));
    return this.moveTimeout + (views - 1) * perView;
  }

  private start(): ChildProcessWithoutNullStreams {
    const { kind, program } = this.spec;
    const options = { ...OWN_GROUP, env: { ...botEnvironment(), PYTHONUNBUFFERED: "1", PYTHONIOENCODING: "utf-8" } };
    const child = kind === "python" ? spawn(PYTHON, [program], options) : spawn(program, { ...options, shell: true });
    this.answered = false;
    this.log.tail = "";
    this.held = "";
    child.on("error", (error) => this.notStarted(error));
    if (!child.pid) return child;
    child.stdout.setEncoding("utf8").on("data", (text: string) => this.read(text));
    child.stderr.setEncoding("utf8").on("data", (text: string) => this.print(text));
    // A broken pipe means that it has exited, which is reported below.
    child.stdin.on("error", () => {});
    child.on("exit", (code, signal) => this.exited(child, code, signal));
    return child;
  }

  private notStarted(error: Error): void {
    const shortage = shortageOf(error);
    this.child = undefined;
    if (shortage) this.deliver({ error: shortage });
    else this.fail("cannot-load", `It could not be started: ${error.message}.`);
  }

  private print(text: string): void {
    if (this.held === undefined) this.log.write(text);
    else this.held += text;
    if ((this.held?.length ?? 0) > 4 * LOG_TAIL) this.showHeld();
  }

  private showHeld(): void {
    if (this.held) this.log.write(this.held);
    this.held = undefined;
  }

  private get tail(): string {
    return this.held?.slice(-LOG_TAIL) ?? this.log.tail;
  }

  private async exited(
    child: ChildProcessWithoutNullStreams,
    code: number | null,
    signal: string | null,
  ): Promise<void> {
    await Promise.all([lastOutput(child), child === this.child && allowForOurOwnStop(code, signal)]);
    if (child !== this.child) return;
    const how = signal ? `was killed by ${signal}` : `exited with code ${code}`;
    this.fail(
      exitKind(code, signal, this.tail, this.answered),
      `It ${how} before it answered.${OPENED_BY_PATH.test(this.tail) ? NO_PATHS : ""}`,
    );
  }

  private read(text: string): void {
    this.output += text;
    if (this.output.length > this.limit) {
      this.fail(
        "oversized-reply",
        `It printed more than ${this.limit >> 10} KB without finishing a reply.`,
        this.output,
      );
      return;
    }
    if (!this.settle || !text.includes("\n")) return;
    const start = this.output.search(/\S/);
    const end = start < 0 ? -1 : this.output.indexOf("\n", start);
    if (end < 0) return;
    this.showHeld();
    const reply = { line: this.output.slice(start, end), started: !this.answered, log: this.log.tail };
    this.output = this.output.slice(end + 1);
    this.answered = true;
    this.deliver(reply);
  }

  private fail(kind: FailureKind, message: string, output?: string): void {
    this.kill();
    this.deliver({
      fault: { kind, message, log: this.tail, ...(output && { answer: quote(output.slice(0, 200)) }) },
    });
  }

  private deliver(reply: Reply): void {
    if (this.settle) this.settle(reply);
    else this.waitingFault = reply;
    this.settle = undefined;
  }
}

/** A line for a process agent, from a thread. `restart` first ends the copy that is running. */
export interface ProcessRequest {
  agent: number;
  line: Uint8Array;
  views: number;
  restart: boolean;
}
