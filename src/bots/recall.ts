/** Wraps a seat with the log. It answers from there first, and logs what a costly agent answers anew. */

import type { Answer, SeatAnswers } from "../analysis/answers.js";
import { addConduct } from "../analysis/conduct.js";
import type { Conduct } from "../analysis/played.js";
import type { Player } from "../engine/driver.js";
import type { DealtGame } from "../engine/game.js";
import type { AgentFault } from "../job/fault.js";
import { isSlow } from "../job/job.js";
import type { Roster } from "./roster.js";
import type { SeatPlayer } from "./seat-player.js";
import { agentsIn, type Task } from "./task.js";

const keyOf = (deal: number, seat: number): string => `${deal} ${seat}`;

export class Recall {
  /** What the log has seen of the agent, which a copy that is never asked cannot show. */
  readonly conduct: Conduct = { usedSolver: false };
  /** By `keyOf`: each game's answers, as far as they are logged. */
  private readonly logged = new Map<string, Pick<SeatAnswers, "answers" | "resumable">>();
  /** By `keyOf`: the games that the agent was asked about after the log had begun them. */
  private readonly takenUp = new Set<string>();
  private readonly spent = { seconds: 0, decisions: 0 };

  constructor(
    private readonly roster: Roster,
    private readonly task: Task & { answers: SeatAnswers[] },
    private readonly place: number,
    private readonly player: SeatPlayer,
  ) {
    for (const line of task.answers) if (line.place === place) this.read(line);
    player.onAnswer = this.hear;
  }

  around(mover: Player): Player {
    return (games) => {
      // To trace a stray error, a cheap agent must really make its moves again.
      const recalls = this.logged.size > 0 && (!this.player.tracing || this.isCostly);
      if (!recalls || games.filter((game) => this.recallTurn(game)).length === 0) return mover(games);
    };
  }

  /** An agent that took a game up midway, and then broke a rule or missed a value, does remember. That game starts over. */
  startsOver({ agent, fault: { kind, game, position, message } }: AgentFault): boolean {
    const isLost =
      agent === this.player.agent &&
      (kind === "illegal-move" || (kind === "throws" && /\b(undefined|null)\b/.test(message)));
    if (!isLost || !game || !position || !this.takenUp.has(keyOf(game, position.seat))) return false;
    this.write({ deal: game, seat: position.seat, from: 0, answers: [], resumable: false });
    return true;
  }

  private get isCostly(): boolean {
    return this.player.asker.costly || isSlow(this.spent);
  }

  private read({ deal, seat, from, answers, resumable, conduct }: SeatAnswers): void {
    const before = this.logged.get(keyOf(deal, seat))?.answers ?? [];
    // A line that follows a lost one is of no use.
    if (from > before.length) return;
    this.logged.set(keyOf(deal, seat), { answers: [...before.slice(0, from), ...answers], resumable });
    addConduct(this.conduct, conduct);
  }

  private write(part: Omit<SeatAnswers, "agents" | "place" | "conduct">): void {
    const { task, place, roster, player } = this;
    const line = { agents: agentsIn(task), place, ...part, conduct: roster.conduct(player.agent) };
    roster.host.keep(line);
    task.answers.push(line);
    this.read(line);
  }

  /** Returns whether the log had any answer. */
  private recallTurn(game: DealtGame): boolean {
    const { player } = this;
    const { card } = game;
    const { turns } = card;
    const key = keyOf(game.number, game.seat);
    const known = this.logged.get(key);
    const from = player.answersIn(game).length;
    if (known && !known.resumable && from === 0) this.logged.delete(key);
    if (!known?.resumable || from >= known.answers.length) return false;
    for (const answer of known.answers.slice(from)) {
      if (card.turns > turns) break;
      player.seconds += answer.seconds;
      player.overhead -= answer.seconds;
      player.take(game, answer);
    }
    this.takenUp.add(key);
    return true;
  }

  private readonly hear = (game: DealtGame, seat: number, answers: readonly Answer[]): void => {
    const { spent, player } = this;
    const { seconds } = answers[answers.length - 1];
    // An answer that came with the start of a process has no time, and is taken to be costly until others have one.
    spent.seconds += seconds;
    if (seconds > 0) spent.decisions++;
    const from = this.logged.get(keyOf(game.number, seat))?.answers.length ?? 0;
    // Once a game is in the log, the rest of it goes there too, however quick.
    if (from >= answers.length || (from === 0 && spent.decisions > 0 && !this.isCostly)) return;
    const resumable = game.cards[seat - 1].full || !player.asker.remembers;
    this.write({ deal: game.number, seat, from, answers: answers.slice(from), resumable });
  };
}
