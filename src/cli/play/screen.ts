import { clearScreenDown, createInterface, cursorTo, type Interface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { COLUMNS, type Colors, wrap } from "../../report/text/layout.js";
import { colorsFor, interruption, print } from "../terminal.js";

/** Thrown to leave the table from any prompt: by `quit`, Ctrl-C or the end of input. */
export class Quit extends Error {}

export const asksToQuit = (line: string): boolean => ["quit", "q", "exit"].includes(line);

/** A slip of the player's. Its message is shown, and the prompt comes again. */
export class InvalidInput extends Error {}

const LEAST_ROWS = 24;
const CLEAR_LINE = "\x1b[2K";

/** Lines in and out, the same on a terminal and through a pipe. */
export class Screen {
  readonly colors: Colors = colorsFor(process.stdout);
  /** Whether a person is typing, and not a pipe. */
  readonly live = Boolean(process.stdin.isTTY && process.stdout.isTTY);
  readonly signal = interruption();
  private readonly reader: Interface;
  private readonly lines: AsyncIterator<string>;
  private readonly interrupted: Promise<never>;

  /** The last line, in the letter case that it was typed in, which a name keeps. */
  typed = "";

  private ended = false;
  private redrawing = false;

  constructor() {
    this.reader = createInterface({ input: process.stdin, output: this.live ? process.stdout : undefined });
    // Taken at once, or piped lines are lost.
    this.lines = this.reader[Symbol.asyncIterator]();
    this.reader.on("close", () => {
      this.ended = true;
    });
    this.reader.on("SIGINT", () => process.emit("SIGINT"));
    // After Ctrl-Z and fg, readline waits to be told to read on.
    this.reader.on("SIGCONT", () => this.reader.prompt());
    this.interrupted = new Promise((_, reject) => {
      this.signal.addEventListener("abort", () => reject(new Quit()));
      process.stdout.on("error", () => reject(new Quit()));
    });
    this.interrupted.catch(() => {});
  }

  say(...lines: readonly string[]): void {
    print(lines.map((line) => `${line}\n`).join(""));
  }

  /** Says a sentence of any length. */
  tell(text: string, color: (line: string) => string = String): void {
    this.say(...wrap(text).map((line) => color(line)));
  }

  /** Whether this is a terminal with room to show a whole turn at once. */
  get roomy(): boolean {
    const { rows, columns } = process.stdout;
    return this.live && process.env.TERM !== "dumb" && rows >= LEAST_ROWS && columns >= COLUMNS;
  }

  get rows(): number {
    return Math.max(LEAST_ROWS, process.stdout.rows);
  }

  /** Replaces what the terminal shows. What it showed before the first time is scrolled up, and so kept. */
  redraw(lines: readonly string[]): void {
    print(this.redrawing ? "" : "\n".repeat(this.rows - 1));
    this.redrawing = true;
    cursorTo(process.stdout, 0, 0);
    // Line by line, since some terminals copy a screen that is cleared whole into their history.
    print(lines.map((line) => `${CLEAR_LINE}${line}\n`).join(""));
    clearScreenDown(process.stdout);
  }

  /** Keeps what is shown now in the terminal's history at the next redraw. */
  keep(): void {
    this.redrawing = false;
  }

  /** The next line, in lower case with single spaces. `redraw` is called if the window changes its size meanwhile. */
  async ask(prompt: string, redraw?: () => void): Promise<string> {
    const resized = (): void => {
      redraw?.();
      if (!this.ended) this.reader.prompt(true);
    };
    if (this.live) process.stdout.on("resize", resized);
    // From Node 24, a prompt after the end of input throws. Lines typed ahead of it still count.
    if (this.live && !this.ended) {
      this.reader.setPrompt(`${prompt} `);
      this.reader.prompt();
    } else this.say(prompt);
    const { value, done } = await this.unlessInterrupted(this.lines.next()).finally(() =>
      process.stdout.off("resize", resized),
    );
    if (done) throw new Quit();
    this.typed = value.trim().replace(/\s+/g, " ");
    return this.typed.toLowerCase();
  }

  /** A moment for people to follow a bot's move. */
  async pause(milliseconds: number): Promise<void> {
    if (this.live) await this.unlessInterrupted(sleep(milliseconds));
  }

  unlessInterrupted<T>(work: T | Promise<T>): Promise<T> {
    return Promise.race([this.interrupted, work]);
  }

  close(): void {
    this.reader.close();
    process.stdin.destroy();
  }
}
