/** The commands that make a run, or a part of it, again. */
import type { Fault } from "../../agents/fault.js";
import { distinctNames } from "../../agents/naming.js";
import { commandLine, type Flags } from "../../report/format.js";
import type { Failure } from "../../report/record.js";
import { DEFAULTS, type Job } from "../job.js";

const unlessDefault = <T>(value: T, usual: T): T | undefined => (value === usual ? undefined : value);

/** Each agent as `--agent` takes it, with its label where it needs one. */
export function agentArguments({ agents }: Job): string[] {
  const unlabelled = distinctNames(agents.map((spec) => ({ ...spec, name: "" })));
  return agents.map(({ name, source }, at) =>
    name === unlabelled[at] || /[:=]/.test(name) ? source : `${name}=${source}`,
  );
}

export const rulesFlag = ({ rulesSource }: Job): { rules?: string } => ({
  rules: unlessDefault(rulesSource, "official"),
});

export function runCommand(job: Job, changes: Flags = {}): string {
  return commandLine(job.kind, {
    agent: agentArguments(job),
    games: job.games,
    seed: job.seed,
    ...rulesFlag(job),
    review: job.review,
    "per-game": job.perGame,
    "move-timeout": unlessDefault(job.moveTimeout, DEFAULTS.moveTimeout),
    "time-limit": job.timeLimit,
    "batch-size": unlessDefault(job.batchSize, DEFAULTS.batchSize),
    ...changes,
  });
}

export function replayCommand(
  job: Job,
  agent: number,
  game: number,
  against?: { opponent: number; seat: number },
): string {
  return commandLine("replay", {
    agent: job.agents[agent].source,
    seed: job.seed,
    game,
    against: against && job.agents[against.opponent].source,
    seat: against?.seat,
    ...rulesFlag(job),
    "move-timeout": unlessDefault(job.moveTimeout, DEFAULTS.moveTimeout),
  });
}

export function failureOf(job: Job, agent: number, { opponent, ...fault }: Fault & { opponent?: number }): Failure {
  // With no position to blame, only the whole run shows it again.
  if (!fault.position && (fault.game !== null || fault.kind === "time-limit")) {
    return { ...fault, reproduce: runCommand(job, job.kind === "bench" ? { agent: job.agents[agent].source } : {}) };
  }
  const against = opponent === undefined ? undefined : { opponent, seat: fault.position?.seat ?? 1 };
  return { ...fault, reproduce: replayCommand(job, agent, fault.game ?? 1, against) };
}
