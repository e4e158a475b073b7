import type { SingleBar } from "cli-progress";
import type { Progress } from "../common/steps.js";
import { compact, duration, plural } from "../report/format.js";
import type { Pacing } from "../runner/paced.js";
import { leaveOnInterruption, note } from "./terminal.js";

const REFRESH_MS = 100;
/** Work that is over sooner shows no bar at all. */
const QUIET_MS = 150;

export interface Reading extends Progress {
  detail?: string;
}

/** A bar on stderr, if that is a terminal, which shows whatever `read` says. */
export class ProgressBar {
  private bar: SingleBar | undefined;
  private timer: NodeJS.Timeout | undefined;
  private drawing = false;
  private readonly began = performance.now();

  /** No bar shows while `read` has no reading. */
  async start(read: () => Reading | undefined): Promise<void> {
    if (!process.stderr.isTTY) return;
    const { SingleBar, Presets } = (await import("cli-progress")).default;
    const format = "{label} {bar} {percentage}% {detail}";
    // With `linewrap`, it leaves the terminal's own wrapping alone, which a killed run could not restore.
    this.bar = new SingleBar({ format, barsize: 20, clearOnComplete: true, linewrap: true }, Presets.shades_classic);
    this.timer = setInterval(() => {
      const reading = read();
      if (reading) this.draw(reading);
      else this.erase();
    }, REFRESH_MS);
    process.once("exit", this.stop);
  }

  private draw({ done, label, detail = "" }: Reading): void {
    if (!this.bar || performance.now() - this.began < QUIET_MS) return;
    if (this.drawing) this.bar.update(done, { label, detail });
    else this.bar.start(1, done, { label, detail });
    this.drawing = true;
  }

  /** Prints a line without tearing the bar. */
  say(line: string): void {
    this.erase();
    note(line);
  }

  readonly stop = (): void => {
    process.off("exit", this.stop);
    clearInterval(this.timer);
    this.erase();
  };

  private erase(): void {
    if (this.drawing) this.bar?.stop();
    this.drawing = false;
  }
}

/** `played` of the `games` so far took `seconds`; the rest were there before a resume. */
export function gamesReading(games: number, total: number, played: number, seconds: number): Reading {
  const rate = played / seconds;
  const forecast = played > 0 ? `, ${compact(rate)}/s, ${duration(Math.max(1, (total - games) / rate))} left` : "";
  return { label: "Playing", done: games / total, detail: `${plural(games, "game")}${forecast}` };
}

/** Shows a bar for work that reports its own progress, and leaves at once on Ctrl-C. */
export async function withProgress<T>(work: (pacing: Pacing) => Promise<T>): Promise<T> {
  const bar = new ProgressBar();
  let latest: Progress | undefined;
  leaveOnInterruption();
  await bar.start(() => latest);
  const onProgress = (progress: Progress): void => {
    latest = progress;
  };
  return work({ onProgress }).finally(bar.stop);
}

/** Shows a bar for any solve that holds up the work. `solving` is from 0 to 1, or undefined while there is none. */
export async function whileSolving<T>(solving: () => number | undefined, work: () => Promise<T>): Promise<T> {
  const progress = new ProgressBar();
  await progress.start(() => {
    const done = solving();
    return done === undefined ? undefined : { label: "Solving", done };
  });
  return work().finally(progress.stop);
}
