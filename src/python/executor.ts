/** Plays the games of Python's own policies on this thread, which has the pipe. */

import type { Keep } from "../analysis/answers.js";
import type { TaskResult } from "../analysis/played.js";
import { AgentHost } from "../bots/host.js";
import { PolicyAsker } from "../bots/kinds/policy.js";
import { Roster } from "../bots/roster.js";
import type { Task } from "../bots/task.js";
import { range } from "../common/numbers.js";
import { AgentFault } from "../job/fault.js";
import type { Job } from "../job/job.js";
import type { Executor } from "../runner/executor.js";
import { TaskPlayer } from "../runner/threads/task-player.js";
import type { TableSource } from "../solver/table-source.js";
import { askPython } from "./opponents.js";
import type { Pipe } from "./pipe.js";

/** Its batches have one size whatever the timing, so a seeded policy repeats itself. Only a run that is `saved` needs a log. */
export function pipeExecutor(pipe: Pipe, source: TableSource, job: Job, saved: boolean): Executor {
  const playing = range(job.agents.length);
  const host = new AgentHost({ ...job, playing }, {}, source);
  const roster = new Roster(host);
  const opponents = job.kind === "match" ? (job.seats ?? 2) - 1 : 0;
  for (const agent of playing.filter((each) => job.agents[each].kind === "function")) {
    const ask = async (columns: ArrayBufferView[]): Promise<Int32Array> => askPython(pipe, agent, columns);
    roster.add(agent, { askerFor: () => new PolicyAsker(host, agent, ask, opponents) });
  }
  const player = new TaskPlayer(roster);
  return {
    capacity: 1,
    taskSeconds: 0,
    taskDeals: job.batchSize,
    async run(task: Task, keep?: Keep): Promise<TaskResult> {
      host.onAnswers = (line) => void keep?.(line);
      try {
        // The player uses a result's memory again for its next task, as a thread's result is copied when it is sent.
        return structuredClone(await player.play({ ...task, answers: saved ? task.answers?.slice() : undefined }));
      } catch (error) {
        if (error instanceof AgentFault) return { agent: error.agent, fault: error.fault };
        throw error;
      }
    },
    tableSource: () => source,
    async close() {},
  };
}
