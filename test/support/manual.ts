// Reads the manual's pages. In them:
// - A `console` block has commands after `$ `, each followed by what it prints. `…` stands for anything left out.
// - A command must succeed, unless the next one is `echo $?`.
// - A block whose language is followed by a path, as in "ts mended.ts", is a file that the reader saves.
// - `yahtzee-sim play` runs in a terminal. Each screen ends on its prompt, with what is typed there, and the
//   `text` blocks that follow are the next screens.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./cli";

export const PAGES = [
  "README.md",
  ...readdirSync(join(ROOT, "docs"), { recursive: true })
    .filter((name) => name.endsWith(".md"))
    .map((name) => join("docs", name)),
];

export const readPage = (page) => readFileSync(join(ROOT, page), "utf8");

const BLOCK = /^```(\w+) ?(.*)\n([\s\S]*?)^```$/gm;

export const blocksOf = (text) =>
  [...text.matchAll(BLOCK)].map(([, language, path, code]) => ({ language, path, code }));

export const withoutBlocks = (text) => text.replace(BLOCK, "");

function screenOf(shown) {
  const [, screen, typed] = /^([\s\S]*\w >) (.*)\n$/.exec(shown);
  return { screen, typed };
}

/** What a reader does, in order: `{ path, code }`, `{ command, shown }` or `{ command, screens }`. */
export function stepsOf(text) {
  const steps = [];
  for (const { language, path, code } of blocksOf(text)) {
    if (path) steps.push({ path, code });
    if (language === "text") steps.at(-1)?.screens?.push(screenOf(code));
    if (language !== "console") continue;
    for (const part of code.split(/^\$ /m).slice(1)) {
      const [, command, shown] = /^(.*)\n([\s\S]*)$/.exec(part);
      steps.push(command.startsWith("yahtzee-sim play") ? { command, screens: [screenOf(shown)] } : { command, shown });
    }
  }
  return steps;
}

/** Times and speeds differ from run to run, and move the columns beside them. A page may close up empty lines. */
const withoutTimes = (text) =>
  text
    .replace(/\b[\d.,]+ (ns|µs|ms|s|min)\b|\b[\d.,]+[kM]? a second/g, "TIME")
    .replace(/% +[\d.]+[kM]?$/gm, "% TIME")
    .replace(/ +/g, " ")
    .replace(/ $/gm, "")
    .replace(/\n+/g, "\n")
    .trim();

/** Whether a command printed what the page shows. */
export function isAsShown(printed, shown) {
  const parts = withoutTimes(shown).split(/\s*…\s*/);
  const pattern = parts.map((part) => part.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("[\\s\\S]*");
  return new RegExp(`^${pattern}$`).test(withoutTimes(printed));
}
