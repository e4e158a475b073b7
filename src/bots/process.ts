import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "../common/errors.js";
import { quote } from "../common/text.js";
import { tablesFor } from "../engine/rule-tables.js";
import { joined, layoutOf, messageParts } from "../gym/messages.js";
import type { FailureKind, Fault } from "../job/fault.js";
import { type AgentSpec, moveTimeoutOf } from "../job/job.js";
import { startAllowance, startTicker, timeoutMessage } from "./clock.js";
import { checkUnedited } from "./dependencies.js";
import { botEnvironment } from "./environment.js";
import { BotLog, LOG_TAIL } from "./log.js";
import { ProcessOutput } from "./process-output.js";
import { allowForOurOwnStop, killTree, lastOutput, OWN_GROUP, PYTHON, shortageOf } from "./processes.js";
import { lineWithoutViews, servingIn } from "./protocol.js";
import type { PoolSetup } from "./task.js";

/** A line for a process agent, or a message for a served one, which then owes `replyBytes`. */
export interface Question {
  bytes: Uint8Array<ArrayBuffer>;
  views: number;
  replyBytes?: number;
}

/** `started` marks an answer that had to wait for the process to start. */
export type Answer = { line: string; bytes?: Uint8Array<ArrayBuffer>; started: boolean; log: string };
export type Refusal = { fault: Omit<Fault, "game"> };
/** `error` is a failure of our own, which is no bot's. */
export type Reply = Answer | Refusal | { error: string };

const replyLimit = (views: number): number => 2 ** 20 + views * 1024;
/** A batch may be this many times slower than those before it, before its games are tried one by one. */
const SLACK = 10;
const GRACE_MS = 1000;
const TRACEBACK_MS = 20;

const OPENED_BY_PATH = /\/dev\/(stdin|stdout|stderr|fd\/\d)|ENXIO|No such device or address/;
const NO_PATHS =
  " Its streams are sockets, which cannot be opened by a path such as /dev/stdin. Use the standard input and output that it starts with.";

/** The exit codes of a shell that cannot run a program. The last is that of Windows, whose cmd.exe may only say so. */
const NO_PROGRAM: (number | null)[] = [126, 127, 9009];

function exitKind(code: number | null, signal: string | null, log: string, answered: boolean): FailureKind {
  if (signal === "SIGKILL" || code === 137 || /MemoryError|out of memory|bad_alloc/i.test(log)) return "out-of-memory";
  const unloadable = /SyntaxError|IndentationError|ImportError|ModuleNotFoundError|can't open file|Cannot find module/;
  const isMissing = NO_PROGRAM.includes(code) || /is not recognized as an internal/.test(log);
  return !answered && (isMissing || unloadable.test(log)) ? "cannot-load" : "exits";
}

/** Carries lines to and from one running copy of a process agent. After a fault, the next line starts it anew. */
export class BotProcess {
  /** Whether the running copy has given a reply yet. */
  answered = false;
  private child: ChildProcessWithoutNullStreams | undefined;
  private readonly log: BotLog;
  /** What it prints as it starts is held back, so that a load error is shown once, in the failure. */
  private held: string | undefined;
  private readonly output = new ProcessOutput();
  private asked: Omit<Question, "bytes"> = { views: 0 };
  /** The running copy's first reply, if that asked for messages in place of lines. */
  private serving: Answer | undefined;
  /** Seconds per view in recent batches. The first includes the start, which errs on the generous side. */
  private pace = 0;
  /** Settles the open request. With none open, a fault waits for the next. */
  private settle: ((reply: Reply) => void) | undefined;
  private waitingFault: Reply | undefined;

  constructor(
    private readonly spec: AgentSpec,
    private readonly setup: PoolSetup,
  ) {
    this.log = new BotLog(spec.name, setup.quiet);
  }

