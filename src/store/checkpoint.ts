import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import type { Tally } from "../analysis/tally.js";
import { badInput, errorCode, InputError } from "../common/errors.js";
import type { Phrase } from "../common/phrase.js";
import { option, phrase } from "../common/phrase.js";
import { quote } from "../common/text.js";
import { getRules } from "../engine/get-rules.js";
import { describeRules, sameGame } from "../engine/rules.js";
import { type AgentSpec, changedFile, gamesPerDeal, type Job } from "../job/job.js";
import type { Moments } from "../stats/moments.js";
import { fileReason } from "./atomic.js";
import { updateCheckpoint } from "./older-tallies.js";
import { FORCE, OUT, RESUME } from "./run-files.js";

/** `older-tallies.ts` has what differs in the earlier ones. */
const VERSION = 3;

export interface Checkpoint {
  job: Job;
  tally: Tally;
  /** An earlier release saved it in a form that cannot be carried on, so its games must be played again. */
  outdated?: boolean;
}

const digest = (text: string): string => createHash("sha256").update(text).digest("hex");

/** JSON has no big integers, so they are stored as text. */
function converted<T>(tally: Tally, each: (value: bigint) => T) {
  const convert = ({ count, sums, products }: Moments) => ({
    count,
    sums: sums.map(each),
    products: products.map((row) => row.map(each)),
  });
  const { moments, standings, reached } = tally;
  return {
    ...tally,
    moments: moments.map(convert),
    standings: standings && convert(standings),
    reached: reached && convert(reached),
  };
}

export function checkpointText({ job, tally }: Checkpoint): string {
  const run = JSON.stringify({ job, tally: converted(tally, String) });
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
  const tally = converted(stored.run.tally, BigInt);
  return { job, tally, outdated: stored.version !== VERSION && !updateCheckpoint(job, tally) };
}

function agentDifference(was: AgentSpec, now: AgentSpec): string | undefined {
  // A bot file is known by its contents, so that a run can move to another folder.
  const what = ({ name, kind, program, params, files }: AgentSpec): string =>
    JSON.stringify([name, kind, kind === "command" || files.length === 0 ? program : "", params]);
  if (what(was) !== what(now)) return `it has the agent ${was.name} (${was.source}), not ${now.name} (${now.source})`;
  const changed = changedFile(was.files, now.files) ?? changedFile(was.imports, now.imports);
  return changed && `the bot file ${changed.path} has changed`;
}

function difference(was: Job, now: Job): string | Phrase | undefined {
  const names = ({ agents }: Job): string => agents.map(({ name }) => name).join(", ");
  const ran = (on: boolean, name: string, value: true | number = true): Phrase =>
    phrase`it ran ${on ? "with" : "without"} ${option(name, value)}`;
  if (was.kind !== now.kind) return `it is a ${was.kind}, not a ${now.kind}`;
  if (was.seats !== now.seats) return ran(was.seats !== undefined, "seats", was.seats ?? now.seats);
  if (was.seed !== now.seed) return `its seed is ${quote(was.seed)}, not ${quote(now.seed)}`;
  const [before, after] = [was, now].map(({ rules }) => describeRules(rules));
  if (!sameGame(was.rules, now.rules))
    return before === after ? "its boxes have changed" : `its rules are ${before}, not ${after}`;
  if (was.review !== now.review) return ran(was.review, "review");
  if (was.margin !== undefined && now.margin === undefined) return ran(true, "untilDecided");
  if (was.target !== undefined && was.target !== now.target) return ran(true, "target", was.target);
  if (was.perGame !== now.perGame) return ran(was.perGame, "perGame");
  if (was.perMove !== now.perMove) return ran(Boolean(was.perMove), "perMove");
  if (was.forgive !== now.forgive) return ran(Boolean(was.forgive), "forgive");
  if (names(was) !== names(now)) return `its agents are ${names(was)}, not ${names(now)}`;
  return was.agents.map((spec, agent) => agentDifference(spec, now.agents[agent])).find(Boolean);
}

/** An agent without a label keeps the name that its saved games have, whatever this release would call it. */
export function keepNames(stored: Job, job: Job): void {
  for (const [agent, spec] of job.agents.entries()) {
    const was = stored.agents[agent];
    if (was?.source === spec.source && !was.labelled && !spec.labelled) spec.name = was.name;
  }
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
