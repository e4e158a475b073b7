/** The options that commands share. */

import { helpFor, type RunKind, SETTINGS, type Setting, type SettingName, type Settings } from "../job/settings.js";
import { rulesNamed } from "../store/named-rules.js";
import { type Declared, decimal, flag, text, whole } from "./command.js";

export function settingOptions<Name extends SettingName>(
  names: readonly Name[],
  kind: RunKind = "bench",
): { [Each in Name]: Declared<Settings[Each]> } {
  const declared = names.map((name) => {
    const { takes, usual }: Setting = SETTINGS[name];
    const declare = takes === "nothing" ? flag : typeof takes === "object" ? whole : decimal;
    return [name, declare(helpFor(name, kind) as string, usual)];
  });
  return Object.fromEntries(declared);
}

export const AGENT_FORMS = 'a name such as greedy, a file such as ./bot.ts or ./bot.py, or "exec:COMMAND"';
export const AGENT_EXTRAS =
  "To pass parameters to an agent, write ./bot.ts:risk=2,depth=1.\nTo name it in the results, write mine=./bot.ts.";

export const RULES = { rules: text("A rule set, or a JSON file of house rules", "official") };
export const JSON_FLAG = { json: flag("Print one JSON document") };
const MARKDOWN = flag("Print the report as Markdown");
/** For the commands that write a report. */
export const FORMATS = {
  ...JSON_FLAG,
  markdown: { ...MARKDOWN, settings: { ...MARKDOWN.settings, conflicts: "json" } },
};
export const SEED = { seed: text("Any text. The same seed gives the same dice", "a fresh one") };
export const THREADS = { threads: whole("How many threads to use", "all cores") };
export const OUTPUT = {
  out: text("The folder for the result files", "a new one in results/"),
  force: flag("Replace an earlier result in --out"),
};

export const rulesOf = ({ rules = "official" }: { rules?: string }): ReturnType<typeof rulesNamed> => rulesNamed(rules);
