import { type Answer, slipsOf } from "../analysis/answers.js";
import { addConduct, conductWarnings, forgivenOf, solverUseOf, warningsField } from "../analysis/conduct.js";
import { addSlips, type Conduct, type Slips, type TaskResult } from "../analysis/played.js";
import type { Checked } from "../analysis/record.js";
import { commandLine } from "../common/command-line.js";
import { range, sum } from "../common/numbers.js";
import { quote } from "../common/text.js";
import { Dealer } from "../engine/deal.js";
import type { Mover } from "../engine/driver.js";
import { DealtGame, type GameSnapshot } from "../engine/game.js";
import { tablesFor } from "../engine/rule-tables.js";
import { lineupFlags, replayedFailure } from "../job/commands.js";
import type { Failure } from "../job/fault.js";
import { AgentFault, type Fault } from "../job/fault.js";
import type { Lineup } from "../job/job.js";
import { batchSizeOf, isProcess, isSlow } from "../job/job.js";
import { edgeCases } from "./edge-cases.js";
import type { Task } from "./task.js";

const MOST_GAMES = 200;
const REPEATED_GAMES = 3;
/** The made-up positions get game numbers that no game of the check has. */
const FIRST_EDGE_CASE = 1001;
const STAGE_MS = 1000;
/** All that a slow bot is asked about. */
export const SLOW_POSITIONS = 10;

/** The positions, the games, and the games that are played twice. */
export function mostMoves({ rules }: Lineup): number {
  const tables = tablesFor(rules);
  const games = MOST_GAMES + 2 * REPEATED_GAMES + 2;
  return edgeCases(tables, FIRST_EDGE_CASE).length + games * tables.names.length * (tables.rerolls + 1);
}

