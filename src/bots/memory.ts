/**
 * Whether a bot may hold anything from move to move. A resume takes up a half-played game with a fresh copy of the bot,
 * which only one that holds nothing can finish as it would have. Its source is all there is to go by, and in doubt it does.
 */

import type { AgentFactory } from "../agents/setup.js";
import type { AgentSpec, Lineup } from "../job/job.js";
import { sourceOf } from "./dependencies.js";

const sourcesOf = ({ files, imports = [] }: AgentSpec): string[] =>
  [...files, ...imports].map(({ path }) => sourceOf(path).replace(/^\s*(#|\/\/).*/gm, ""));

const CHANGE = String.raw`(\.\w+)*(\[.*\])?(\.\w+)*(\s*[-+*|&?]*=[^=>]|\+\+|--|\.(push|pop|shift|unshift|splice|set|add|delete|clear|append|remove|update|setdefault)\()`;

/** A variable outside every function, or a constant there whose contents are changed. */
function hasGlobalState(source: string): boolean {
  if (/^(\S.*[;{] *|export )?(let|var) |^\s+global /m.test(source)) return true;
  const constants = [...source.matchAll(/^(?:export )?(?:const )?(\w+)\s*(?::[^=\n]+)?=/gm)];
  return constants.some(({ 0: declaration, 1: name }) =>
    new RegExp(`(?<![.\\w])${name}${CHANGE}`).test(source.replace(declaration, "")),
  );
}

/** A factory holds nothing if it goes straight to an object with `decide`, and neither declares, assigns nor calls a method. */
export function moduleRemembers(factory: AgentFactory, spec: AgentSpec): boolean {
  const source = String(factory).replace(/"[^"\n]*"|'[^'\n]*'/g, "");
  const [setUp, decide] = source.split(/\bdecide\b/);
  return (
    decide === undefined ||
    /[^=!<>]=[^=>]|\b(let|var)\b|\.\w+\(|\b(function|const)\s+$/.test(setUp) ||
    /\bthis\.|\brandom\b/.test(source) ||
    sourcesOf(spec).some(hasGlobalState)
  );
}

/** A program keeps its own card by playing one game at a time, or by a view's `id`, and a generator by its `agentSeed`. */
export function programRemembers({ batchSize }: Lineup, spec: AgentSpec): boolean {
  const sources = sourcesOf(spec).filter(Boolean);
  return (
    batchSize === 1 ||
    sources.length === 0 ||
    sources.some((source) => /agentSeed|["'.]id\b/.test(source) || hasGlobalState(source))
  );
}
