/** Plays a task's games once under each of several lists of tips. */
import type { Choosing } from "../../analysis/leaks/samples.js";
import { emptyLeakTally, NOTABLE_LOSS, UNITS_PER_POINT } from "../../analysis/leaks/tally.js";
import { type Side, sideOf } from "../../analysis/played.js";
import { studyPart } from "../../analysis/tips/study.js";
import { FALLBACKS, type Tip, vocabularyFor } from "../../analysis/tips/tip.js";
import type { AgentHost } from "../../bots/host.js";
import type { Task, TipTask } from "../../bots/task.js";
import { range } from "../../common/numbers.js";
import { THROWS_PER_TURN } from "../../engine/deal.js";
import { FinalCards } from "../../engine/final-cards.js";
import { DealtGame } from "../../engine/game.js";
import { TurnLog } from "../../engine/turn-log.js";
import { type Judged, judgeTurns } from "../../solver/bulk-judge.js";
import { DrivenGames } from "./driven-games.js";

const choosing = ({ card, roll, rollsLeft }: DealtGame, move: number): Choosing => ({
  sheet: card.sheet,
  upperTotal: card.upperTotal,
  roll,
  rollsLeft,
  move,
});

export class TipGames {
  /** One for all the lists. They meet the same dice, so many of their turns are planned only once. */
  private readonly log: TurnLog;
  private readonly studied: Choosing[][] = [];

  constructor(
    private readonly host: AgentHost,
    private readonly task: Task,
    private readonly asked: TipTask,
  ) {
    this.log = new TurnLog(host.tables, task.count * asked.lists.length);
  }

  /** A side for each list. */
  async play(): Promise<Side[]> {
    const { host, asked } = this;
    const cards: FinalCards[] = [];
    for (const [at, tips] of asked.lists.entries())
      cards.push(asked.whole ? this.alone(tips, at) : await this.aheadOfAgent(tips, at));
    const sides = cards.map((each) => ({ ...sideOf(host.tables, each), ...host.conduct(0), decisions: 0, seconds: 0 }));
    return host.reviewing((solver) => {
      if (asked.study)
        return [
          { ...sides[0], study: studyPart(vocabularyFor(host.tables.rules), solver.solution(), this.studied.flat()) },
        ];
      const judged = judgeTurns(solver.solution(), this.log);
      return sides.map((side, at) => ({ ...side, review: this.reviewOf(judged, at) }));
    });
  }

  private alone(tips: readonly Tip[], list: number): FinalCards {
    const { tables, dealer } = this.host;
    const { first, count } = this.task;
    const [vocabulary, cards] = [vocabularyFor(tables.rules), new FinalCards(count)];
    for (let at = 0; at < count; at++) {
      const [game, decisions] = [new DealtGame(tables, dealer, first + at, 1), [] as Choosing[]];
      while (!game.over) {
        const spot = choosing(game, 0);
        spot.move = vocabulary.follow(FALLBACKS, spot) as number;
        const move = vocabulary.follow(tips, spot) ?? spot.move;
        if (this.asked.study) decisions.push(spot);
        this.log.addMove(list * count + at, game.card.turns, spot, move);
        game.apply(move);
      }
      cards.set(at, game.cards[0]);
      this.studied[at] = decisions;
    }
    return cards;
  }

  private async aheadOfAgent(tips: readonly Tip[], list: number): Promise<FinalCards> {
    const { host, task, asked } = this;
    const vocabulary = vocabularyFor(host.tables.rules);
    // By game and not by number, since a batch that was too slow is played again.
    const decisions = new Map<DealtGame, Choosing[]>();
    const overrule = (game: DealtGame, answer: number): number => {
      const spot = choosing(game, answer);
      if (asked.study) decisions.set(game, [...(decisions.get(game) ?? []), spot]);
      return vocabulary.follow(tips, spot) ?? answer;
    };
    const onGame = (game: DealtGame, at: number): void => {
      this.log.add(list * task.count + at, game);
      this.studied[at] = decisions.get(game) ?? [];
    };
    const games = new DrivenGames(host, task, onGame, { overrule });
    await games.play();
    return games.cards[0];
  }

  /** As much of a review as a luck-free mean needs. */
  private reviewOf({ luck, losses }: Judged, list: number): Side["review"] {
    const { count } = this.task;
    const steps = this.log.turnsPerGame * THROWS_PER_TURN;
    const games = range(count).map((at) => list * count + at);
    const isLosing = (game: number): boolean =>
      losses.subarray(game * steps, (game + 1) * steps).reduce((a, b) => a + b) >= NOTABLE_LOSS;
    return {
      luck: Int32Array.from(games, (game) => Math.round(luck[game] * UNITS_PER_POINT)),
      leaks: { ...emptyLeakTally(), losingGames: games.filter(isLosing).length },
    };
  }
}
