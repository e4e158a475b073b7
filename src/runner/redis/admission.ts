/** What a worker accepts from the queue: settings and numbers, never code, paths or commands. */

import { basename } from "node:path";
import * as v from "valibot";
import type { SeatAnswers } from "../../analysis/answers.js";
import { isFile } from "../../bots/bot-files.js";
import { hashOf } from "../../bots/dependencies.js";
import { checkBuiltIn } from "../../bots/spec.js";
import type { Task } from "../../bots/task.js";
import { InputError } from "../../common/errors.js";
import { RELEASE } from "../../common/release.js";
import { isRecord, printable, quote } from "../../common/text.js";
import { MOST_GAMES } from "../../engine/deal.js";
import { getRules } from "../../engine/get-rules.js";
import type { Rules } from "../../engine/rules.js";
import type { BotFile } from "../../job/job.js";
import { type AgentSpec, changedFile, entriesOf, type Job } from "../../job/job.js";
import { checkedSettings } from "../../job/settings.js";
import { LARGEST_TASK } from "../task-sizer.js";

const whole = (least: number, most: number) => v.pipe(v.number(), v.integer(), v.minValue(least), v.maxValue(most));

const FILES = v.array(v.object({ path: v.pipe(v.string(), v.transform(printable)), sha256: v.string() }));

const JOB = v.object({
  kind: v.picklist(["bench", "match"]),
  rules: v.looseObject({ boxes: v.array(v.string()) }),
  rulesSource: v.string(),
  seed: v.string(),
  games: whole(1, MOST_GAMES),
  agents: v.array(
    v.object({
      name: v.pipe(v.string(), v.transform(printable)),
      source: v.pipe(v.string(), v.transform(printable)),
      kind: v.picklist(["built-in", "module", "python", "command", "llm"]),
      template: v.optional(v.string()),
      program: v.string(),
      params: v.record(v.string(), v.union([v.number(), v.string()])),
      files: FILES,
      imports: v.optional(FILES),
      data: v.optional(FILES),
    }),
  ),
});

const hashes = ({ files }: AgentSpec): string => files.map(({ sha256 }) => sha256).join();

/** A file that the run's bot imports or names, and that a worker's copy has otherwise. */
function changedUse(wanted: AgentSpec, own: AgentSpec): BotFile | undefined {
  const changed = changedFile(wanted.imports, own.imports);
  // The run's parameters may name data that the worker's own command line does not.
  const data = (wanted.data ?? []).filter(({ path, sha256 }) => !isFile(path) || hashOf(path) !== sha256);
  return changed ?? changedFile(data, own.data);
}

/** How many folders and names two paths share at their ends. Equal files can import different neighbours. */
function sharedEnd(a: AgentSpec, b: AgentSpec): number {
  const [first, second] = [a, b].map(({ program }) => program.split(/[/\\]/).reverse());
  const differs = first.findIndex((part, at) => part !== second[at]);
  return differs < 0 ? first.length : differs;
}

/** The worker's own copy of a bot that the run asks for. Only the name and the parameters are the run's. */
function ownCopy(wanted: AgentSpec, own: readonly AgentSpec[], rules: Rules): AgentSpec {
  if (wanted.kind === "built-in") {
    checkBuiltIn(wanted.program, wanted.params, rules);
    return wanted;
  }
  // The worker's key goes only to a server and a model that it was given itself.
  const model = own.find(
    ({ kind, program, params }) => kind === "llm" && program === wanted.program && params.model === wanted.params.model,
  );
  if (wanted.kind === "llm" && model)
    return { ...model, name: wanted.name, params: wanted.params, template: wanted.template };
  const alike = own.filter(
    ({ kind, program }) => kind === wanted.kind && kind !== "llm" && (kind !== "command" || program === wanted.program),
  );
  const sameFiles = alike.filter((spec) => hashes(spec) === hashes(wanted));
  const copies = sameFiles.filter((spec) => !changedUse(wanted, spec));
  if (copies.length === 0 && sameFiles.length > 0) {
    const { path } = changedUse(wanted, sameFiles[0]) as BotFile;
    throw new InputError(
      `its bot ${sameFiles[0].source} uses another ${basename(path)} than the run's. Copy ${path} over.`,
    );
  }
  const [same, rival] = copies.sort((a, b) => sharedEnd(b, wanted) - sharedEnd(a, wanted));
  if (rival && rival.program !== same.program && sharedEnd(rival, wanted) === sharedEnd(same, wanted)) {
    throw new InputError(
      `${wanted.source} could be its ${same.source} or ${rival.source}. Use the run's folder names.`,
    );
  }
  if (same) return { ...same, name: wanted.name, params: wanted.params };
  const namesake = alike.find(({ program }) => basename(program) === basename(wanted.program));
  if (namesake)
    throw new InputError(
      `its bot file ${namesake.source} differs from the run's ${wanted.source}. Copy the run's file over.`,
    );
  throw new InputError(`it was not given the bot ${wanted.source}. Start it with that --agent.`);
}

/** The job of an announcement as this worker will play it. Throws the reason if it will not. */
export function admitJob(announcement: string, own: readonly AgentSpec[]): Job {
  const { release, job: offered } = JSON.parse(announcement);
  if (release !== RELEASE)
    throw new InputError(`it has yahtzee-sim ${RELEASE}, and the run has ${quote(release)}. Install the same version.`);
  const job = { ...v.parse(JOB, offered), ...checkedSettings(offered) };
  const rules = getRules(job.rules as unknown as Rules);
  const agents = job.agents.map((wanted) => ownCopy(wanted, own, rules));
  const merged = job.agents.filter(({ program }, at) =>
    agents.some((other, index) => other.program === agents[at].program && job.agents[index].program !== program),
  );
  if (merged.length === 0) return { ...job, rules, agents };
  throw new InputError(
    `it has one bot for ${merged.map(({ source }) => source).join(" and ")}. Give it each with --agent.`,
  );
}

export function admitTask(job: Job, data: unknown): Task {
  const task = v.object({
    seats: v.pipe(v.array(v.object({ agent: whole(0, job.agents.length - 1) })), v.length(entriesOf(job)[0].length)),
    first: whole(1, MOST_GAMES),
    count: whole(1, LARGEST_TASK),
    answers: v.optional(v.array(v.custom<SeatAnswers>(isRecord))),
    secondsLeft: v.optional(v.array(v.number())),
  });
  return v.parse(task, data);
}
