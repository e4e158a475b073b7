import picocolors from "picocolors";
import type { Colors } from "../report/text/layout.js";

export const EXIT = { failed: 1, badInput: 2, interrupted: 130, quit: 131 };

/** picocolors would colour a pipe in CI, so the choice is made here. */
export function colorsFor(stream: NodeJS.WriteStream): Colors {
  return picocolors.createColors(Boolean(stream.isTTY) && !process.env.NO_COLOR && process.env.TERM !== "dumb");
}

export function print(text: string): void {
  process.stdout.write(text);
}

/** A line of progress or diagnosis, which stays out of piped results. */
export function note(line: string): void {
  process.stderr.write(`${line}\n`);
}

/** Prints a command's outcome: the document with `--json`, else the text. */
export function show(json: unknown, document: object, text: (colors: Colors) => string): void {
  print(json ? `${JSON.stringify(document)}\n` : text(colorsFor(process.stdout)));
}

/** A reader that has seen enough, as `head` does, is no error. The work goes on and its files are written. */
export function survivePipes(): void {
  process.stderr.on("error", () => {});
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code === "EPIPE" || process.exitCode) return;
    note(`yahtzee-sim: Cannot write the output: ${error.message}.`);
    process.exitCode = EXIT.failed;
  });
}

/** Within this time a second signal is an echo: npm passes on the Ctrl-C that the terminal also sends to us. */
const ECHO_MS = 500;

/** The first Ctrl-C asks the work to stop and save. A second one leaves at once. */
export function interruption(): AbortSignal {
  const controller = new AbortController();
  let first: number | undefined;
  const interrupt = (): void => {
    first ??= performance.now();
    if (performance.now() - first > ECHO_MS) process.exit(EXIT.interrupted);
    process.exitCode = EXIT.interrupted;
    controller.abort();
  };
  for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, interrupt);
  // Ctrl-\ leaves at once, but through `exit`, which ends the bots' processes.
  process.on("SIGQUIT", () => process.exit(EXIT.quit));
  // Node forgets that nohup had it ignore a hang-up. A command that writes to no terminal has lost nothing by one.
  process.on("SIGHUP", process.stdout.isTTY || process.stderr.isTTY ? interrupt : () => {});
  return controller.signal;
}

/** For work with nothing to save. Quit through `exit` still ends the bots' processes. */
export function leaveOnInterruption(): void {
  interruption().addEventListener("abort", () => process.exit(EXIT.interrupted));
}
