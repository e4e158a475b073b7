import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { type AgentSpec, gamesPerDeal, type Job, pairsOf } from "../analysis/job.js";
import type { Tally } from "../analysis/tally.js";
import { errorCode, InputError } from "../common/errors.js";
import { quote } from "../common/text.js";
import { getRules } from "../engine/get-rules.js";
import { describeRules, sameGame } from "../engine/rules.js";
import type { Moments } from "../stats/moments.js";
import { MANY } from "../stats/rare-events.js";
import { fileReason } from "./atomic.js";

const VERSION = 1;

export interface Checkpoint {
  job: Job;
  tally: Tally;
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

/** Whether it lacks sums that the job's result needs, as an earlier release's may, so that the games must be played again. */
export function lacksTallies({ job, tally }: Checkpoint, { target }: Job): boolean {
  if (target !== job.target) return true;
  return job.review
    ? tally.sides[0][0].leaks.byMixUp === undefined
    : tally.moments.length > 1 && tally.standings === undefined;
}

/** Early checkpoints do not count the games in which two agents differed. Their sums tell whether there were any. */
function withCounts(job: Job, tally: Tally): Tally {
  const { deals, sides, moments } = tally;
  const { products } = moments[0];
  const alike = (a: number, b: number): boolean => products[a][a] + products[b][b] === 2n * products[b][a];
  const pairs = job.kind === "bench" ? pairsOf(sides.length) : [];
  tally.differing ??= pairs.map(([a, b]) => (alike(a, b) ? 0 : Math.min(deals, MANY)));
  return tally;
}

export async function readCheckpoint(path: string): Promise<Checkpoint> {
  const damaged = (): InputError => new InputError(`${path} is damaged. Restore it, or start again with --force.`);
  let stored: { version?: unknown; sha256?: unknown; run?: Checkpoint } | null;
  try {
    stored = JSON.parse(new TextDecoder().decode(await readFile(path)));
  } catch (error) {
    if (!errorCode(error)) throw damaged();
    throw new InputError(`Cannot resume from ${path}: ${fileReason(error)}. Check --out, or leave out --resume.`);
  }
  if (typeof stored?.version === "number" && stored.version > VERSION) {
    throw new InputError(`${path} was written by a later release. Upgrade yahtzee-sim to resume it.`);
  }
  if (!stored?.run || stored.sha256 !== digest(JSON.stringify(stored.run))) throw damaged();
  const { tally } = stored.run;
  const job = { ...stored.run.job, rules: getRules(stored.run.job.rules) };
  return { job, tally: withCounts(job, converted(tally, BigInt)) };
}

function agentDifference(was: AgentSpec, now: AgentSpec): string | undefined {
  // A bot file is known by its contents, so that a run can move to another folder.
  const what = ({ name, kind, target, params, files }: AgentSpec): string =>
    JSON.stringify([name, kind, kind === "command" || files.length === 0 ? target : "", params]);
  if (what(was) !== what(now)) return `it has the agent ${was.name} (${was.source}), not ${now.name} (${now.source})`;
  const changed = was.files.find(({ sha256 }) => !now.files.some((file) => file.sha256 === sha256));
  return changed && `the bot file ${changed.path} has changed`;
}

function difference(was: Job, now: Job): string | undefined {
  const names = ({ agents }: Job): string => agents.map(({ name }) => name).join(", ");
  const flag = (name: string, on: boolean): string => `it ran ${on ? "with" : "without"} ${name}`;
  if (was.kind !== now.kind) return `it is a ${was.kind}, not a ${now.kind}`;
  if (was.seed !== now.seed) return `its seed is ${quote(was.seed)}, not ${quote(now.seed)}`;
  const [before, after] = [was, now].map(({ rules }) => describeRules(rules));
  if (!sameGame(was.rules, now.rules))
    return before === after ? "its boxes have changed" : `its rules are ${before}, not ${after}`;
  if (was.review !== now.review) return flag("--review", was.review);
  if (was.margin !== undefined && now.margin === undefined) return flag("--until-decided", true);
  if (was.target !== undefined && was.target !== now.target) return flag(`--target ${was.target}`, true);
  if (was.perGame !== now.perGame) return flag("--per-game", was.perGame);
  if (names(was) !== names(now)) return `its agents are ${names(was)}, not ${names(now)}`;
  return was.agents.map((spec, agent) => agentDifference(spec, now.agents[agent])).find(Boolean);
}

/** Refuses a job that is not the stored one, or that asks for fewer games than it has. */
export function checkResumable({ job: stored, tally }: Checkpoint, job: Job): void {
  const differs = difference(stored, job);
  if (differs)
    throw new InputError(`Cannot resume this run: ${differs}. Put that back, or start a new run with another --out.`);
  const played = tally.deals * gamesPerDeal(job);
  if (played > job.games)
    throw new InputError(`This run already has ${played} games. Give --games at least that many.`);
}
