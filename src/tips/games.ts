/** What a thread does for a search: it plays a task's games once under each of several lists of tips. */

import type { Choosing } from "../analysis/leaks/samples.js";
import { emptyLeakTally, NOTABLE_LOSS, UNITS_PER_POINT } from "../analysis/leaks/tally.js";
import { type Side, sideOf } from "../analysis/played.js";
import type { AgentHost } from "../bots/host.js";
import type { Roster } from "../bots/roster.js";
import type { Wrapper } from "../bots/seat-player.js";
import type { Task } from "../bots/task.js";
import { range } from "../common/numbers.js";
import { FinalCards } from "../engine/final-cards.js";
import { DealtGame } from "../engine/game.js";
import { boxMove } from "../engine/moves.js";
import { TurnLog } from "../engine/turn-log.js";
import { DrivenGames } from "../runner/threads/driven-games.js";
import type { Extension } from "../runner/threads/task-player.js";
import { type Judged, judgeTurns } from "../solver/bulk-judge.js";
import { boxByPars, type Pars } from "./pars.js";
import type { StudyPart } from "./study.js";
import { studyPart } from "./study.js";
import { type Tip, USUAL_KEEP, type Vocabulary, vocabularyFor } from "./tip.js";

const choosing = ({ card, roll, rollsLeft }: DealtGame, move: number): Choosing => ({
  sheet: card.sheet,
  upperTotal: card.upperTotal,
  roll,
  rollsLeft,
  move,
});

export interface TipsToPlay {
  lists: readonly (readonly Tip[])[];
  /** For a sheet, where no agent is asked: the pars that go with each list. */
  pars?: readonly Pars[];
  /** Asks for a study of the one list, in place of its luck. */
  study?: boolean;
}

export type StudiedSide = Side & { study: StudyPart };

/** Lets an agent answer, and then follows the first tip that applies. `onAnswer` hears what the agent itself chose. */
const withTips =
  (vocabulary: Vocabulary, tips: readonly Tip[], onAnswer?: (game: DealtGame, spot: Choosing) => void): Wrapper =>
  (inner) =>
  (game, answer) => {
    const spot = choosing(game, inner(game, answer) as number);
    onAnswer?.(game, spot);
    return vocabulary.follow(tips, spot) ?? spot.move;
  };

class TipGames {
  private readonly host: AgentHost;
  /** One for all the lists. They meet the same dice, so many of their turns are planned only once. */
  private readonly log: TurnLog;
  private readonly studied: Choosing[][] = [];

  constructor(
    private readonly roster: Roster,
    private readonly task: Task,
    private readonly asked: TipsToPlay,
  ) {
    this.host = roster.host;
    this.log = new TurnLog(this.host.tables, task.count * asked.lists.length);
  }

  /** A side for each list. */
  async play(): Promise<(Side | StudiedSide)[]> {
    const { host, asked } = this;
    const cards: FinalCards[] = [];
    for (const [at, tips] of asked.lists.entries())
      cards.push(asked.pars ? this.alone(tips, asked.pars[at], at) : await this.aheadOfAgent(tips, at));
    const sides = cards.map((each) => ({ ...sideOf(host.tables, each), ...host.conduct(0), decisions: 0, seconds: 0 }));
    return host.reviewing((solver) => {
      if (asked.study)
        return [
          {
            ...sides[0],
            study: studyPart(
              vocabularyFor(host.tables.rules, asked.pars !== undefined),
              solver.solution(),
              this.studied.flat(),
            ),
          },
        ];
      const judged = judgeTurns(solver.solution(), this.log);
      return sides.map((side, at) => ({ ...side, review: this.reviewOf(judged, at) }));
    });
  }

  private alone(tips: readonly Tip[], pars: Pars, list: number): FinalCards {
    const { tables, dealer } = this.host;
    const { first, count } = this.task;
    const vocabulary = vocabularyFor(tables.rules, true);
    const cards = new FinalCards(count);
    for (let at = 0; at < count; at++) {
      const game = new DealtGame(tables, dealer, first + at, 1);
      const decisions = [] as Choosing[];
      while (!game.over) {
        const spot = choosing(game, 0);
        const mayRoll = spot.rollsLeft > 0;
        spot.move = mayRoll ? vocabulary.moves[USUAL_KEEP.move].of(spot) : boxMove(boxByPars(tables, pars, spot));
        const move = mayRoll ? (vocabulary.follow(tips, spot) ?? spot.move) : spot.move;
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
    // A batch that was too slow is played again, so a game's number would not tell its decisions apart.
    const decisions = new Map<DealtGame, Choosing[]>();
    const remember = (game: DealtGame, spot: Choosing): void => {
      decisions.set(game, [...(decisions.get(game) ?? []), spot]);
    };
    const onGame = (game: DealtGame, at: number): void => {
      this.log.add(list * task.count + at, game);
      this.studied[at] = decisions.get(game) ?? [];
    };
    const players = await this.roster.seat(task.seats, withTips(vocabulary, tips, asked.study ? remember : undefined));
    const [cards] = await new DrivenGames(host, task, players, onGame).play();
    return cards;
  }

  /** As much of a review as a luck-free mean needs. */
  private reviewOf({ luck, losses }: Judged, list: number): Side["review"] {
    const { count } = this.task;
    const steps = this.log.turnsPerGame * this.log.stepsPerTurn;
    const games = range(count).map((at) => list * count + at);
    const isLosing = (game: number): boolean => {
      let lost = 0;
      for (let step = game * steps; step < (game + 1) * steps; step++) lost += losses[step];
      return lost >= NOTABLE_LOSS;
    };
    return {
      luck: Int32Array.from(games, (game) => Math.round(luck[game] * UNITS_PER_POINT)),
      leaks: { ...emptyLeakTally(), losingGames: games.filter(isLosing).length },
    };
  }
}

export const play: Extension<TipsToPlay> = (roster, task, input) => new TipGames(roster, task, input).play();