/** A fresh copy of the agent under test. */
export interface BotCopy {
  mover(agent: number, onMove: (answers: Answer[], seconds: number) => void): Mover;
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
  private readonly inGames = { seconds: 0, decisions: 0 };
  /** What each single move took. */
  private readonly moveSeconds: number[] = [];
  private readonly slips: Slips = {};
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
      moves: 0,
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
        fault !== undefined && fault.fault.position !== undefined && this.mayAskMore && (await this.keepsOwnCard());
      if (fault && !this.found.keepsOwnCard) throw fault;
      if (fault) this.found.positions = 0;
      if (fault) await this.restart(true);
      if (this.slips.randomMoves === this.found.moves) throw this.tooManyRefused();
      if (!this.isSlow) await this.tryGames();
      const pace = this.isSlow ? this.singleMoves : this.inGames;
      if (!this.isSlow && !isSlow(pace)) this.found.repeats = await this.repeats();
      if (2 * (this.slips.randomMoves ?? 0) > this.found.moves) throw this.tooManyRefused();
      const seen = {
        ...(this.job.forgive && {
          forgiven: forgivenOf(this.found.moves, this.slips),
          refused: this.slips.firstRefused,
        }),
        usedSolver: solverUseOf(this.job.agents[0], this.conduct),
        ...warningsField(conductWarnings(this.job.agents[0], [this.conduct])),
      };
      return { ...this.found, ...seen, ok: true, secondsPerDecision: pace.seconds / pace.decisions };
    } catch (error) {
      if (!(error instanceof AgentFault)) throw error;
      return { ...this.found, failure: this.failureOf(error.fault) };
    } finally {
      await this.pool.close();
    }
  }

  /** The first move is left out, since it may have had to warm up. */
  private get singleMoves(): { seconds: number; decisions: number } {
    return { seconds: sum(this.moveSeconds.slice(1)), decisions: this.moveSeconds.length - 1 };
  }

  /** By its middling move, since on a busy machine any one may be held up. */
  private get isSlow(): boolean {
    const times = this.moveSeconds.slice(1).sort((a, b) => a - b);
    if (this.job.agents[0].kind === "llm") return true;
    return times.length >= 2 && isSlow({ seconds: times[(times.length - 1) >> 1], decisions: 1 });
  }

  /** A few moves are too few to call a bot slow by. */
  private get mayAskMore(): boolean {
    return this.job.agents[0].kind !== "llm" && (this.found.moves < SLOW_POSITIONS || !this.isSlow);
  }

  /** A score that is mostly that of random moves would say nothing of the bot. */
  private tooManyRefused(): AgentFault {
    const { randomMoves, firstRefused } = this.slips;
    const message = `${randomMoves} of its ${this.found.moves} moves had to be made at random. The first answer to be refused is below: ${firstRefused?.why}`;
    return new AgentFault(0, { kind: "malformed-reply", message, game: null, answer: quote(firstRefused?.answer) });
  }

  private mover(): Mover {
    return this.pool.mover(0, (answers, seconds) => {
      this.found.moves++;
      this.moveSeconds.push(seconds);
      for (const answer of answers) addSlips(this.slips, slipsOf(answer));
    });
  }

  private failureOf(fault: Fault): Failure {
    const { job, found } = this;
    const failure = replayedFailure(job, 0, fault);
    const ownCard = found.keepsOwnCard && isProcess(job.agents[0]) && batchSizeOf(job) > 1;
    if (!ownCard && failure.position && (failure.game ?? 0) < FIRST_EDGE_CASE) return failure;
    const message = ownCard ? OWN_CARD : fault.message;
    return { ...failure, message, game: null, reproduce: commandLine("check", lineupFlags(job), found.source) };
  }

  private async restart(quiet: boolean): Promise<void> {
    await this.pool.close();
    this.pool = this.start({ ...this.job, quiet });
  }

  /** Such a bot plays a whole game, but fails on that game's positions when it meets them out of order. */
  private async keepsOwnCard(): Promise<boolean> {
    const game = new DealtGame(tablesFor(this.job.rules), new Dealer(this.job.seed, this.job.rules), 1, 1);
    const positions: GameSnapshot[] = [];
    await this.restart(true);
    if (await faultIn(this.playWhile(game, () => this.mayAskMore && positions.push(game.snapshot()) > 0))) return false;
    if (!game.over) return false;
    await this.restart(true);
    for (const position of positions.reverse()) {
      if (await faultIn(this.mover()(DealtGame.restore(game.tables, game.dealer, position)))) return true;
    }
    return false;
  }

  private async tryPositions(): Promise<void> {
    const all = edgeCases(tablesFor(this.job.rules), FIRST_EDGE_CASE);
    // The first few are spread over all the kinds, in case they are all that is asked.
    const step = Math.ceil(all.length / SLOW_POSITIONS);
    const first = all.filter((_, at) => (all.length - 1 - at) % step === 0);
    for (const game of [...first, ...all.filter((each) => !first.includes(each))]) {
      if (this.found.positions >= first.length && this.isSlow) return;
      await this.mover()(game);
      this.found.positions++;
    }
  }

  /** Games go as they do in `bench`, so a process also meets batches. */
  private async tryGames(): Promise<void> {
    const { found } = this;
    while (found.games < MOST_GAMES && this.inGames.seconds * 2000 < STAGE_MS) {
      const count = Math.min(found.games + 1, MOST_GAMES - found.games);
      const result = await this.pool.run({ seats: [{ agent: 0 }], first: found.games + 1, count });
      if ("fault" in result) throw new AgentFault(0, result.fault);
      const [{ seconds, decisions, ...conduct }] = result.sides;
      found.games += count;
      found.moves += decisions;
      addSlips(this.slips, conduct);
      addConduct(this.conduct, conduct);
      this.inGames.seconds += seconds;
      this.inGames.decisions += decisions;
    }
  }

  /**
   * Plays new games, then the same on a fresh copy of the bot, and compares every move.
   * A slow bot gets as far as the time allows.
   */
  private async repeats(): Promise<boolean> {
    const deadline = performance.now() + STAGE_MS;
    const dealer = new Dealer(this.job.seed, this.job.rules);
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
    const move = this.mover();
    while (!game.over && goOn()) game.apply(await move(game));
  }
}

export const checkAgent = (lineup: Lineup, agent: number, start: Start): Promise<Checked> =>
  new Check({ ...lineup, agents: [lineup.agents[agent]] }, start).run();
