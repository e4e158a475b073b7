/** A Python file that calls `serve`. It is asked about observations or cards, in batches of bytes. */

import type { Params } from "../../agents/declaration.js";
import type { FinalCards } from "../../engine/final-cards.js";
import type { DealtGame } from "../../engine/game.js";
import type { TurnLog } from "../../engine/turn-log.js";
import { joined, messageParts } from "../../gym/messages.js";
import { ILLEGAL, numberedMove } from "../../gym/numbered-actions.js";
import { AgentFault } from "../../job/fault.js";
import { servedBatchSize } from "../../job/job.js";
import { CardRows } from "../card-rows.js";
import type { AgentHost } from "../host.js";
import type { LoadedAgent } from "../loaded-agent.js";
import { faultOf, PolicyGames } from "../policy-games.js";
import type { Serving } from "../protocol.js";
import type { Asker, Ruling, SeatDeals, SeatPlayer } from "../seat-player.js";
import { valueAgent } from "./value.js";

/** The way to one served process. */
class ServedProcess {
  private cards: { rows: CardRows; bytes: Uint8Array } | undefined;

  constructor(
    readonly host: AgentHost,
    readonly agent: number,
  ) {}

  async ask(params: Params, columns: ArrayBufferView[], views: number, bytesEach: number): Promise<ArrayBuffer> {
    const bytes = joined(messageParts(Object.keys(params).length > 0 ? params : undefined, columns));
    const reply = await this.host.askOutside(this.agent, { bytes, views, replyBytes: views * bytesEach });
    if ("fault" in reply) throw this.host.fault(this.agent, { ...reply.fault, game: null });
    return (reply.bytes as Uint8Array<ArrayBuffer>).buffer;
  }

  /** Asks for the value of every card. `onProgress` hears how far it is, from 0 to 1. */
  async fill(values: Float32Array, params: Params, onProgress?: (done: number) => void): Promise<void> {
    const { host } = this;
    const rows = this.cards?.rows ?? CardRows.inPlay(host.solver.states());
    this.cards ??= { rows, bytes: rows.bytes() };
    const { width, states } = rows;
    const size = servedBatchSize(host.setup);
    for (let first = 0; first < states.length; first += size) {
      const batch = this.cards.bytes.subarray(first * width, (first + size) * width);
      const answers = await this.ask(params, [batch], batch.length / width, Float64Array.BYTES_PER_ELEMENT);
      const fault = rows.store(new Float64Array(answers), values, first);
      if (fault) throw host.fault(this.agent, fault);
      onProgress?.(first / states.length);
    }
  }
}

class PolicyAsker implements Asker {
  readonly batchSize: number;
  readonly batchSizeAlone: number;
  readonly ruling: Ruling = (_, move) => move as number;
  private readonly policy: PolicyGames;

  constructor(
    private readonly served: ServedProcess,
    params: Params,
  ) {
    const { tables, dealer, setup } = served.host;
    this.batchSize = setup.batchSize;
    this.batchSizeAlone = servedBatchSize(setup);
    this.policy = new PolicyGames(tables, dealer, this.batchSizeAlone, async (columns, count) => {
      return new Int32Array(await served.ask(params, columns, count, Int32Array.BYTES_PER_ELEMENT));
    });
  }

  async play(games: readonly DealtGame[], seat: SeatPlayer): Promise<void> {
    const { host, agent } = this.served;
    const actions = await this.policy.actionsFor(games).catch((error) => {
      throw error instanceof AgentFault ? host.batchFault(agent, games, error.fault) : error;
    });
    for (const [at, game] of games.entries()) {
      const move = numberedMove(game.tables, game.sheet, game.roll, game.rollsLeft, actions[at]);
      if (move === ILLEGAL) throw host.fault(agent, faultOf(game, actions[at]));
      seat.answer(game, move);
    }
  }

  async playAlone(deals: SeatDeals, cards: FinalCards, offset: number, log?: TurnLog): Promise<number> {
    const { decisions, fault } = await this.policy.play(deals, cards, offset, log);
    if (fault) throw this.served.host.fault(this.served.agent, fault);
    return decisions;
  }
}

export async function servedAgent(host: AgentHost, agent: number, serving: Serving): Promise<LoadedAgent> {
  const served = new ServedProcess(host, agent);
  const own = host.setup.agents[agent].params;
  const conduct = () => ({ paramsRead: serving.params });
  if (serving.serve === "policy") return { askerFor: ({ params = own }) => new PolicyAsker(served, params), conduct };
  return valueAgent(host, agent, {
    fill: (values, onProgress) => served.fill(values, own, onProgress),
    async valuesWith(params) {
      const states = host.solver.states();
      const values = new Float32Array(states.count);
      await served.fill(values, params);
      return { states, values, countsBonuses: true };
    },
    conduct,
  });
}
