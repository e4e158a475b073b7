import { writeSync } from "node:fs";
import { isatty } from "node:tty";
import { printable } from "../common/text.js";

export const LOG_TAIL = 2000;
const MOST_SHOWN = { characters: 64 * 1024, lines: 500 };
/** Clears the line, where the progress bar may be. */
const CLEAR = isatty(2) ? "\r\x1b[K" : "";

/** What a bot prints. The start is passed on to stderr and the end is kept, so a flood costs no memory. */
export class BotLog {
  tail = "";
  private readonly left: typeof MOST_SHOWN;

  /** `threads` is how many threads' worth of output passes through it. */
  constructor(
    private readonly name: string,
    private silenced = false,
    threads = 1,
  ) {
    this.left = { characters: MOST_SHOWN.characters * threads, lines: MOST_SHOWN.lines * threads };
  }

  write(text: string): void {
    const startsLine = this.tail === "" || this.tail.endsWith("\n");
    this.tail = (this.tail + text.slice(-LOG_TAIL)).slice(-LOG_TAIL);
    if (this.silenced) return;
    const lines = text.slice(0, this.left.characters).split("\n", this.left.lines + 1);
    const part = lines.join("\n");
    this.left.characters -= part.length;
    this.left.lines -= lines.length - 1;
    this.silenced = part.length < text.length;
    const notice = this.silenced ? `\n[${this.name} printed more, which is not shown]\n` : "";
    try {
      // A worker's own stderr stream would hold this back until the bot returns, which may be never.
      writeSync(2, (startsLine ? CLEAR : "") + printable(part) + notice);
    } catch {
      // A full or closed stderr is no fault of the bot's.
    }
  }
}
