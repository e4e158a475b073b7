/** A built-in agent that plans each turn for an aim. It takes many games at once, so that they share the planning. */

import type { Params } from "../../agents/declaration.js";
import type { DealtGame } from "../../engine/game.js";
import { isKeep } from "../../engine/moves.js";
import type { CardState } from "../../engine/scorecard.js";
import { type Aim, type Moves, movesFor, planAndValue, type Turn } from "../../solver/aims/aim.js";
import { RACE, YARDSTICK } from "../../solver/aims/win.js";
import { type Decision, judgeMove, turnOf } from "../../solver/judge.js";
import type { Solver } from "../../solver/solver.js";
import type { AgentHost } from "../host.js";
import type { LoadedAgent } from "../loaded-agent.js";
import type { Asker, Ruling, SeatPlayer } from "../seat-player.js";

const GAMES_AT_ONCE = 2048;

/** The games that stand at one turn. */
interface Alike extends Turn {
  games: DealtGame[];
}

const cardOrder = (a: CardState, b: CardState): number =>
  a.sheet - b.sheet || a.upperTotal - b.upperTotal || a.total - b.total;

function turnOrder(a: Turn, b: Turn): number {
  let order = cardOrder(a.card, b.card) || a.opponents.length - b.opponents.length;
  for (let at = 0; order === 0 && at < a.opponents.length; at++) order = cardOrder(a.opponents[at], b.opponents[at]);
  return order;
}

/** In order of their cards, so that neighbours read the same parts of a table. */
function alikeTurns(games: readonly DealtGame[]): Alike[] {
  const all = games.map((game): Alike => {
    const { card, opponents } = turnOf(game);
    return { card, opponents, games: [game] };
  });
  const turns: Alike[] = [];
  for (const turn of all.sort(turnOrder)) {
    const last = turns[turns.length - 1];
    if (last && turnOrder(last, turn) === 0) last.games.push(turn.games[0]);
    else turns.push(turn);
  }
  return turns;
}

function follow({ games }: Alike, moves: Moves, seat: SeatPlayer): void {
  for (const game of games) {
    do seat.answer(game, moves(game.roll, game.rollsLeft));
    while (!seat.tracing && isKeep(game.lastMove));
  }
}

class AimingAsker implements Asker {
  readonly batchSize = GAMES_AT_ONCE;
  readonly instant = true;
  readonly ruling: Ruling = (_, move) => move as number;

  constructor(
    private readonly host: AgentHost,
    private readonly aimIn: (turn: Turn) => Aim,
  ) {}

  play(games: readonly DealtGame[], seat: SeatPlayer): void {
    const { solver, setup } = this.host;
    const turns = alikeTurns(games);
    const aims = turns.map(this.aimIn);
    if (aims[0].planAll && aims.every((aim) => aim === aims[0])) {
      aims[0].planAll(solver, turns, (at, moves) => follow(turns[at], moves, seat));
      return;
    }
    const judges = setup.review && !seat.tracing && games.every(({ turnStarts }) => turnStarts);
    for (const [at, turn] of turns.entries()) {
      if (judges && aims[at] === RACE) this.playJudged(turn, seat);
      else follow(turn, movesFor(solver, aims[at], turn, solver.planner), seat);
    }
  }

  /** A review would plan this very turn again, so its decisions are kept for that. */
  private playJudged(turn: Alike, seat: SeatPlayer): void {
    const { solver, judged } = this.host;
    const [plan, before] = planAndValue(solver, YARDSTICK, turn);
    for (const game of turn.games) {
      const decisions: Decision[] = judged.get(game) ?? [];
      const round = game.card.turns + 1;
      judged.set(game, decisions);
      let value = before;
      do {
        const { roll, rollsLeft } = game;
        const decision = judgeMove(plan, value, { seat: game.seat, round, card: turn.card, roll, rollsLeft });
        decisions[game.moves.length] = decision;
        value = decision.value;
        seat.answer(game, decision.move);
      } while (isKeep(game.lastMove));
    }
  }
}

export function agentWithAim(
  host: AgentHost,
  own: Params,
  aimIn: (solver: Solver, params: Params) => (turn: Turn) => Aim,
): LoadedAgent {
  return { askerFor: ({ params = own }) => new AimingAsker(host, aimIn(host.solver, params)) };
}
