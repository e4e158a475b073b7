import { parseAgents } from "../../bots/spec.js";
import { InputError } from "../../common/errors.js";
import { connect } from "../../runner/redis/connection.js";
import { QueueWorker } from "../../runner/redis/worker.js";
import { threadCount } from "../../runner/threads/thread-count.js";
import { type Args, type Command, countOf, THREADS, text, textOf, texts, textsOf } from "../options.js";
import { interruption, note } from "../terminal.js";

async function run(args: Args): Promise<void> {
  const url = textOf(args, "redis");
  if (url === undefined) throw new InputError("Give --redis, with a URL such as redis://localhost:6379.");
  const threads = threadCount(countOf(args, "threads"));
  const agents = textsOf(args, "agent");
  const bots = (await parseAgents(agents)).filter(({ kind }) => kind !== "built-in").map(({ name }) => name);
  const connection = await connect(url);
  note(`Ready for runs at ${connection.address}, with ${["the built-in agents", ...bots].join(", ")}.`);
  await new QueueWorker(connection, { agents, threads, say: note }).work(interruption());
  // A task that was cut short keeps BullMQ's timers alive.
  process.exit();
}

export const worker: Command = {
  usage: "worker",
  summary: "Play games for runs started with --redis",
  options: {
    redis: text("The Redis URL. A password can go in YAHTZEE_SIM_REDIS_PASSWORD"),
    agent: texts("The bots that it may run, beside the built-in agents"),
    ...THREADS,
  },
  examples: [["worker --redis redis://localhost:6379 --agent ./bot.ts", "On each machine"]],
  run,
};
