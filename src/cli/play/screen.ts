import { createInterface, type Interface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { type Colors, wrap } from "../../report/text/layout.js";
import { colorsFor, interruption, print } from "../terminal.js";

/** Thrown to leave the table from any prompt: by `quit`, Ctrl-C or the end of input. */
export class Quit extends Error {}

/** A slip of the player's. Its message is shown, and the prompt comes again. */
export class InvalidInput extends Error {}

/** Lines in and out, the same on a terminal and through a pipe. */
export class Screen {
  readonly colors: Colors = colorsFor(process.stdout);
  private readonly live = Boolean(process.stdin.isTTY && process.stdout.isTTY);
  private readonly reader: Interface;
  private readonly lines: AsyncIterator<string>;
  private readonly interrupted: Promise<never>;

  private ended = false;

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
      interruption().addEventListener("abort", () => reject(new Quit()));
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

  /** The next line, in lower case with single spaces. */
  async ask(prompt: string): Promise<string> {
    // From Node 24, a prompt after the end of input throws. Lines typed ahead of it still count.
    if (this.live && !this.ended) {
      this.reader.setPrompt(`${prompt} `);
      this.reader.prompt();
    } else this.say(prompt);
    const { value, done } = await this.unlessInterrupted(this.lines.next());
    if (done) throw new Quit();
    return value.trim().toLowerCase().replace(/\s+/g, " ");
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
