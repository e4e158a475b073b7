import { createHash } from "node:crypto";
import { readFile, stat } from "node:fs/promises";
import { basename } from "node:path";
import type { Tally } from "../analysis/tally.js";
import { badInput, errorCode, InputError } from "../common/errors.js";
import type { Phrase } from "../common/phrase.js";
import { option } from "../common/phrase.js";
import { quote } from "../common/text.js";
import { getRules } from "../engine/get-rules.js";
import { describeRules, sameGame } from "../engine/rules.js";
import { type AgentSpec, type BotFile, changedFile, gamesPerDeal, type Job } from "../job/job.js";
import { settingChanged } from "../job/settings.js";
import { fileReason } from "./atomic.js";
import { updatedCheckpoint } from "./older-runs.js";
import { FORCE, OUT, RESUME } from "./run-files.js";

/** `older-runs.ts` has what differs in the earlier ones. */
const VERSION = 4;

export interface Checkpoint {
  job: Job;
  tally: Tally;
  /** An earlier release saved it in a form that cannot be carried on, so its games must be played again. */
  outdated?: boolean;
}

const digest = (text: string): string => createHash("sha256").update(text).digest("hex");

/** JSON has no big integers, so the sums of moments are stored as text. */
const withBigIntegers = (key: string, value: unknown): unknown =>
  key === "sums" || key === "products" ? bigIntegers(value as string[]) : value;
const bigIntegers = (list: (string | string[])[]): unknown[] =>
  list.map((each) => (Array.isArray(each) ? bigIntegers(each) : BigInt(each)));

export function checkpointText({ job, tally }: Checkpoint): string {
  const run = JSON.stringify({ job, tally }, (_, value) => (typeof value === "bigint" ? String(value) : value));
  return `{"version":${VERSION},"sha256":"${digest(run)}","run":${run}}\n`;
}

export async function readCheckpoint(path: string): Promise<Checkpoint> {
  const damaged = (): InputError => badInput`${path} is damaged. Restore it, or start again with ${FORCE}.`;

  let stored: { version?: unknown; sha256?: unknown; run?: Checkpoint } | null;
  try {
    stored = JSON.parse(new TextDecoder().decode(await readFile(path)));
  } catch (error) {
    if (!errorCode(error)) throw damaged();
    throw badInput`Cannot resume from ${path}: ${fileReason(error)}. Check ${OUT}, or leave out ${RESUME}.`;
  }
  if (typeof stored?.version === "number" && stored.version > VERSION) {
    throw new InputError(`${path} was written by a later release. Upgrade yahtzee-sim to resume it.`);
  }
  if (!stored?.run || stored.sha256 !== digest(JSON.stringify(stored.run))) throw damaged();
  const job = { ...stored.run.job, rules: getRules(stored.run.job.rules) };
  const tally = JSON.parse(JSON.stringify(stored.run.tally), withBigIntegers);
  // Its first checkpoint is from before a bot could be seen to write anything.
  if (tally.deals === 0) for (const file of (job as Job).agents.flatMap(({ data = [] }) => data)) file.written = true;
  if (stored.version === VERSION) return { job, tally };
  return updatedCheckpoint(job, tally, stored.version as number, (await stat(path)).mtimeMs);
}

const namesakeIn = (spec: AgentSpec | undefined, path: string): BotFile | undefined =>
  spec?.data?.find((file) => basename(file.path) === basename(path));

function agentDifference(was: AgentSpec, now: AgentSpec): string | undefined {
  // A bot file is known by its contents, so that a run can move to another folder.
  const what = ({ name, kind, program, params, files }: AgentSpec): string =>
    JSON.stringify([name, kind, kind === "command" || files.length === 0 ? program : "", params]);
  if (what(was) !== what(now)) return `it has the agent ${was.name} (${was.source}), not ${now.name} (${now.source})`;
  if (was.promptVersion !== now.promptVersion) return `${was.name} had version ${was.promptVersion} of the prompt`;
  const changed =
    changedFile(was.files, now.files) ??
    changedFile(was.imports, now.imports) ??
    changedFile(
      was.data?.filter(({ written, path }) => !(written && namesakeIn(now, path)?.writable)),
      now.data,
    );
  return changed && `the bot file ${changed.path} has changed`;
}

/** What makes a job another than the stored one, if anything does. */
export function difference(was: Job, now: Job): string | Phrase | undefined {
  const names = ({ agents }: Job): string => agents.map(({ name }) => name).join(", ");
  if (was.kind !== now.kind) return `it is a ${was.kind}, not a ${now.kind}`;
  const setting = settingChanged(was, now);
  if (setting) return setting;
  if (was.seed !== now.seed) return `its seed is ${quote(was.seed)}, not ${quote(now.seed)}`;
  const [before, after] = [was, now].map(({ rules }) => describeRules(rules));
  if (!sameGame(was.rules, now.rules))
    return before === after ? "its boxes have changed" : `its rules are ${before}, not ${after}`;
  if (names(was) !== names(now)) return `its agents are ${names(was)}, not ${names(now)}`;
  return was.agents.map((spec, agent) => agentDifference(spec, now.agents[agent])).find(Boolean);
}

/** An agent without a label keeps the name that its saved games have, and each is still known to write the files that it did. */
export function keepHistory(stored: Job, job: Job): Job {
  for (const [agent, spec] of job.agents.entries()) {
    const was = stored.agents[agent];
    if (was?.source === spec.source && !was.labelled && !spec.labelled) spec.name = was.name;
    for (const file of spec.data ?? []) {
      const old = namesakeIn(was, file.path);
      if (old?.written && old.sha256 !== file.sha256) file.written = true;
    }
  }
  return job;
}

export const cannotResume = (why: string | Phrase): InputError =>
  badInput`Cannot resume this run: ${why}. Put that back, or start a new run with another ${OUT}.`;

/** Refuses a job that is not the stored one, or that asks for fewer games than it has. */
export function checkResumable({ job: stored, tally }: Checkpoint, job: Job): void {
  const differs = difference(stored, job);
  if (differs) throw cannotResume(differs);
  const played = tally.deals * gamesPerDeal(job);
  if (played > job.games)
    throw badInput`This run already has ${played} games. Give ${option("games")} at least that many.`;
}
