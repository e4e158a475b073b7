/** `tune`: options, the search, its record and its files. */

import { lostCommas } from "../agents/declaration.js";
import { withParams } from "../bots/spec.js";
import { commandLine } from "../common/command-line.js";
import { badInput, InputError } from "../common/errors.js";
import { count, sum, wholeNumber } from "../common/numbers.js";
import { option } from "../common/phrase.js";
import { RELEASE } from "../common/release.js";
import { tableOf } from "../engine/seating.js";
import { lineupFlags } from "../job/commands.js";
import type { Lineup } from "../job/job.js";
import { plural } from "../report/format.js";
import type { JobExtras, JobOptions } from "../runner/options.js";
import { makeLineup, seatsAt } from "../runner/options.js";
import { unlessAborted } from "../runner/paced.js";
import type { FolderOptions, Saved } from "../store/folder.js";
import { inFolder } from "../store/folder.js";
import { threadCount } from "../tables/thread-count.js";
import type { Budget } from "./budget.js";
import { budgetOf, DEFAULT_TUNING_GAMES, MOST_TUNING_GAMES } from "./budget.js";
import type { TunedAgent, Tuning } from "./record.js";
import { tuningFiles } from "./report.js";
import type { Asked, Space } from "./space.js";
import { boundReached, spaceOf } from "./space.js";
import { Trials } from "./trials.js";
import { Tuner } from "./tuner.js";

export interface TuneOptions extends Omit<JobOptions, "timeLimit">, JobExtras, FolderOptions {
  /** Each with the `text` that asks for it again. */
  params: readonly (Asked & { text: string })[];
  /** The opponent whose games it should win. Without one, it searches for the highest mean. */
  against?: string;
  threads?: number;
  /** Stops the search, which then gives its best so far. */
  signal: AbortSignal;
}

function warningsOf(
  { idle, best, baseline, findings }: Tuner,
  { parameters, named }: Space,
  { probe }: Budget,
): string[] {
  const { history, failedTry } = findings;
  const failures = sum(history.map((round) => round.failures));
  const bounds = parameters.flatMap((parameter) => {
    const bound =
      idle.includes(parameter) || history.length === 0
        ? undefined
        : boundReached(parameter, best[parameter.key] as number);
    return bound === undefined
      ? []
      : [`${parameter.key} ended at its bound of ${bound}. A wider --param may do better.`];
  });
  const guessed = Object.keys(baseline).filter((key) => !Object.hasOwn(named, key) && !findings.failure);
  return [
    ...guessed.map(
      (key) =>
        `The bot cannot play without ${key}, so the winner is tested against the middle of its range, ${baseline[key]}.`,
    ),
    ...idle.map(
      ({ key }) =>
        `${key} changed nothing in ${plural(probe, "game")}, and is left as it was. Does it matter to this agent and card?`,
    ),
    ...bounds,
    ...(failedTry
      ? [
          `${failures > 1 ? `${count(failures)} tries` : "A try"} made the bot fail. The search counts that as the worst result.`,
        ]
      : []),
  ];
}

export class TuningRun {
  private readonly began = performance.now();
  readonly trials: Trials;
  readonly tuner: Tuner;
  private readonly options: TuneOptions & { games: number };
  private readonly lineup: Lineup;
  private readonly space: Space;
  private readonly budget: Budget;

  /** Checks everything that can be checked before any work. */
  constructor(options: TuneOptions) {
    const threads = threadCount(options.threads);
    const against = options.against === undefined ? [] : [options.against];
    const usual = DEFAULT_TUNING_GAMES[against.length > 0 ? "against" : "alone"];
    const games = wholeNumber(options.games ?? usual, option("games"), 1, MOST_TUNING_GAMES);
    const lineup = makeLineup({
      ...options,
      agents: options.agents.length > 0 ? [...options.agents, ...against] : [],
    });
    if (lineup.agents.length > 1 + against.length)
      throw new InputError(`tune takes one agent${against.length > 0 ? " and one opponent" : ""}. Name just one.`);
    this.options = { ...options, games };
    this.lineup = lineup;
    this.space = spaceOf(lineup.rules, lineup.agents[0], options.params);
    if (options.seats !== undefined && against.length === 0)
      throw badInput`${option("seats")} needs ${option("against", "optimal")}, to fill the other seats.`;
    const seats = seatsAt(options, lineup.agents.length) ?? lineup.agents.length;
    this.budget = budgetOf(games, this.space.parameters.length, seats);
    this.trials = new Trials(lineup, tableOf(lineup.agents.length, seats), threads);
    this.tuner = new Tuner(lineup, this.space, this.budget, this.trials);
  }

  /** From 0 to 1. */
  get done(): number {
    return this.trials.played / this.options.games;
  }

  finish(): Promise<{ record: Tuning; saved?: Saved }> {
    const { options, tuner, trials } = this;
    return inFolder({ ...options, alwaysSave: true }, { ...this.lineup, kind: "tune" }, async () => {
      const searching = tuner.run().then(() => true);
      const complete = await unlessAborted(searching, options.signal).finally(() => trials.close());
      const record = this.record(complete ?? false);
      return { record, saving: () => ({ files: tuningFiles(record), empty: record.history.length === 0 }) };
    });
  }

  private record(complete: boolean): Tuning {
    const { lineup, space, tuner, options } = this;
    const named = (params: Tuning["best"]["params"]): TunedAgent => ({
      agent: withParams(lineup.agents[0], params).source,
      params,
    });
    const flags = {
      agent: lineup.agents[0].source,
      against: options.against,
      seats: options.seats,
      param: options.params.length > 0 && options.params.map(({ text }) => text),
      games: options.games,
      seed: lineup.seed,
    };
    return {
      kind: "tune",
      version: 1,
      release: RELEASE,
      command: commandLine("tune", { ...flags, ...lineupFlags(lineup) }),
      rules: lineup.rules,
      seed: lineup.seed,
      games: this.trials.played,
      complete,
      seconds: (performance.now() - this.began) / 1000,
      against: options.against,
      seats: options.seats,
      parameters: space.parameters.map(({ key, low, high }) => ({ key, low, high })),
      start: { ...named(tuner.baseline), params: space.start, given: Object.keys(tuner.baseline) },
      best: named(tuner.best),
      ...structuredClone(tuner.findings),
      warnings: [...lostCommas(space.named), ...warningsOf(tuner, space, this.budget)],
    };
  }
}
