/** The course of a tuning: see which parameters matter, search, and test the winner. */

import type { Params } from "../agents/declaration.js";
import type { Side } from "../analysis/played.js";
import { confirmationOf, luckFreeMeans, scoreAndLuck } from "../analysis/tries.js";
import { withParams } from "../bots/spec.js";
import { sum } from "../common/numbers.js";
import { agentRandom } from "../engine/deal.js";
import { replayedFailure } from "../job/commands.js";
import type { Fault } from "../job/fault.js";
import { AgentFault } from "../job/fault.js";
import type { Job, Lineup } from "../job/job.js";
import type { Moments } from "../stats/moments.js";
import type { Budget } from "./budget.js";
import { Evolution } from "./evolution.js";
import type { Tuning } from "./record.js";
import { shareConfirmationOf, unitsADeal } from "./shares.js";
import type { Parameter, Space } from "./space.js";
import { paramsAt } from "./space.js";
import type { Trials } from "./trials.js";

type Findings = Pick<Tuning, "confirmation" | "history" | "failure" | "failedTry">;

/** A step is at most a quarter of a range. */
const STEPS_TO_THE_ENDS = 4;
const INNER_STEPS = 1.3;

export class Tuner {
  stage = "Loading";
  readonly findings: Findings = { confirmation: null, history: [] };
  /** The parameters that change nothing. */
  idle: Parameter[] = [];
  /** What the winner is tested against: the agent as it was named, or if that cannot play, the start of the search. */
  baseline: Params;
  private readonly search: Evolution;
  /** The winner is tested on the seed's first games, as `bench` would. The search has those after them. */
  private nextGame: number;

  constructor(
    private readonly lineup: Lineup,
    private readonly space: Space,
    private readonly budget: Budget,
    private readonly trials: Trials,
  ) {
    this.search = new Evolution(space.parameters, agentRandom(`tune:${lineup.seed}`, 1, 1));
    this.nextGame = budget.confirmation + 1;
    this.baseline = space.named;
  }

  get best(): Params {
    const { space, findings, idle } = this;
    if (findings.history.length === 0) return this.baseline;
    // One that changes nothing is left as it was, which may be not given at all.
    const values = Object.entries(paramsAt(space, this.search.best)).map(([key, value]) => [
      key,
      idle.some((each) => each.key === key) ? this.baseline[key] : value,
    ]);
    return Object.fromEntries(values.filter(([, value]) => value !== undefined));
  }

  private get hasOpponent(): boolean {
    return this.lineup.agents.length > 1;
  }

  async run(): Promise<void> {
    await this.tune().catch((error) => {
      if (!(error instanceof AgentFault)) throw error;
      const failure = replayedFailure(this.lineup, error.agent, { ...error.fault, entry: this.trials.entry });
      this.findings.failure = { agent: this.lineup.agents[error.agent].source, ...failure };
    });
  }

  private async tune(): Promise<void> {
    const { space, budget, findings } = this;
    let fault = await this.trials.load();
    if (fault && fault.kind !== "cannot-load" && this.fallBack()) fault = await this.trials.reload(space.start);
    if (fault) return this.fail(space.start, fault);
    this.stage = "Probing";
    const suspects = await this.idleAmong(space.parameters, space.start);
    // Before giving up, the second probe looks inside the ranges, where alone a parameter may matter.
    const allIdle = suspects.length === space.parameters.length;
    const inside = allIdle ? await this.idleAmong(suspects, space.start, INNER_STEPS) : [];
    if (allIdle && inside.length === suspects.length) this.idle = suspects;
    if (findings.failure || this.idle.length > 0) return;
    this.stage = "Tuning";
    for (let round = 1; round <= budget.rounds; round++) await this.playRound(round);
    // One that did nothing at the start may matter now that the others have moved.
    if (suspects.length > 0 && !allIdle) this.idle = await this.idleAmong(suspects, this.best);
    this.stage = "Testing";
    if (!findings.failure) await this.confirm();
  }

