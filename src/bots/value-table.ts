/** Asks a value bot about every state, once for all the threads that share its table. */

import type { Params } from "../agents/declaration.js";
import { isValue, noValue, tableValue, type ValueBot, valueCard } from "../agents/value.js";
import { RunError } from "../common/errors.js";
import type { FailureKind } from "../job/fault.js";
import { type Allocator, floats, ints } from "../solver/allocator.js";
import { type States, sheetsInPlay } from "../solver/states.js";
import type { ValueFunction } from "../solver/strategy.js";
import { valuesOnDemand } from "../solver/strategy.js";
import type { AgentHost } from "./host.js";
import { describeThrown } from "./module.js";

export interface ValueTable {
  values: Float32Array;
  /** How many sheets are done, and how many there are. The second is 0 until a thread has claimed the work. */
  progress: Int32Array;
}

export const valueKey = (agent: number): string => `value ${agent}`;

export const valueTable = (states: States, from: Allocator): ValueTable => ({
  values: floats(from, states.count),
  progress: ints(from, 2),
});

/** From 0 to 1; undefined if it is not under way. */
export const tableProgress = ({ progress: [done, all] }: ValueTable): number | undefined =>
  done < all ? done / all : undefined;

function askAbout(
  host: AgentHost,
  agent: number,
  value: ValueBot,
  params: Params,
): (sheet: number, upperTotal: number) => number {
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

/** For a few games with other parameters, it asks only about the cards that they meet. */
export function valuesAsked(host: AgentHost, agent: number, value: ValueBot, params: Params): ValueFunction {
  const [states, ask] = [host.solver.states(), askAbout(host, agent, value, params)];
  return valuesOnDemand(states, (sheet) => {
    const unreachable = states.firstReachable(sheet) > 0 ? states.upperTotals(sheet)[0] : -1;
    return (upperTotal) => {
      const worth = upperTotal === unreachable || host.tables.unfilled(sheet) === 0 ? 0 : ask(sheet, upperTotal);
      host.heartbeat.leaveState();
      return worth;
    };
  });
}

/** The first thread to come fills the table, and the others wait. If it fails, their pool stops them. Returns the seconds that the bot took here. */
export function fillTable(host: AgentHost, agent: number, value: ValueBot, { values, progress }: ValueTable): number {
  let seconds = 0;
  const states = host.solver.states();
  const sheets = sheetsInPlay(host.tables);
  if (Atomics.compareExchange(progress, 1, 0, sheets.length) === 0) {
    const began = host.now;
    const ask = askAbout(host, agent, value, host.job.agents[agent].params);
    for (const sheet of sheets) {
      states.eachReachable([sheet], (state, _, upperTotal) => {
        values[state] = ask(sheet, upperTotal);
      });
      Atomics.add(progress, 0, 1);
    }
    host.heartbeat.leaveState();
    Atomics.notify(progress, 0);
    seconds = host.now - began;
  }
  for (let done = Atomics.load(progress, 0); done < sheets.length; done = Atomics.load(progress, 0))
    Atomics.wait(progress, 0, done);
  return seconds;
}
