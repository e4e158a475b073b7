/** Warnings about what may have bent an agent's figures. */

import { lostCommas } from "../agents/declaration.js";
import { quote } from "../common/text.js";
import type { AgentSpec, Lineup } from "../job/job.js";
import type { Conduct } from "./played.js";

export function addConduct(total: Conduct, more: Conduct): void {
  total.usedSolver ||= more.usedSolver;
  total.patchedGlobals = total.patchedGlobals === true || more.patchedGlobals || total.patchedGlobals;
  total.coarse ||= more.coarse;
  if (more.paramsRead) total.paramsRead = [...new Set([...(total.paramsRead ?? []), ...more.paramsRead])];
}

/** Null for a program that we cannot see into. */
export const solverUseOf = ({ kind }: AgentSpec, { usedSolver }: Conduct): boolean | null =>
  kind === "built-in" || kind === "module" ? usedSolver : null;

const PATCHED =
  "JavaScript's built-in or global objects, which the two modules of a match share. " +
  "That can change how its opponents play. Use plain functions instead.";
const COARSE =
  "gives values so large that points are lost in rounding. Keep those of the cards that it should choose within a million of 0.";

export function conductWarnings({ name, params }: AgentSpec, seen: readonly Conduct[]): string[] {
  const all: Conduct = { usedSolver: false };
  for (const each of seen) addConduct(all, each);
  const { patchedGlobals, paramsRead, coarse } = all;
  const unread = Object.keys(params).filter((key) => paramsRead && !paramsRead.includes(key));
  return [
    ...(patchedGlobals ? [`${name} ${patchedGlobals === true ? "changes" : "or an opponent changes"} ${PATCHED}`] : []),
    ...lostCommas(params).map((warning) => `In ${name}, ${warning}`),
    ...unread.map(
      (key) => `${name} never read its parameter ${quote(key)}, so that changed nothing. Check the spelling.`,
    ),
    ...(coarse ? [`${name} ${COARSE}`] : []),
  ];
}

/** The `warnings` of a record, if it has any. `seenOf` gives what was seen of each agent. */
export function warningsField(
  { agents }: Lineup,
  seenOf: (agent: number) => readonly Conduct[],
): { warnings?: string[] } {
  const warnings = agents.flatMap((spec, agent) => conductWarnings(spec, seenOf(agent)));
  return warnings.length > 0 ? { warnings } : {};
}
