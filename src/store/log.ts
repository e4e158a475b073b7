/**
 * The log of work that has been paid for and is not yet in the checkpoint, a line each: the result of a task, where bots
 * play in turn, or a costly agent's answer. Whatever plays those games again takes them from here.
 */

import { appendFileSync, createReadStream, existsSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { createInterface } from "node:readline";
import type { SeatAnswers } from "../analysis/answers.js";
import { resultJson, type TaskResult } from "../analysis/played.js";
import type { Tally } from "../analysis/tally.js";
import { RunError } from "../common/errors.js";
import { range } from "../common/numbers.js";
import type { Deals, Job } from "../job/job.js";
import { draftOf, fileReason } from "./atomic.js";
import { answersInSlowGame, updateSides } from "./older-runs.js";

const VERSION = 4;

export interface FinishedTask {
  entry: number;
  task: Deals;
  result: TaskResult;
}

/** It starts on a new line, since the one before may have been cut short. */
const lineOf = (contents: object): string => `\n${resultJson({ version: VERSION, ...contents })}\n`;

/** A line that cannot be read only means that its work is done again. */
async function eachLine(path: string, read: (contents: ReturnType<typeof JSON.parse>) => void): Promise<void> {
  if (!existsSync(path)) return;
  for await (const line of createInterface({ input: createReadStream(path) })) {
    try {
      if (line !== "") read(JSON.parse(line));
    } catch {}
  }
}

export class Log {
  /** The tasks that an earlier try had finished of the chunk after the checkpoint. */
  chunk: (Deals & { tasks: FinishedTask[] }) | undefined;
  /** Without a file, it lasts as long as the run. */
  path: string | undefined;
  /** Whether the file has results of tasks, which can be large. */
  holdsTasks = false;
  private readonly byDeal = new Map<number, SeatAnswers[]>();
  /** Whether the file has answers that are no longer needed. */
  private isStale = false;

  /** `slowGames` is the file in which 0.4.0 kept whole games apart. */
  static async read(job: Job, path: string, slowGames: string): Promise<Log> {
    const log = new Log();
    await eachLine(slowGames, (game) => answersInSlowGame(job, game).forEach(log.remember));
    await eachLine(path, ({ version, first, count, part, ...answers }) => {
      if (version > VERSION || (version < VERSION && !updateSides(job, part.result.sides, version))) return;
      if (!part) return log.remember(answers);
      if (!log.chunk || log.chunk.first !== first || log.chunk.count !== count) log.chunk = { first, count, tasks: [] };
      log.chunk.tasks.push(part);
      log.holdsTasks = true;
    });
    return log;
  }

  get answers(): SeatAnswers[] {
    return [...this.byDeal.values()].flat();
  }

  get isEmpty(): boolean {
    return this.byDeal.size === 0 && !this.holdsTasks;
  }

  answersOf(agents: readonly number[], { first, count }: Deals): SeatAnswers[] {
    const lines = this.byDeal.size > 0 ? range(count).flatMap((at) => this.byDeal.get(first + at) ?? []) : [];
    return lines.filter((line) => String(line.agents) === String(agents));
  }

  readonly keep = (line: SeatAnswers): void => {
    this.remember(line);
    this.change((path) => appendFileSync(path, lineOf(line)));
  };

  addTask({ first, count }: Deals, part: FinishedTask): void {
    this.holdsTasks = true;
    this.change((path) => appendFileSync(path, lineOf({ first, count, part })));
  }

  /** Drops the answers that the tally has made needless. Those after a failure stay, for when it is tried again. */
  forget({ deals, beforeFailure }: Tally): void {
    for (const deal of this.byDeal.keys()) {
      if (deal <= (beforeFailure?.deals ?? deals)) this.isStale = this.byDeal.delete(deal);
    }
  }

  /** Cuts the file down to the answers that are still needed. A checkpoint must hold all the rest. */
  cutDown(): void {
    if (!this.isStale && !this.holdsTasks) return;
    this.isStale = false;
    this.holdsTasks = false;
    this.change((path) => {
      if (this.isEmpty) return rmSync(path, { force: true });
      writeFileSync(draftOf(path), this.answers.map(lineOf).join(""), { flush: true });
      renameSync(draftOf(path), path);
    });
  }

  private readonly remember = (line: SeatAnswers): void => {
    const lines = this.byDeal.get(line.deal) ?? [];
    lines.push(line);
    this.byDeal.set(line.deal, lines);
  };

  /** Each write ends before anything else can happen, so that an answer is safe when `keep` returns. */
  private change(write: (path: string) => void): void {
    try {
      if (this.path) write(this.path);
    } catch (error) {
      throw new RunError(`Cannot write ${this.path}: ${fileReason(error)}.`);
    }
  }
}
