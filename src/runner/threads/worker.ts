/** The entry point of a piscina thread. */
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { setImmediate as nextTurn } from "node:timers/promises";
import { workerData } from "node:worker_threads";
import { AgentFault } from "../../analysis/fault.js";
import type { TaskResult } from "../../analysis/job.js";
import { AgentHost } from "../../bots/host.js";
import { Seat } from "../../bots/seat.js";
import { REROLLS } from "../../engine/dice.js";
import { Game } from "../../engine/game.js";
import type { MoveRequest, MoveResult, ThreadData, ThreadMessage } from "./messages.js";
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
  const seats = new Map<string, Seat>();
  let game: Game;
  return async ({ agents: [agent], game: snapshot, fresh }) => {
    const key = `${agent} ${snapshot.seat}`;
    const seat = seats.get(key) ?? new Seat(host, agent);
    seats.set(key, seat);
    if (fresh) seat.startBatch(snapshot.number);
    // The game lasts the turn, so that its views share what they share in a run.
    if (fresh || snapshot.rollsLeft === REROLLS) game = Game.restore(host.tables, host.dealer, snapshot);
    await seat.player([game]);
    return { move: game.moves[game.moves.length - 1] };
  };
}

function serve({ setup, memory }: ThreadData): (message: ThreadMessage) => Promise<TaskResult | MoveResult> {
  const host = new AgentHost(setup, memory);
  const tasks = new TaskPlayer(host);
  const move = mover(host);
  if (setup.agents.some(({ kind }) => kind === "module")) captureOutput(host);
  return async ({ work, heartbeat, port }) => {
    try {
      await host.begin(work.agents, heartbeat, port);
      const outcome = await ("game" in work ? move(work) : tasks.play(work));
      // A promise that a bot left rejected surfaces now, in its own task.
      await nextTurn();
      return outcome;
    } catch (error) {
      // An error would lose its fields on the way to the main thread.
      if (error instanceof AgentFault) return { agent: error.agent, fault: error.fault };
      throw error;
    }
  };
}

export default serve(workerData);
