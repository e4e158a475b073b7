import { spawn } from "node:child_process";
import { once } from "node:events";
import { makeJob } from "../build/runner/options.js";
import { connect } from "../build/runner/redis/connection.js";
import { Dispatcher } from "../build/runner/redis/dispatcher.js";
import { freePort, startRedis } from "../test/support/redis.js";
import { command, here, MAIN, rate, row } from "./measure.js";

const SLOW = here("bots/slow.mjs");
const redis = await startRedis(await freePort());
const workers = [];

async function addWorker() {
  workers.push(spawn(process.execPath, [MAIN, "worker", "--redis", redis.url, "--threads", "1", "--agent", SLOW]));
  await once(workers.at(-1).stderr, "data");
}

/** The processor time that Redis and the run spend on a chunk of `count` games, with a worker's usual two in hand. */
async function chunkCost(count, chunks) {
  const connection = await connect(redis.url);
  const dispatcher = new Dispatcher(await makeJob("bench", { agents: ["greedy"] }), connection, () => {});
  const play = (chunk) => dispatcher.run({ seats: [{ agent: 0 }], first: 1 + chunk * count, count });
  const spent = async () => {
    const [, system, user] = /used_cpu_sys:([\d.]+)\s+used_cpu_user:([\d.]+)/.exec(await connection.redis.info("cpu"));
    return [(Number(system) + Number(user)) * 1000, (process.cpuUsage().user + process.cpuUsage().system) / 1000];
  };
  await play(0);
  const before = await spent();
  for (let chunk = 1; chunk < chunks; chunk += 4) await Promise.all([0, 1, 2, 3].map((step) => play(chunk + step)));
  const [server, run] = (await spent()).map((after, at) => ((after - before[at]) / chunks).toFixed(2));
  await dispatcher.close();
  return `Redis ${server} ms, the run ${run} ms`;
}

try {
  let single;
  for (const count of [1, 2]) {
    await addWorker();
    const { seconds } = await command(1, ["bench", "--agent", SLOW, "--games", "1000", "--redis", redis.url]);
    single ??= seconds;
    row(
      `a slow bot on ${count} one-thread worker(s)`,
      `${rate(1000, seconds)}, ${(single / seconds).toFixed(2)} × one`,
    );
  }
  row("a chunk of 10 games", await chunkCost(10, 800));
  row("a chunk of 32,768 games", await chunkCost(32_768, 200));
} finally {
  for (const worker of workers) worker.kill();
  await redis.stop();
}
