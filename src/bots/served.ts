/** A Python file that calls `serve`. It is asked about observations or cards, in batches of bytes. */

import type { Params } from "../agents/declaration.js";
import { joined, messageParts } from "../gym/messages.js";
import { servedBatchSize } from "../job/job.js";
import { CardRows } from "./card-rows.js";
import type { AgentHost } from "./host.js";
import { PolicyGames } from "./policy-games.js";
import type { Serving } from "./protocol.js";

/** Only its first reply tells that a process is served. The thread then starts its work again. */
export class IsServed extends Error {
  constructor(
    readonly agent: number,
    readonly serving: Serving,
  ) {
    super();
  }
}

export class ServedBot {
  private cards: { columns: CardRows; bytes: Uint8Array } | undefined;

  constructor(
    private readonly host: AgentHost,
    private readonly agent: number,
    readonly serving: Serving,
  ) {}

  policyGames(params: Params): PolicyGames {
    const { tables, dealer, job } = this.host;
    return new PolicyGames(tables, dealer, servedBatchSize(job), async (columns, count) => {
      return new Int32Array(await this.ask(params, columns, count, Int32Array.BYTES_PER_ELEMENT));
    });
  }

  /** Asks about every card. `onProgress` hears how far it is, from 0 to 1. */
  async fill(values: Float32Array, params: Params, onProgress?: (done: number) => void): Promise<void> {
    const { host } = this;
    const columns = this.cards?.columns ?? CardRows.inPlay(host.solver.states());
    this.cards ??= { columns, bytes: columns.bytes() };
    const { width, states } = columns;
    for (let first = 0, size = servedBatchSize(host.job); first < states.length; first += size) {
      const rows = this.cards.bytes.subarray(first * width, (first + size) * width);
      const answers = await this.ask(params, [rows], rows.length / width, Float64Array.BYTES_PER_ELEMENT);
      const fault = columns.store(new Float64Array(answers), values, first);
      if (fault) throw host.fault(this.agent, fault);
      onProgress?.(first / states.length);
    }
  }

  private async ask(
    params: Params,
    columns: ArrayBufferView[],
    views: number,
    bytesEach: number,
  ): Promise<ArrayBuffer> {
    const bytes = joined(messageParts(Object.keys(params).length > 0 ? params : undefined, columns));
    const reply = await this.host.askProcess(this.agent, { bytes, views, replyBytes: views * bytesEach });
    if ("fault" in reply) throw this.host.fault(this.agent, { ...reply.fault, game: null });
    return (reply.bytes as Uint8Array<ArrayBuffer>).buffer;
  }
}
