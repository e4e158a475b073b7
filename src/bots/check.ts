import { addConduct, conductWarnings, solverUseOf, warningsField } from "../analysis/conduct.js";
import type { Conduct, TaskResult } from "../analysis/played.js";
import type { Checked } from "../analysis/record.js";
import { commandLine } from "../common/command-line.js";
import { range } from "../common/numbers.js";
import { Dealer } from "../engine/deal.js";
import type { Mover } from "../engine/driver.js";
import { DealtGame, type GameSnapshot } from "../engine/game.js";
import { tablesFor } from "../engine/rule-tables.js";
import { replayedFailure, rulesFlag } from "../job/commands.js";
import type { Failure } from "../job/fault.js";
import { AgentFault, type Fault } from "../job/fault.js";
import type { Lineup } from "../job/job.js";
import { DEFAULTS, isProcess } from "../job/job.js";
import { edgeCases } from "./edge-cases.js";
import type { Task } from "./task.js";

const MOST_GAMES = 200;
const REPEATED_GAMES = 3;
/** The made-up positions get game numbers that no game of the check has. */
const FIRST_EDGE_CASE = 1001;
const STAGE_MS = 1000;

/** A fresh copy of the agent under test. */
export interface BotCopy {
  mover(agent: number): Mover;
  run(task: Task): Promise<TaskResult>;
  close(): Promise<void>;
}

type Start = (lineup: Lineup & { quiet?: boolean }) => BotCopy;

const OWN_CARD =
  "It seems to keep its own card, and to expect one game at a time. Run it with --batch-size 1, " +
  "or read the card from each view, which is faster.";

/** Resolves to the agent's fault, or to nothing if there is none. */
const faultIn = (work: Promise<unknown>): Promise<AgentFault | undefined> =>
  work.then(
    () => undefined,
    (error) => (error instanceof AgentFault ? error : Promise.reject(error)),
  );

/** Tries the lineup's one agent for a few seconds. */
class Check {
  readonly found: Checked;
  private pool: BotCopy;
  private seconds = 0;
  private decisions = 0;
  private readonly conduct: Conduct = { usedSolver: false };

  constructor(
    private readonly job: Lineup,
    private readonly start: Start,
  ) {
    const [{ name, source }] = job.agents;
    this.found = {
      name,
      source,
      ok: false,
      positions: 0,
      games: 0,
      secondsPerDecision: null,
      repeats: null,
      usedSolver: false,
      keepsOwnCard: false,
    };
    this.pool = start(job);
  }

  async run(): Promise<Checked> {
    try {
      const fault = await faultIn(this.tryPositions());
      this.found.keepsOwnCard =
        fault !== undefined && fault.fault.position !== undefined && (await this.keepsOwnCard());
      if (fault && !this.found.keepsOwnCard) throw fault;
      if (fault) this.found.positions = 0;
      if (fault) await this.restart(true);
      await this.tryGames();
      this.found.repeats = await this.repeats();
      const seen = {
        usedSolver: solverUseOf(this.job.agents[0], this.conduct),
        ...warningsField(conductWarnings(this.job.agents[0], [this.conduct])),
      };
      return { ...this.found, ...seen, ok: true, secondsPerDecision: this.seconds / this.decisions };
    } catch (error) {
      if (!(error instanceof AgentFault)) throw error;
      return { ...this.found, failure: this.failureOf(error.fault) };
    } finally {
      await this.pool.close();
    }
  }

  private failureOf(fault: Fault): Failure {
    const { job, found } = this;
    const failure = replayedFailure(job, 0, fault);
    const ownCard = found.keepsOwnCard && isProcess(job.agents[0]) && job.batchSize > 1;
    if (!ownCard && failure.position && (failure.game ?? 0) < FIRST_EDGE_CASE) return failure;
    const flags = { ...rulesFlag(job), "batch-size": job.batchSize === DEFAULTS.batchSize ? undefined : job.batchSize };
    const message = ownCard ? OWN_CARD : fault.message;
    return { ...failure, message, game: null, reproduce: commandLine("check", flags, found.source) };
  }

  private async restart(quiet: boolean): Promise<void> {
    await this.pool.close();
    this.pool = this.start({ ...this.job, quiet });
  }

  /** Such a bot plays a whole game, but fails on that game's positions when it meets them out of order. */
  private async keepsOwnCard(): Promise<boolean> {
    const game = new DealtGame(tablesFor(this.job.rules), new Dealer(this.job.seed), 1, 1);
    const positions: GameSnapshot[] = [];
    await this.restart(true);
    if (await faultIn(this.playWhile(game, () => positions.push(game.snapshot()) > 0))) return false;
    await this.restart(true);
    for (const position of positions.reverse()) {
      if (await faultIn(this.pool.mover(0)(DealtGame.restore(game.tables, game.dealer, position)))) return true;
    }
    return false;
  }

  private async tryPositions(): Promise<void> {
    for (const game of edgeCases(tablesFor(this.job.rules), FIRST_EDGE_CASE)) {
      await this.pool.mover(0)(game);
      this.found.positions++;
    }
  }

  /** Games go as they do in `bench`, so a process also meets batches. */
  private async tryGames(): Promise<void> {
    const { found } = this;
    while (found.games < MOST_GAMES && this.seconds * 2000 < STAGE_MS) {
      const count = Math.min(found.games + 1, MOST_GAMES - found.games);
      const result = await this.pool.run({ seats: [{ agent: 0 }], first: found.games + 1, count });
      if ("fault" in result) throw new AgentFault(0, result.fault);
      const [{ seconds, decisions, ...conduct }] = result.sides;
      found.games += count;
      addConduct(this.conduct, conduct);
      this.seconds += seconds;
      this.decisions += decisions;
    }
  }

  /**
   * Plays new games, then the same on a fresh copy of the bot, and compares every move.
   * A slow bot gets as far as the time allows.
   */
  private async repeats(): Promise<boolean> {
    const deadline = performance.now() + STAGE_MS;
    const dealer = new Dealer(this.job.seed);
    const games = range(REPEATED_GAMES).map(
      (at) => new DealtGame(tablesFor(this.job.rules), dealer, MOST_GAMES + 1 + at, 1),
    );
    for (const game of games) await this.playWhile(game, () => performance.now() < deadline);
    await this.restart(false);
    for (const first of games) {
      const second = first.restarted();
      await this.playWhile(second, () => second.moves.length < first.moves.length);
      if (first.moves.join() !== second.moves.join()) return false;
    }
    return true;
  }

  private async playWhile(game: DealtGame, goOn: () => boolean): Promise<void> {
    const move = this.pool.mover(0);
    while (!game.over && goOn()) game.apply(await move(game));
  }
}

export const checkAgent = (lineup: Lineup, agent: number, start: Start): Promise<Checked> =>
  new Check({ ...lineup, agents: [lineup.agents[agent]] }, start).run();
