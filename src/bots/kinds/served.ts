/** A Python file that calls `serve`. It is asked about observations or cards, in batches of bytes. */

import type { Params } from "../../agents/declaration.js";
import { joined, messageParts } from "../../gym/messages.js";
import { servedBatchSize } from "../../job/job.js";
import { CardRows } from "../card-rows.js";
import type { AgentHost } from "../host.js";
import type { LoadedAgent } from "../loaded-agent.js";
import type { AskPolicy } from "../policy-games.js";
import type { Serving } from "../protocol.js";
import { PolicyAsker } from "./policy.js";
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

export async function servedAgent(host: AgentHost, agent: number, serving: Serving): Promise<LoadedAgent> {
  const served = new ServedProcess(host, agent);
  const own = host.setup.agents[agent].params;
  const conduct = () => ({ paramsRead: serving.params });
  if (serving.serve === "policy") {
    const asking =
      (params: Params): AskPolicy =>
      async (columns, count) =>
        new Int32Array(await served.ask(params, columns, count, Int32Array.BYTES_PER_ELEMENT));
    return { askerFor: ({ params = own }) => new PolicyAsker(host, agent, asking(params), serving.opponents), conduct };
  }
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
