/** The entry point of a piscina thread. */

import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { workerData } from "node:worker_threads";
import { BotPlayer } from "../../bots/bot-player.js";
import { AgentHost, type PoolMemory } from "../../bots/host.js";
import { IsServed } from "../../bots/served.js";
import { messageOf } from "../../common/errors.js";
import { DealtGame } from "../../engine/game.js";
import { AgentFault } from "../../job/fault.js";
import { isProcess } from "../../job/job.js";
import type {
  MoveRequest,
  MoveResult,
  ResultOf,
  ThreadData,
  ThreadMessage,
  ThreadReply,
  ValuesResult,
  Work,
} from "./messages.js";
import { ASKING_THE_POOL } from "./table-requests.js";
import { TaskPlayer } from "./task-player.js";

/** Sends all that bots print to their logs, and so keeps stdout for results. */
function captureOutput(host: AgentHost): void {
  const write = (chunk: string | Uint8Array, ...rest: unknown[]): boolean => {
    host.print(typeof chunk === "string" ? chunk : Buffer.from(chunk).toString());
    const done = rest.at(-1);
    if (typeof done === "function") done();
    return true;
  };
  process.stdout.write = write;
  process.stderr.write = write;
  // Fast loggers skip the stream and write to its descriptor.
  const { writeSync } = fs;
  fs.writeSync = (descriptor: number, ...rest: unknown[]): number =>
    Reflect.apply(writeSync, fs, [descriptor === 1 ? 2 : descriptor, ...rest]);
  syncBuiltinESMExports();
}

function mover(host: AgentHost): (request: MoveRequest) => Promise<MoveResult> {
  const seats = new Map<string, BotPlayer>();
  let game: DealtGame;
  return async ({ agents: [agent], game: snapshot, fresh }) => {
    const key = `${agent} ${snapshot.seat}`;
    const seat = seats.get(key) ?? new BotPlayer(host, agent);
    seats.set(key, seat);
    seat.tracing = true;
    if (fresh) seat.startBatch(snapshot.number);
    // The game lasts the turn, so that its views share what they share in a run.
    if (fresh || snapshot.rollsLeft === host.tables.rerolls)
      game = DealtGame.restore(host.tables, host.dealer, snapshot);
    await seat.player([game]);
    return { move: game.moves[game.moves.length - 1] };
  };
}

async function valuesOf(host: AgentHost, { valueTables }: PoolMemory, agent: number): Promise<ValuesResult> {
  if (isProcess(host.job.agents[agent]) && !host.strategy(agent)) {
    // Only its reply to a move tells what a process is.
    await new BotPlayer(host, agent).player([new DealtGame(host.tables, host.dealer, 1, 1)]);
    if (!host.servedPolicy(agent)) host.stale.add(agent);
  }
  return {
    values: host.strategy(agent) && valueTables?.get(agent)?.values.slice(),
    ...host.conduct(agent),
  };
}

function serve({ setup, memory }: ThreadData): (message: ThreadMessage) => Promise<ThreadReply> {
  const host = new AgentHost(setup, memory, ASKING_THE_POOL);
  const tasks = new TaskPlayer(host);
  let move = mover(host);
  if (host.strays) captureOutput(host);
  const perform = async (work: Work): Promise<ResultOf> => {
    try {
      if ("values" in work) return await valuesOf(host, memory, work.agents[0]);
      return await ("game" in work ? move(work) : tasks.play(work));
    } catch (error) {
      if (!(error instanceof IsServed)) throw error;
      await host.adopt(error);
      // An opponent that keeps its own card must not see the same game start twice.
      for (const agent of work.agents) if (!host.strategy(agent) && !host.servedPolicy(agent)) host.stale.add(agent);
      move = mover(host);
      return perform(work);
    }
  };
  return async ({ work, heartbeat, port }) => {
    try {
      await host.begin(work.agents, heartbeat, port);
      return await perform(work);
    } catch (error) {
      // An error would lose its class and fields on the way to the main thread.
      if (!(error instanceof AgentFault)) return { error: messageOf(error) };
      const { agent, fault, unsure } = error;
      return host.globals.doubt({ agent, fault, unsure });
    }
  };
}

export default serve(workerData);
