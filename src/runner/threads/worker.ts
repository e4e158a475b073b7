/** The entry point of a pool's thread. */

import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { workerData } from "node:worker_threads";
import { DOUBT } from "../../bots/blame.js";
import { MustPlayApart } from "../../bots/globals.js";
import { AgentHost } from "../../bots/host.js";
import { Roster } from "../../bots/roster.js";
import { agentsIn, type LoadRequest, type LoadResult } from "../../bots/task.js";
import { messageOf } from "../../common/errors.js";
import { DealtGame } from "../../engine/game.js";
import { AgentFault } from "../../job/fault.js";
import { isProcess } from "../../job/job.js";
import type { ResultOf, ThreadData, ThreadMessage, ThreadReply, Work } from "./messages.js";
import { MovePlayer } from "./move-player.js";
import { keepInPool, POOL_STORE } from "./pool-requests.js";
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

async function load(roster: Roster, { seats }: LoadRequest): Promise<LoadResult> {
  const { host } = roster;
  const [player] = await roster.seat(seats);
  const { agent, asker } = player;
  if (isProcess(host.setup.agents[agent]) && !player.playsAlone) {
    // A trial move shows whether the process calls Python's `serve`. If it does not, it is restarted before its real games.
    await player.play([new DealtGame(host.tables, host.dealer, 1, 1)]);
    if (player.asker === asker) host.stale.add(agent);
  }
  return { values: (await roster.agent(agent)).values?.slice(), ...roster.conduct(agent) };
}

function serve({ setup, memory }: ThreadData): (message: ThreadMessage) => Promise<ThreadReply> {
  const host = new AgentHost(setup, memory, POOL_STORE);
  const roster = new Roster(host);
  const tasks = new TaskPlayer(roster);
  const moves = new MovePlayer(roster);
  if (host.strays) captureOutput(host);
  const perform = (work: Work): Promise<ResultOf> => {
    if ("load" in work) return load(roster, work);
    return "game" in work ? moves.play(work) : tasks.play(work);
  };
  return async ({ id, work, heartbeat, port }) => {
    try {
      host.onAnswers = (line) => keepInPool(id, line);
      host.begin(agentsIn(work), heartbeat, port);
      // Neither a result nor a fault stands if the modules may have affected each other.
      return await perform(work).finally(() => host.checkGlobals());
    } catch (error) {
      // An error would lose its class and fields on the way to the main thread, so it goes as plain data.
      if (error instanceof MustPlayApart) return DOUBT;
      return error instanceof AgentFault ? { agent: error.agent, fault: error.fault } : { error: messageOf(error) };
    }
  };
}

export default serve(workerData);
