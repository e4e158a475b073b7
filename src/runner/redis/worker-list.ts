import { sum } from "../../common/numbers.js";
import { printable } from "../../common/text.js";
import { plural } from "../../report/format.js";
import type { WorkerReport } from "./registry.js";

/** A worker reports several times a second. One that has been silent for this long is gone. */
const SILENT_MS = 5000;
/** Workers that are already up need a moment to see a new run. */
const PATIENCE_MS = 1500;

/** Keeps track of a run's workers, and says when that changes. */
export class WorkerList {
  threads = 0;
  private readonly seen = new Map<string, { at: number; heard: number }>();
  private readonly began = performance.now();
  private said = "";

  constructor(
    private readonly workerCommand: string,
    private readonly say: (news: string) => void,
  ) {}

  update(reports: [string, WorkerReport][]): void {
    const now = performance.now();
    for (const [worker, { at, refusal }] of reports) {
      if (refusal && !this.seen.has(worker)) this.say(printable(`Worker ${worker} refuses this run: ${refusal}`));
      if (this.seen.get(worker)?.at !== at) this.seen.set(worker, { at, heard: now });
    }
    const working = reports.filter(
      ([worker, { refusal }]) => !refusal && now - (this.seen.get(worker)?.heard ?? 0) < SILENT_MS,
    );
    this.threads = sum(working.map(([, { threads }]) => threads));
    if (working.length === 0 && now - this.began < PATIENCE_MS) return;
    const news =
      working.length > 0
        ? `Playing on ${plural(working.length, "worker")} with ${plural(this.threads, "thread")}.`
        : `Waiting for a worker. Start one with: ${this.workerCommand}`;
    if (news !== this.said) this.say(news);
    this.said = news;
  }
}
