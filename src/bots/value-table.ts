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
  /** How many steps are done, and how many there are. The second is 0 until a thread has claimed the work. */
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

export function fillByAsking(host: AgentHost, agent: number, value: ValueBot): Filler {
  return (values, onProgress) => {
    const sheets = sheetsInPlay(host.tables);
    const ask = askAbout(host, agent, value, host.job.agents[agent].params);
    for (const [at, sheet] of sheets.entries()) {
      host.solver.states().eachReachable([sheet], (state, _, upperTotal) => {
        values[state] = ask(sheet, upperTotal);
      });
      onProgress(at / sheets.length);
    }
    host.heartbeat.leaveState();
  };
}

/** Gives every state its value, and tells how far it is from 0 to 1. */
export type Filler = (values: Float32Array, onProgress: (done: number) => void) => void | Promise<void>;

const STEPS = 1000;
const LOOK_MS = 50;

export const isFilled = ({ progress }: ValueTable): boolean => Atomics.load(progress, 0) === STEPS;

/** Fills a table with values that were worked out elsewhere. */
export function fillWith({ values, progress }: ValueTable, given: Float32Array): void {
  values.set(given);
  progress.fill(STEPS);
}

/**
 * The first thread to come fills the table, and the others wait. If it fails, their pool stops them, or one of them
 * tries in turn. Returns the seconds that it took here.
 */
export async function fillOnce({ values, progress }: ValueTable, fill: Filler): Promise<number> {
  while (Atomics.compareExchange(progress, 1, 0, STEPS) !== 0) {
    const done = Atomics.load(progress, 0);
    if (done === STEPS) return 0;
    Atomics.wait(progress, 0, done, LOOK_MS);
  }
  const began = performance.now();
  try {
    await fill(values, (done) => Atomics.store(progress, 0, Math.floor(done * STEPS)));
  } catch (error) {
    Atomics.store(progress, 1, 0);
    throw error;
  }
  Atomics.store(progress, 0, STEPS);
  Atomics.notify(progress, 0);
  return (performance.now() - began) / 1000;
}