  async ask(question: Question): Promise<Reply> {
    const isLine = question.replyBytes === undefined;
    // A thread gets whichever copy of the process is free, so it may not know yet that this one is served.
    if (isLine && this.serving) return { ...this.serving, started: false };
    if (isLine || this.serving || this.waitingFault) return this.exchange(question);
    const first = await this.exchange({ bytes: lineWithoutViews(this.setup.rules, this.spec.params), views: 1 });
    if (!("line" in first)) return first;
    if (!this.serving)
      return { fault: { kind: "malformed-reply", message: "It was served at first, and now is not." } };
    const reply = await this.exchange(question);
    return "line" in reply ? { ...reply, started: true } : reply;
  }

  private async exchange({ bytes, ...asked }: Question): Promise<Reply> {
    const moveTimeout = moveTimeoutOf(this.setup);
    const { views } = asked;
    if (this.output.text.trim() !== "") {
      const message = "It printed more than one line in reply. Print anything else to stderr.";
      this.fail("malformed-reply", message, this.output.text);
    }
    const early = this.waitingFault;
    this.waitingFault = undefined;
    if (early) return early;
    const starting = !this.child;
    try {
      if (starting) checkUnedited(this.spec);
    } catch (error) {
      return { error: messageOf(error) };
    }
    const allowed = this.allowance(views) + (starting ? startAllowance(moveTimeout) - moveTimeout : 0);
    let waited = 0;
    const stopTicker = startTicker((seconds) => {
      waited += seconds;
      if (waited > GRACE_MS / 1000) this.showHeld();
      if (waited > allowed) this.fail("timeout", timeoutMessage(this.setup, allowed, false));
    });
    const began = performance.now();
    const reply = await new Promise<Reply>((settle) => {
      this.settle = settle;
      this.asked = asked;
      this.child ??= this.start();
      this.child.stdin?.write(bytes);
    });
    stopTicker();
    if ("line" in reply) this.pace = Math.max((performance.now() - began) / 1000 / views, this.pace * 0.9);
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
    this.serving = undefined;
    this.output.clear();
    if (!child?.pid) return;
    for (const stream of child.stdio) stream?.destroy();
    killTree(child);
  }

  /** A hung bot must not get a whole time-out for every view, so a batch is judged by the bot's own pace. */
  private allowance(views: number): number {
    const moveTimeout = moveTimeoutOf(this.setup);
    const allowed = moveTimeout + (views - 1) * Math.min(moveTimeout, SLACK * this.pace);
    // A served batch is one call, however many its rows.
    return this.serving ? Math.min(allowed, startAllowance(moveTimeout)) : allowed;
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
    child.stdout.on("data", (chunk: Buffer) => this.read(chunk));
    child.stderr.setEncoding("utf8").on("data", (text: string) => this.print(text));
    // A broken pipe means that it has exited, which is reported below.
    child.stdin.on("error", () => {});
    child.on("exit", (code, signal) => this.exited(child, code, signal));
    return child;
  }

  private notStarted(error: Error): void {
    const shortage = shortageOf(error, this.setup);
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

  private read(chunk: Buffer): void {
    const { output } = this;
    const limit = replyLimit(this.asked.views);
    output.add(chunk);
    if (output.length > limit)
      this.fail("oversized-reply", `It printed more than ${limit >> 10} KB without finishing a reply.`, output.text);
    if (!this.settle) return;
    const error = this.serving && output.takeError();
    // Its traceback comes through another pipe, and may be a moment behind.
    if (error) setTimeout(() => this.fail("throws", error), TRACEBACK_MS);
    const bytes = this.serving && output.takeBytes(this.asked.replyBytes ?? 0);
    const line = this.serving ? bytes && "" : output.takeLine();
    if (line === undefined) return;
    this.showHeld();
    const answer = { line, bytes, started: !this.answered, log: this.log.tail };
    if (!this.answered && servingIn(line)) this.startServing(answer);
    this.answered = true;
    this.deliver(answer);
  }

  private startServing(answer: Answer): void {
    this.serving = answer;
    this.child?.stdin.write(
      joined(messageParts(layoutOf(tablesFor(this.setup.rules), servingIn(answer.line)?.opponents), [])),
    );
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
