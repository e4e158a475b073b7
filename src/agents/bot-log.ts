import { writeSync } from "node:fs";
import { printable } from "../engine/errors.js";

export const LOG_TAIL = 2000;
const MOST_SHOWN = 64 * 1024;

/** What a bot prints. The start is passed on to stderr and the end is kept, so a flood costs no memory. */
export class BotLog {
  tail = "";
  private shown = 0;

  constructor(private readonly name: string) {}

  write(text: string): void {
    this.tail = (this.tail + text.slice(-LOG_TAIL)).slice(-LOG_TAIL);
    if (this.shown > MOST_SHOWN) return;
    const part = printable(text.slice(0, MOST_SHOWN - this.shown));
    this.shown += text.length;
    try {
      // A worker's own stderr stream would hold this back until the bot returns, which may be never.
      writeSync(2, this.shown > MOST_SHOWN ? `${part}\n[${this.name} printed more, which is not shown]\n` : part);
    } catch {
      // A full or closed stderr is no fault of the bot's.
    }
  }
}
