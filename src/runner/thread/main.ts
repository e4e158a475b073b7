/** The entry point of a piscina thread. */
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { setImmediate as nextTurn } from "node:timers/promises";
import { workerData } from "node:worker_threads";
import { AgentFault } from "../../agents/fault.js";
import { REROLLS } from "../../engine/dice.js";
import { Game } from "../../engine/game.js";
import type { TaskResult } from "../job.js";
import { Host } from "./host.js";
import type { Answer, Envelope, Question, ThreadData } from "./messages.js";
import { TaskPlayer } from "./play-task.js";
import type { Seat } from "./seat.js";

/** Sends all that bots print to their logs, and so keeps stdout for results. */
function captureOutput(host: Host): void {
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

function answerer(host: Host): (question: Question) => Promise<Answer> {
  const seats = new Map<string, Seat>();
  let game: Game;
  return async ({ agents: [agent], view, fresh }) => {
    const key = `${agent} ${view.seat}`;
    const seat = seats.get(key) ?? new (await import("./seat.js")).Seat(host, agent);
    seats.set(key, seat);
    if (fresh) seat.startBatch(view.game);
    // The game lasts the turn, so that its views share what they share in a run.
    if (fresh || view.rollsLeft === REROLLS) game = Game.at(host.tables, host.dealer, view);
    await seat.player([game]);
    return { move: game.moves[game.moves.length - 1] };
  };
}

function serve(data: ThreadData): (envelope: Envelope) => Promise<TaskResult | Answer> {
  const host = new Host(data);
  const tasks = new TaskPlayer(host);
  const answer = answerer(host);
  if (data.job.agents.some(({ kind }) => kind === "module")) captureOutput(host);
  return async (envelope) => {
    const { work } = envelope;
    try {
      await host.begin(envelope);
      const outcome = await ("view" in work ? answer(work) : tasks.play(work));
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
