import { parseAgents } from "../../bots/spec.js";
import { InputError } from "../../common/errors.js";
import { connect } from "../../runner/redis/connection.js";
import { QueueWorker } from "../../runner/redis/worker.js";
import { threadCount } from "../../tables/thread-count.js";
import type { Values } from "../command.js";
import { command, needed, text, texts } from "../command.js";
import { THREADS } from "../options.js";
import { interruption, note } from "../terminal.js";

const OPTIONS = {
  redis: needed(text("The Redis URL. A password can go in YAHTZEE_SIM_REDIS_PASSWORD")),
  agents: texts("The bots that it may run, beside the built-in agents"),
  ...THREADS,
};

async function run(args: Values<typeof OPTIONS>): Promise<void> {
  const { redis: url, agents } = args;
  if (url === undefined) throw new InputError("Give --redis, with a URL such as redis://localhost:6379.");
  const threads = threadCount(args.threads);
  const bots = parseAgents(agents)
    .filter(({ kind }) => kind !== "built-in")
    .map(({ name }) => name);
  const connection = await connect(url);
  note(`Ready for runs at ${connection.address}, with ${["the built-in agents", ...bots].join(", ")}.`);
  await new QueueWorker(connection, { agents, threads, say: note }).work(interruption());
  // A task that was cut short keeps BullMQ's timers alive.
  process.exit();
}

export const worker = command({
  usage: "worker",
  summary: "Play games for runs started with --redis",
  options: OPTIONS,
  examples: [["worker --redis redis://localhost:6379 --agent ./bot.ts", "On each machine"]],
  run,
});
