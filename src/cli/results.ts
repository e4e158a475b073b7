/** Where a result goes, and how it is announced. */
import { InputError, printable } from "../engine/errors.js";
import type { Result } from "../report/record.js";
import { Folder } from "../runner/files/folder.js";
import type { Job } from "../runner/job.js";
import { type Args, textOf } from "./options.js";
import { colorsFor, EXIT, note, show } from "./terminal.js";

const MOST_NAMED = 2;

export function resumedFolder(args: Args): string {
  if (args.force) throw new InputError("--resume goes on with a run and --force replaces it. Give one of them.");
  const out = textOf(args, "out");
  if (out === undefined) throw new InputError("--resume needs --out, with the folder of the run.");
  return out;
}

export function openFolder(args: Args, kind: Result["kind"], { agents, rules, seed }: Job): Promise<Folder> {
  const out = textOf(args, "out");
  if (out !== undefined) return Folder.open(out, Boolean(args.force));
  const names = agents.length > MOST_NAMED ? [`${agents.length}-agents`] : agents.map(({ name }) => name);
  return Folder.named([kind, ...names, rules.name, ...(kind === "exact" ? [] : [seed])]);
}

export const loadResultText = () =>
  Promise.all([import("../report/text/result.js"), import("../report/text/layout.js")]);

export async function announce(
  args: Args,
  result: Result,
  played: number,
  folder: Folder,
  files: string[],
): Promise<void> {
  const [{ resultText, failuresText }, { wrap }] = await loadResultText();
  const saved = `Saved in ${printable(folder.path)}`;
  show(
    args.json,
    result,
    (colors) => `${resultText(result, played, colors)}\n${saved}\n${wrap(files.join(", "), "  ").join("\n")}\n`,
  );
  if (args.json) note(saved);
  if (!result.agents.some(({ failure }) => failure)) return;
  process.stderr.write(`\n${failuresText(result, colorsFor(process.stderr))}`);
  process.exitCode ||= EXIT.failed;
}
