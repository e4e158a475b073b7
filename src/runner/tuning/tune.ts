/** `tune`: options, the search, its record and its files. */

import { once } from "node:events";
import { lostCommas } from "../../agents/declaration.js";
import type { Budget } from "../../analysis/tuning/budget.js";
import { budgetOf, DEFAULT_TUNING_GAMES, MOST_TUNING_GAMES } from "../../analysis/tuning/budget.js";
import type { TunedAgent, Tuning } from "../../analysis/tuning/record.js";
import { withParams } from "../../bots/spec.js";
import { commandLine } from "../../common/command-line.js";
import { InputError } from "../../common/errors.js";
import { sum, wholeNumber } from "../../common/numbers.js";
import { option } from "../../common/phrase.js";
import { RELEASE } from "../../common/release.js";
import { rulesFlag } from "../../job/commands.js";
import type { Lineup } from "../../job/job.js";
import { count, plural } from "../../report/format.js";
import { tuningFiles } from "../../report/tuning-files.js";
import type { FolderOptions, Saved } from "../../store/folder.js";
import { type Folder, folderFor } from "../../store/folder.js";
import type { JobExtras, JobOptions } from "../options.js";
import { makeLineup } from "../options.js";
import { threadCount } from "../threads/thread-count.js";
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

  private constructor(
    private readonly options: TuneOptions & { games: number },
    private readonly lineup: Lineup,
    private readonly space: Space,
    private readonly budget: Budget,
    private readonly folder: Folder,
  ) {
    this.trials = new Trials(lineup, threadCount(options.threads));
    this.tuner = new Tuner(lineup, space, budget, this.trials);
  }

  /** Checks everything that can be checked before any work, and takes the folder. */
  static async open(options: TuneOptions): Promise<TuningRun> {
    threadCount(options.threads);
    const against = options.against === undefined ? [] : [options.against];
    const usual = DEFAULT_TUNING_GAMES[against.length > 0 ? "against" : "alone"];
    const games = wholeNumber(options.games ?? usual, option("games"), 1, MOST_TUNING_GAMES);
    const lineup = makeLineup({
      ...options,
      agents: options.agents.length > 0 ? [...options.agents, ...against] : [],
    });
    if (lineup.agents.length > 1 + against.length)
      throw new InputError(`tune takes one agent${against.length > 0 ? " and one opponent" : ""}. Name just one.`);
    const space = spaceOf(lineup.rules, lineup.agents[0], options.params);
    const budget = budgetOf(games, space.parameters.length, lineup.agents.length);
    const folder = await folderFor({ ...options, alwaysSave: true }, { ...lineup, kind: "tune" });
    return new TuningRun({ ...options, games }, lineup, space, budget, folder as Folder);
  }

  /** From 0 to 1. */
  get done(): number {
    return this.trials.played / this.options.games;
  }

  async finish(): Promise<{ tuning: Tuning; saved: Saved }> {
    const { signal } = this.options;
    try {
      const stopped = signal.aborted || once(signal, "abort");
      const complete = await Promise.race([
        this.tuner.run().then(() => true),
        Promise.resolve(stopped).then(() => false),
      ]);
      const tuning = this.record(complete);
      return {
        tuning,
        saved: await this.folder.save({ files: tuningFiles(tuning), empty: tuning.history.length === 0 }),
      };
    } finally {
      await this.trials.close();
      this.folder.close();
    }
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
      param: options.params.length > 0 && options.params.map(({ text }) => text),
      games: options.games,
      seed: lineup.seed,
    };
    return {
      ...{
        kind: "tune",
        version: 1,
        release: RELEASE,
        command: commandLine("tune", { ...flags, ...rulesFlag(lineup) }),
      },
      ...{ rules: lineup.rules, seed: lineup.seed, games: this.trials.played, complete },
      seconds: (performance.now() - this.began) / 1000,
      against: options.against,
      parameters: space.parameters.map(({ key, low, high }) => ({ key, low, high })),
      start: { ...named(tuner.baseline), params: space.start, given: Object.keys(tuner.baseline) },
      best: named(tuner.best),
      ...structuredClone(tuner.findings),
      warnings: [...lostCommas(space.named), ...warningsOf(tuner, space, this.budget)],
    };
  }
}