  /** Those with which the games are the same this many steps to either side. The agent must pass as it is. */
  private async idleAmong(parameters: Parameter[], params: Params, reach = STEPS_TO_THE_ENDS): Promise<Parameter[]> {
    const ends = parameters.flatMap(({ key, low, high, step, whole }) =>
      [-reach, reach].map((steps) => {
        const within = (value: number): number => Math.max(low, Math.min(value, high));
        const value = within(within(params[key] as number) + steps * step);
        return { ...params, [key]: whole ? Math.round(value) : value };
      }),
    );
    const [own] = await this.trials.play([params], this.nextGame, this.budget.probe);
    if (!Array.isArray(own)) this.fail(params, own);
    if (!Array.isArray(own)) return [];
    const sums = String(scoreAndLuck(own).products);
    const alike = (await this.measure(ends, this.budget.probe)).map((moments) => String(moments?.products) === sums);
    return parameters.filter((_, at) => alike[2 * at] && alike[2 * at + 1]);
  }

  private async playRound(round: number): Promise<void> {
    const { search, space } = this;
    const means = luckFreeMeans(
      await this.measure(
        search.ask().map((point) => paramsAt(space, point)),
        this.budget.games,
      ),
    );
    const played = means.filter((mean) => mean !== undefined);
    search.tell(means.map((mean) => mean ?? Number.NEGATIVE_INFINITY));
    this.findings.history.push({
      round,
      games: this.trials.played,
      mean:
        played.length > 0
          ? sum(played) / played.length / (this.hasOpponent ? unitsADeal(this.trials.entry.length) : 1)
          : null,
      failures: means.length - played.length,
      params: paramsAt(space, search.centre),
    });
  }

  /** Plays the tries on the next fresh dice. One that fails has no sums. */
  private async measure(tries: Params[], games: number): Promise<(Moments | undefined)[]> {
    const results = await this.trials.play(tries, this.nextGame, games);
    this.nextGame += games;
    return results.map((result, at) => {
      if (Array.isArray(result)) return scoreAndLuck(result);
      this.findings.failedTry ??= this.failureOf(tries[at], result);
      return undefined;
    });
  }

  private async confirm(): Promise<void> {
    const tries = [this.best, this.baseline];
    const games = this.budget.confirmation;
    const results = await this.trials.play(tries, 1, games);
    if (!Array.isArray(results[1]) && this.fallBack()) {
      tries[1] = this.baseline;
      this.trials.played -= games * this.trials.entry.length;
      [results[1]] = await this.trials.play([this.baseline], 1, games);
    }
    const failed = results.findIndex((result) => !Array.isArray(result));
    if (failed >= 0) return this.fail(tries[failed], results[failed] as Fault);
    const agents = tries.map((params, at) => ({
      ...withParams(this.lineup.agents[0], params),
      name: ["best", "start"][at],
    }));
    const job: Job = { ...this.lineup, agents, kind: "bench", games, review: true };
    this.findings.confirmation = this.hasOpponent
      ? shareConfirmationOf(results as Side[][], this.trials.entry.length)
      : confirmationOf(job, results as Side[][]);
  }

  /** Takes the start of the search for the baseline, and returns whether that is another. */
  private fallBack(): boolean {
    const differs = Object.keys(this.baseline).length < Object.keys(this.space.start).length;
    this.baseline = this.space.start;
    return differs;
  }

  private fail(params: Params, fault: Fault): void {
    this.findings.failure = this.failureOf(params, fault);
  }

  private failureOf(params: Params, fault: Fault): Tuning["failure"] {
    const spec = withParams(this.lineup.agents[0], params);
    const lineup = { ...this.lineup, agents: this.lineup.agents.with(0, spec) };
    return {
      agent: spec.source,
      ...replayedFailure(lineup, 0, { ...fault, entry: this.trials.entry }),
    };
  }
}
