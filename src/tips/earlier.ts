/** A bot that `tips` wrote says in a comment what it is made of, so that another round can add to its list. */

import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { dirname, relative, resolve } from "node:path";
import * as v from "valibot";
import { parseAgents, withParams } from "../bots/spec.js";
import type { Rules } from "../engine/rules.js";
import type { AgentSpec } from "../job/job.js";
import type { Tips } from "./proposals.js";
import { vocabularyFor } from "./tip.js";

const START = "// For the next round of tips, unless you edit this file: ";

const MADE_OF = v.object({
  version: v.literal(1),
  kind: v.string(),
  program: v.string(),
  params: v.record(v.string(), v.union([v.number(), v.string()])),
  tips: v.array(v.array(v.string())),
  sha256: v.string(),
});

/** An editor may have changed the line ends. */
const hashOf = (code: string): string =>
  createHash("sha256").update(code.replace(/\s/g, "")).digest("hex").slice(0, 16);

/** `original` has its path from the new file. */
export function withOrigin(code: string, rules: Rules, tips: Tips, { kind, program, params }: AgentSpec): string {
  const words = tips.map((tip) => vocabularyFor(rules).wordsOf(tip));
  return `${code}\n${START}${JSON.stringify({ version: 1, kind, program, params, tips: words, sha256: hashOf(code) })}\n`;
}

/** The original bot and the tips in front of it, if this is an unedited bot that `tips` wrote. */
export function earlierRound(spec: AgentSpec, rules: Rules): { original: AgentSpec; tips: Tips } | undefined {
  if (spec.kind !== "module") return undefined;
  const [code, comment = ""] = readFileSync(spec.program, "utf8").split(START);
  const { success, output } = v.safeParse(v.pipe(v.string(), v.parseJson(), MADE_OF), comment);
  if (!success || output.sha256 !== hashOf(code)) return undefined;
  const tips = output.tips.flatMap((words) => vocabularyFor(rules).tipSaying(words) ?? []);
  if (tips.length < output.tips.length) return undefined;
  const program =
    output.kind === "module" ? relative(".", resolve(dirname(spec.program), output.program)) : output.program;
  const [bare] = parseAgents(
    [output.kind === "module" ? program : withParams({ ...spec, files: [], program }, output.params).source],
    rules,
  );
  // Read again with its parameters, since they are part of its name.
  const [original] = parseAgents([withParams(bare, { ...output.params, ...spec.params }).source], rules);
  return { original, tips };
}
