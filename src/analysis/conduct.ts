/** Warnings about what may have bent an agent's figures. */

import { lostCommas } from "../agents/declaration.js";
import { sum } from "../common/numbers.js";
import { quote } from "../common/text.js";
import { builtInOf } from "../job/declared.js";
import type { FailureCounts } from "../job/fault.js";
import type { AgentSpec } from "../job/job.js";
import type { Conduct, Slips } from "./played.js";
import type { Forgiven } from "./record.js";

export function addConduct(total: Conduct, more: Conduct): void {
  total.usedSolver ||= more.usedSolver;
  total.playedApart ||= more.playedApart;
  if (more.paramsRead) total.paramsRead = [...new Set([...(total.paramsRead ?? []), ...more.paramsRead])];
}

/** Null for a program that we cannot see into. */
export const solverUseOf = ({ kind }: AgentSpec, { usedSolver }: Conduct): boolean | null =>
  kind === "built-in" || kind === "module" ? usedSolver : null;

const APART =
  "was played in a process of its own, which is much slower, because it or another module at its table changes " +
  "JavaScript's global objects. Declare every variable, and add nothing to built-in classes.";

export function conductWarnings(spec: AgentSpec, seen: readonly Conduct[], seats = 1): string[] {
  const { name, params } = spec;
  const idle = builtInOf(spec)?.warning?.(params, seats);
  const all: Conduct = { usedSolver: false };
  for (const each of seen) addConduct(all, each);
  const { playedApart, paramsRead } = all;
  const unread = Object.keys(params).filter((key) => paramsRead && !paramsRead.includes(key));
  return [
    ...(playedApart ? [`${name} ${APART}`] : []),
    ...[...lostCommas(params), ...(idle ? [idle] : [])].map((warning) => `In ${name}, ${warning}`),
    ...unread.map(
      (key) => `${name} never read its parameter ${quote(key)}, so that changed nothing. Check the spelling.`,
    ),
  ];
}

/** `failures` are those after which the run was resumed, and `unchecked` is why a resume took the bot on trust. */
export function resumeWarnings({ name }: AgentSpec, failures: FailureCounts = {}, unchecked?: string): string[] {
  const warnings: string[] = [];
  const times = sum(Object.values(failures));
  if (times > 0) {
    warnings.push(
      `${name} failed ${times === 1 ? "once" : `${times} times`} on the way (${Object.keys(failures).join(", ")}), ` +
        "and the run was resumed. Its figures count only the tries that passed.",
    );
  }
  if (unchecked) {
    warnings.push(
      `${name} was not checked when the run was resumed, because ${unchecked}. ` +
        "If it changed in between, its figures blend two bots.",
    );
  }
  return warnings;
}

/** The `warnings` of a record, if it has any. */
export const warningsField = (warnings: string[]): { warnings?: string[] } => (warnings.length > 0 ? { warnings } : {});

export const forgivenOf = (moves: number, { badAnswers = 0, randomMoves = 0, cutOff = 0 }: Slips): Forgiven => ({
  moves,
  badAnswers,
  randomMoves,
  cutOff,
});
