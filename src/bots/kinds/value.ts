/** A value bot. It is asked about every card before its first game, and from then on plays from that table. */

import type { Params } from "../../agents/declaration.js";
import {
  isValue,
  noValue,
  tableStrategy,
  tableValue,
  type ValueBot,
  valueCard,
  whyUnplayable,
} from "../../agents/value.js";
import { RunError } from "../../common/errors.js";
import type { FailureKind } from "../../job/fault.js";
import { sheetsInPlay } from "../../solver/states.js";
import { type ValueFunction, valuesOnDemand } from "../../solver/value-function.js";
import type { AgentHost } from "../host.js";
import type { LoadedAgent } from "../loaded-agent.js";
import { describeThrown } from "../module.js";
import { type Filler, fillOnce, valueKey } from "../value-table.js";
import { type Plans, TableAgent } from "./table.js";

/** A module's function, or a served one. */
type ValueSource = Pick<Plans, "valuesWith" | "conduct"> & { fill: Filler };

export async function valueAgent(host: AgentHost, agent: number, source: ValueSource): Promise<LoadedAgent> {
  const table = host.valueTableOf(agent);
  await host.tabulating(agent, () => fillOnce(table, source.fill));
  const { values } = table;
  const message = whyUnplayable(host.solver.states(), values);
  if (message) throw host.fault(agent, { kind: "malformed-reply", message, game: null });
  return new TableAgent(host, { ...source, values, strategy: tableStrategy(valueKey(agent), values) });
}

/** Asks a module's `value` about cards, with the watchdog looking on. */
export class ModuleValues {
  constructor(
    private readonly host: AgentHost,
    private readonly agent: number,
    private readonly value: ValueBot,
  ) {}

  readonly fill: Filler = (values, onProgress) => {
    const { host } = this;
    const sheets = sheetsInPlay(host.tables);
    const ask = this.askingWith(host.setup.agents[this.agent].params);
    for (const [at, sheet] of sheets.entries()) {
      host.solver.states().eachReachable([sheet], (state, _, upperTotal) => {
        values[state] = ask(sheet, upperTotal);
      });
      onProgress(at / sheets.length);
    }
    host.heartbeat.leaveState();
  };

  /** For a few games with other parameters, it asks only about the cards that they meet. */
  readonly valuesWith = (params: Params, spare?: Float32Array): ValueFunction => {
    const { host } = this;
    const states = host.solver.states();
    const ask = this.askingWith(params);
    const fill = (sheet: number, values: Float32Array, first: number): void => {
      const totals = states.upperTotals(sheet);
      const asked = host.tables.unfilled(sheet) === 0 ? totals.length : states.firstReachable(sheet);
      for (let slot = 0; slot < totals.length; slot++) {
        values[first + slot] = slot < asked ? 0 : ask(sheet, totals[slot]);
        host.heartbeat.leaveState();
      }
    };
    return valuesOnDemand(states, fill, spare);
  };

  private askingWith(params: Params): (sheet: number, upperTotal: number) => number {
    const { host, agent, value } = this;
    const { tables, heartbeat } = host;
    const setup = { rules: tables.rules, params: host.paramsFor(agent, params) };
    return (sheet, upperTotal) => {
      const fail = (kind: FailureKind, message: string): never => {
        throw host.fault(agent, { kind, message, game: null, valueCard: valueCard(tables, sheet, upperTotal) });
      };
      let answer: unknown;
      heartbeat.enterState(sheet, upperTotal);
      try {
        answer = value(valueCard(tables, sheet, upperTotal), setup);
      } catch (error) {
        if (error instanceof RunError) throw error;
        fail("throws", describeThrown(error));
      }
      return isValue(answer) ? tableValue(answer) : fail("malformed-reply", noValue(answer));
    };
  }
}
