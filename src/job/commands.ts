import { commandLine, type Flags } from "../common/command-line.js";
import type { NamedOption } from "../common/phrase.js";
import { AS_PYTHON } from "../common/phrase.js";
import { MOST_GAMES } from "../engine/deal.js";
import type { Rules } from "../engine/rules.js";
import { Seating } from "../engine/seating.js";
import type { EntryFault, Failure } from "./fault.js";
import { gamesOfEach, type Job, type Lineup } from "./job.js";
import { settingFlags } from "./settings.js";

/** Each agent as `--agent` takes it, with its label where it needs one. */
export const agentArguments = ({ agents }: Lineup): string[] =>
  agents.map(({ name, source, labelled }) => (labelled && !/[:=]/.test(name) ? `${name}=${source}` : source));

/** What `--rules` would say for rules that a program gave. */
export const rulesSourceOf = ({ name, extends: base }: Rules): string => (name === base ? name : `${name}.json`);

export const rulesFlag = ({ rulesSource }: Pick<Lineup, "rulesSource">): { rules?: string } => ({
  rules: rulesSource === "official" ? undefined : rulesSource,
});

/** All that a lineup says, but for its agents and its seed. */
export const lineupFlags = (lineup: Lineup): Flags => ({
  ...rulesFlag(lineup),
  ...settingFlags(lineup, ["forgive", "moveTimeout", "batchSize"]),
});

/** No command can name a Python function, so its runs are shown as calls. JSON's strings and numbers are Python's too. */
function pythonCall(lineup: Lineup, call: string, given: Flags = {}): string | undefined {
  const [{ kind, program }] = lineup.agents;
  const named = Object.entries({ ...given, ...rulesFlag(lineup) }).filter(
    ([, value]) => (value as unknown) !== false && value !== undefined,
  );
  const all = [
    program,
    ...named.map(([name, value]) => AS_PYTHON({ option: name, value: value as NamedOption["value"] })),
  ];
  return kind === "function" ? `yahtzee_sim.${call}(${all.join(", ")})` : undefined;
}

export const exactCommand = (lineup: Lineup & Pick<Job, "target">): string =>
  pythonCall(lineup, "exact") ??
  commandLine("exact", { agent: agentArguments(lineup), target: lineup.target, ...lineupFlags(lineup) });

export function runCommand(job: Job, changes: Flags = {}): string {
  const { games, seed, target, review, perGame } = job;
  const given = {
    opponents: job.kind === "match" ? agentArguments(job).slice(1) : undefined,
    games,
    seed,
    review,
    target,
    perGame: perGame && changes.resume,
    out: changes.out,
    resume: changes.resume,
  };
  const call = pythonCall(job, "evaluate", given);
  if (call) return call;
  return commandLine(job.kind, {
    agent: agentArguments(job),
    ...settingFlags(job, ["seats"]),
    games,
    seed,
    ...rulesFlag(job),
    ...settingFlags(job),
    ...changes,
  });
}

/** `opponents` are in the order of their seats. */
export function replayCommand(
  job: Lineup,
  agent: number,
  game: number,
  against?: { opponents: number[]; seat: number },
): string {
  const { kind, program } = job.agents[agent];
  if (kind === "function")
    return program === "value" ? exactCommand(job) : `env.reset(options=${JSON.stringify({ seed: job.seed, game })})`;
  return commandLine("replay", {
    agent: job.agents[agent].source,
    seed: job.seed,
    game,
    against: against?.opponents.map((other) => job.agents[other].source),
    seat: against?.seat,
    ...rulesFlag(job),
    ...settingFlags(job, ["forgive", "moveTimeout"]),
  });
}

export function tipsCommand(lineup: Lineup, agent: number, more: Flags = {}): string | null {
  const { kind, source } = lineup.agents[agent];
  // Tips would have to be found in games with random moves.
  return kind === "function" || kind === "llm" || lineup.forgive
    ? null
    : commandLine("tips", { agent: source, ...more, ...lineupFlags(lineup) });
}

/** Who else sat at the game of a fault. An agent in several seats that hung left no word of its rotation, so the first is taken. */
function opponentsIn({ game, position, rotation }: EntryFault, entry: number[], agent: number): number[] {
  const seating = new Seating(entry);
  const seat = (position?.seat ?? 1) - 1;
  const first = seating.rotations === 1 ? 0 : seating.rotationWith(game ?? 1, entry.indexOf(agent), seat);
  return seating.agentsIn(game ?? 1, position ? (rotation ?? first) : first).toSpliced(seat, 1);
}

/** A fault with the `replay` that shows it. */
export function replayedFailure(lineup: Lineup, agent: number, found: EntryFault): Failure {
  const { entry = [agent], rotation: _, deals: __, ...fault } = found;
  const opponents = opponentsIn(found, entry, agent);
  const against = opponents.length > 0 ? { opponents, seat: fault.position?.seat ?? 1 } : undefined;
  return { ...fault, reproduce: replayCommand(lineup, agent, fault.game ?? 1, against) };
}

export function failureOf(job: Job, agent: number, fault: EntryFault): Failure {
  const failure = replayedFailure(job, agent, fault);
  if (fault.position || fault.valueCard || fault.kind === "cannot-load") return failure;
  // With no position to blame, only its part of the run shows it again.
  const { agents, kind } = job;
  const { source } = agents[agent];
  if (job.seats) return { ...failure, reproduce: runCommand(job) };
  if (kind === "bench")
    return {
      ...failure,
      reproduce: runCommand({ ...job, untilDecided: false, margin: undefined, perAgent: false }, { agent: source }),
    };
  const games = fault.kind === "time-limit" ? Math.min(gamesOfEach(job), MOST_GAMES) : job.games;
  const opponent =
    games === job.games ? agents[opponentsIn(fault, fault.entry as number[], agent)[0]].source : "greedy";
  return { ...failure, reproduce: runCommand(job, { agent: [source, opponent], games }) };
}
