/** Which agent of one saved run is which agent of another. */

import { type AgentResult, isBot } from "../analysis/record.js";
import { changedFile } from "../job/job.js";
import type { SavedRun } from "./record.js";

/** One agent as the earlier run has it, and as the later one has it. */
export type Matched = [earlier: AgentResult, later: AgentResult];

const has = ({ result }: SavedRun, name: string): boolean => result.agents.some((agent) => agent.name === name);

/** A name without what tells its versions apart, so that `v1` and `v2` have one stem, as have `bot` and `bot+tips`. */
const stemOf = ({ name }: AgentResult): string =>
  name.toLowerCase().replace(/[:+].*|(?<![a-z])(v(?=\d)|old|new|before|after)(?![a-z])|[^\p{L}]/gu, "");

const isStudent = ({ name }: AgentResult): boolean => name.endsWith("/bot");

/** A user's bot, or a built-in agent that stands in under someone's name. */
const isEntrant = ([agent]: Matched): boolean => isBot(agent) || !agent.source.startsWith(agent.name.split(":")[0]);

/** Over a term, a student may leave as another joins. Their names and their company tell them from a bot with a new name. */
function areTwoAgents(all: readonly SavedRun[], pair: Matched, others: readonly Matched[]): boolean {
  if (all.some((run) => pair.every(({ name }) => has(run, name)))) return true;
  const classmates = others.filter(([agent]) => stemOf(agent) === stemOf(pair[0]));
  if (stemOf(pair[0]) === stemOf(pair[1]) && classmates.length === 0) return false;
  const recurs = pair.some(({ name }) => all.filter((run) => has(run, name)).length > 1);
  return others.filter(isEntrant).length >= (recurs || pair.every(isStudent) ? 1 : 2);
}

/** Up to 0.4.0, a student was called `bot` or `bot.ts` if nobody else in the class had a file of that kind. */
const isNameless = ({ name }: AgentResult): boolean => /^bot(\.\w+)?$/.test(name);

const folderOf = ({ files }: AgentResult): string | undefined => files[0]?.path.split(/[/\\]/).at(-2);

const isRenamedStudent = (a: AgentResult, b: AgentResult): boolean => isNameless(a) && b.name === `${folderOf(a)}/bot`;

const isSame = (a: AgentResult, b: AgentResult): boolean =>
  a.name === b.name || isRenamedStudent(a, b) || isRenamedStudent(b, a);

/** The agents of one name. If each run has just one agent that the other lacks, as with v1.ts and v2.ts, those two too. */
export function matching(all: readonly SavedRun[], earlier: SavedRun, later: SavedRun): Matched[] {
  const named = earlier.result.agents.flatMap((agent) =>
    later.result.agents.filter((other) => isSame(agent, other)).map((namesake): Matched => [agent, namesake]),
  );
  const gone = earlier.result.agents.filter((agent) => !named.some(([was]) => was === agent));
  const come = later.result.agents.filter((agent) => !named.some(([, now]) => now === agent));
  const renamed: Matched = [gone[0], come[0]];
  const isRenamed = gone.length === 1 && come.length === 1 && !areTwoAgents(all, renamed, named);
  const place = ([, agent]: Matched): number => later.result.agents.findIndex(({ name }) => name === agent.name);
  return isRenamed ? [renamed, ...named].sort((a, b) => place(a) - place(b)) : named;
}

/** A bot file is known by its contents, wherever it lay. */
const programOf = ({ source, files }: AgentResult): string =>
  files
    .reduce((text, { path, sha256 }) => text.replace(path, sha256), source)
    .replace(/\s/g, "")
    .toLowerCase();

export function isUnchanged([a, b]: Matched): boolean {
  const read = a.data?.filter(({ written, writable }) => !(written && writable));
  return programOf(a) === programOf(b) && !changedFile(a.imports, b.imports) && !changedFile(read, b.data);
}
