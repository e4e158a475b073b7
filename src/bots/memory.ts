/**
 * Whether a bot may hold anything from move to move. A resume takes up a half-played game with a fresh copy of the bot,
 * which only one that holds nothing can finish as it would have. Its source is all there is to go by.
 */

import type { AgentFactory } from "../agents/setup.js";
import type { AgentSpec, Lineup } from "../job/job.js";
import { sourceOf } from "./dependencies.js";

/** A factory that declares, assigns or calls a method before it comes to `decide` is setting up for its game. */
export function moduleRemembers(factory: AgentFactory): boolean {
  const source = String(factory).replace(/"[^"\n]*"|'[^'\n]*'/g, "");
  const [setUp, decide] = source.split(/\bdecide\b/);
  return (
    decide === undefined || /[^=!<>]=[^=>]|\b(let|var)\b|\.\w+\(/.test(setUp) || /\bthis\.|\brandom\b/.test(source)
  );
}

/** A program keeps its own card by playing one game at a time, or by a view's `id`, and a generator by its `agentSeed`. */
export const programRemembers = ({ batchSize }: Lineup, { files, imports = [] }: AgentSpec): boolean =>
  batchSize === 1 || [...files, ...imports].some(({ path }) => /agentSeed|["'.]id\b/.test(sourceOf(path)));
