/** A Python policy, which turns a batch of observations into numbered actions. */

import { IllegalMoveError } from "../../common/errors.js";
import type { DealtGame } from "../../engine/game.js";
import { ILLEGAL, numberedMove } from "../../gym/numbered-actions.js";
import { AgentFault } from "../../job/fault.js";
import { batchSizeOf, servedBatchSize } from "../../job/job.js";
import { plural } from "../../report/format.js";
import type { AgentHost } from "../host.js";
import { type AskPolicy, faultOf, PolicyGames } from "../policy-games.js";
import type { Asker, Ruling, SeatPlayer } from "../seat-player.js";

export class PolicyAsker implements Asker {
  readonly batchSize: number;
  readonly batchSizeAlone: number | undefined;
  readonly playAlone: Asker["playAlone"];
  readonly ruling: Ruling = (game, action) => {
    const move = numberedMove(game.tables, game.sheet, game.roll, game.rollsLeft, action as number);
    if (move === ILLEGAL) throw new IllegalMoveError(faultOf(game, action as number).message);
    return move;
  };
  private readonly policy: PolicyGames;

  /** `opponents` is how many cards of others its observations have. */
  constructor(
    private readonly host: AgentHost,
    agent: number,
    ask: AskPolicy,
    private readonly opponents: number,
  ) {
    const { tables, dealer, setup } = host;
    this.batchSize = batchSizeOf(setup);
    this.policy = new PolicyGames(tables, dealer, servedBatchSize(setup), ask, opponents);
    if (opponents > 0) return;
    this.batchSizeAlone = servedBatchSize(setup);
    this.playAlone = async (...asked) => {
      const { decisions, fault } = await this.policy.play(...asked);
      if (fault) throw host.fault(agent, fault);
      return decisions;
    };
  }

  async play(games: readonly DealtGame[], seat: SeatPlayer): Promise<void> {
    const { host } = this;
    this.checkTable(games[0].cards.length - 1, seat.agent);
    const began = host.now;
    const actions = await this.policy.actionsFor(games).catch((error) => {
      throw error instanceof AgentFault ? host.batchFault(seat.agent, games, error.fault) : error;
    });
    seat.answerAll(games, actions, host.now - began);
  }

  /** A trial move, as `check` asks for, has no opponents and gets empty cards for them. */
  private checkTable(present: number, agent: number): void {
    const { opponents, host } = this;
    const isTrial = present === 0 && host.setup.kind !== "bench";
    if (opponents === 0 || opponents === present || isTrial) return;
    const message = `It was served for ${plural(opponents, "opponent")}, and has ${present} here. Play it in a match of ${opponents + 1} seats.`;
    throw host.fault(agent, { kind: "cannot-load", message, game: null });
  }
}
