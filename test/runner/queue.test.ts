import { once } from "node:events";
import { existsSync, readdirSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { Redis } from "ioredis";
import { describe, expect, onTestFinished, test } from "vitest";
import { parseAgents } from "../../build/bots/spec.js";
import { RELEASE } from "../../build/common/release.js";
import { makeJob } from "../../build/runner/options.js";
import { admitJob } from "../../build/runner/redis/admission.js";
import { moduleBot, slowBot } from "../support/bots";
import { expectRefusal, has, sandbox, until } from "../support/cli";
import { COSTLY_BOTS, gamesGoneBack } from "../support/costly-bots";
import { freePort, startRedis } from "../support/redis.js";

async function redisFor(port, ...more) {
  const server = await startRedis(port, ...more);
  onTestFinished(server.stop);
  return server;
}

function clientFor(url) {
  const client = new Redis(url).on("error", () => {});
  onTestFinished(() => client.disconnect());
  return client;
}

function workerIn(box, args, env) {
  const worker = box.start(`worker --threads 1 ${args}`, env);
  onTestFinished(() => worker.child.kill("SIGKILL"));
  return worker;
}

describe.runIf(has("redis-server"))("with a real Redis", () => {
  test("killed workers and a restart of Redis change no CSV, and no key is left", { tags: ["slow"] }, async () => {
    const port = await freePort();
    const first = await redisFor(port);
    const box = sandbox({ "bot.mjs": slowBot(8) });
    const command = "bench --agent bot.mjs random --games 1200 --seed 7 --per-game";
    const local = box.runApart(`${command} --out local`);
    const start = () => workerIn(box, `--redis ${first.url} --agent bot.mjs`);
    const rows = () =>
      existsSync(box.path("o/games.csv.partial")) ? box.read("o/games.csv.partial").split("\n").length : 0;
    const [doomed] = [start(), start()];
    const running = box.start(`${command} --out o --redis ${first.url}`);
    await until(() => rows() > 100 && doomed.stderr.includes("Joined"));
    doomed.child.kill("SIGKILL");
    await until(() => rows() > 900);
    await first.stop();
    await redisFor(port);
    start();
    expect(rows()).toBeLessThan(2400);
    expect([(await running.done).code, (await local).code]).toEqual([0, 0]);
    expect(box.csvs("o")).toEqual(box.csvs("local"));
    const client = clientFor(first.url);
    await until(async () => (await client.dbsize()) === 0);
  });

  test("a reviewed match gives the CSVs that it gives on one machine", async () => {
    const { url } = await redisFor(await freePort());
    const box = sandbox({
      "bot.mjs": moduleBot(),
      "small.json": '{ "extends": "basic", "boxes": ["sixes", "chance"] }',
    });
    workerIn(box, `--redis ${url} --agent bot.mjs`);
    const command = "match --agent bot.mjs tactical --rules small.json --games 200 --seed 7 --review --per-game";
    await Promise.all([box.runApart(`${command} --out far --redis ${url}`), box.run(`${command} --out near`)]);
    expect(Object.keys(box.csvs("near"))).toContain("win-losses.csv");
    expect(box.csvs("far")).toEqual(box.csvs("near"));
  });

  test("a slow bot's answers outlast an outage and a killed worker", { tags: ["slow"] }, async () => {
    const { url } = await redisFor(await freePort());
    const box = sandbox({ ...COSTLY_BOTS, stop: '{"how":"outage","after":40}' });
    const command = "bench --agent waiting.mjs greedy --rules small.json --seed 7 --games 9 --per-move";
    const doomed = workerIn(box, `--redis ${url} --agent waiting.mjs`);
    expect((await box.runApart(`${command} --out o --redis ${url}`)).code).toBe(1);
    box.write("stop", JSON.stringify({ how: "SIGKILL", pid: doomed.child.pid, after: 60 }));
    const resumed = box.runApart(`${command} --out o --redis ${url} --resume`);
    await doomed.done;
    rmSync(box.path("stop"));
    workerIn(box, `--redis ${url} --agent waiting.mjs`);
    await Promise.all([resumed, box.runApart(`${command} --out whole`, { env: { QUICK: "1" } })]);
    expect([box.csvs("o"), gamesGoneBack(box)]).toEqual([box.csvs("whole"), []]);
  });

  test("neither a worker that is stopped with its children nor a failover costs a game", {
    tags: ["slow"],
  }, async () => {
    const { url } = await redisFor(await freePort());
    const note = 'if (view.game === 30) appendFileSync("pids", process.pid + " ");';
    const box = sandbox({
      "bot.mjs": slowBot(10)
        .replace("decide(view) {", `$& ${note}`)
        .replace(/^/, 'import { appendFileSync } from "node:fs";'),
      pids: "",
    });
    const stopped = workerIn(box, `--redis ${url} --agent bot.mjs`);
    const running = box.start(`bench --agent bot.mjs --games 200 --redis ${url} --json`);
    process.kill(Number.parseInt(await until(() => box.read("pids")), 10), "SIGTERM");
    setTimeout(() => stopped.child.kill("SIGTERM"), 100);
    await stopped.done;
    const client = clientFor(url);
    await client.replicaof("127.0.0.1", await freePort());
    await until(() => running.stderr.includes("Waiting for Redis") || running.child.exitCode !== null);
    await client.replicaof("NO", "ONE");
    workerIn(box, `--redis ${url} --agent bot.mjs`);
    const { code, stdout } = await running.done;
    expect([code, JSON.parse(stdout).games]).toEqual([0, 200]);
  });

  test("two runs share one Redis, whose password appears nowhere", { tags: ["slow"] }, async () => {
    const { url } = await redisFor(await freePort(), "--requirepass", "s3cret/word");
    const env = { YAHTZEE_SIM_REDIS_PASSWORD: "s3cret/word" };
    const box = sandbox({
      "bot.mjs": moduleBot(
        "if (view.game === 9) throw new Error(JSON.stringify(process.env.YAHTZEE_SIM_REDIS_PASSWORD));",
      ),
    });
    const worker = workerIn(box, `--redis ${url} --agent bot.mjs`, env);
    const commands = [
      "bench --agent greedy bot.mjs --rules basic --review --games 300 --seed 1",
      "match --agent greedy random --games 300 --seed 2",
    ];
    const outputs = await Promise.all([
      box.runApart(`${commands[0]} --out a --redis ${url}`, { env }),
      box.runApart(`${commands[1]} --out b --redis ${url.replace("//", "//:s3cret%2Fword@")}`),
      box.runApart(`${commands[1]} --redis ${url.replace("//", "//:s3cretly-wrong@")}`),
      box.runApart(`${commands[0]} --out local-a`),
      box.runApart(`${commands[1]} --out local-b`),
    ]);
    expect(outputs.map(({ code }) => code)).toEqual([1, 0, 1, 1, 0]);
    expect([box.csvs("a"), box.csvs("b")]).toEqual([box.csvs("local-a"), box.csvs("local-b")]);
    const files = ["a", "b"].flatMap((folder) =>
      readdirSync(box.path(folder)).map((name) => box.read(`${folder}/${name}`)),
    );
    expect(JSON.stringify([outputs, files, worker.stderr])).not.toContain("s3cret");
  });

  test.each([
    [["--cluster-enabled", "yes", "--cluster-port", "0"], /cluster mode/],
    [["--maxmemory", "1"], /refuses: OOM/],
    [["--user", "default", "on", "nopass", "~*", "+@all", "-info"], /refuses: NOPERM/],
  ])("a server started with %j gives its reason at once", { tags: ["slow"] }, async (settings, reason) => {
    const box = sandbox();
    const more = settings.map((word) => (word === "0" ? freePort().then(String) : word));
    const { url } = await redisFor(await freePort(), "--dir", box.dir, ...(await Promise.all(more)));
    const { code, stderr } = await box.runApart(`bench --agent greedy --redis ${url}`);
    expect([code, stderr]).toEqual([1, expect.stringMatching(reason)]);
    expect(stderr).not.toContain("Waiting");
  });

  test("the printed commands keep the user's name", { tags: ["slow"] }, async () => {
    const { url } = await redisFor(await freePort(), ..."--user ann on >50% ~* +@all".split(" "));
    const named = url.replace("//", "//ann@");
    const running = sandbox().start(`bench --agent greedy --redis ${named}`, { YAHTZEE_SIM_REDIS_PASSWORD: "50%" });
    await until(() => running.stderr.includes(`worker --redis ${named}`));
    running.child.kill("SIGINT");
    expect((await running.done).stderr).toContain(`--redis ${named} --out`);
  });

  test("a worker refuses bots that are not its own, while the run waits with a bounded queue and then cleans up", {
    tags: ["slow"],
  }, async () => {
    const { url } = await redisFor(await freePort());
    const [here, there] = [sandbox({ "bot.mjs": slowBot(1) }), sandbox({ "bot.mjs": slowBot(2) })];
    workerIn(there, `--redis ${url} --agent bot.mjs`);
    const runs = [
      here.start(`bench --agent bot.mjs --games 1e9 --redis ${url}`),
      here.start(["bench", "--agent", "exec:touch intruder", "--redis", url]),
    ];
    await until(
      () => /bot file bot.mjs differs/.test(runs[0].stderr) && /not given the bot exec:touch/.test(runs[1].stderr),
    );
    await until(() =>
      runs[0].stderr.includes(
        `Waiting for a worker. Start one with: yahtzee-sim worker --redis ${url} --agent bot.mjs`,
      ),
    );
    const client = clientFor(url);
    expect((await client.keys("*:task-*")).length).toBe(4);
    runs[0].child.kill("SIGINT");
    runs[1].child.kill("SIGKILL");
    expect([(await runs[0].done).code, existsSync(there.path("intruder"))]).toEqual([130, false]);
    // The killed run's notice would last 15 seconds more.
    for (const notice of await client.keys("*:notice:*")) await client.pexpire(notice, 1);
    await until(async () => (await client.dbsize()) === 0);
  });
});

test("a worker refuses another version by name", () => {
  expect(() => admitJob(JSON.stringify({ release: "99.0.0", job: {} }), [])).toThrow(/the run has "99.0.0"/);
});

test("an unreachable Redis is an error that leaves no folder", async () => {
  const box = sandbox();
  const { code, stderr } = await box.runApart(
    `bench --agent greedy --redis redis://:hunter2@127.0.0.1:${await freePort()}`,
  );
  expect([code, stderr, readdirSync(box.dir)]).toEqual([
    1,
    expect.stringMatching(/^yahtzee-sim: Cannot reach Redis at 127.0.0.1:\d+: [^\n]*\n$/),
    [],
  ]);
  expectRefusal(await box.runApart("worker --redis hunter2"), /^(?!.*hunter2).*takes a URL/);
  expectRefusal(await box.runApart("worker --redis redis://:50%off@127.0.0.1"), /must be written %25/);
});

test("TLS names the server that it wants", { tags: ["slow"] }, async () => {
  let hello = "";
  const server = createServer((socket) =>
    socket.once("data", (bytes) => {
      hello = bytes.toString("latin1");
      socket.destroy();
    }),
  ).listen(0, "localhost");
  await once(server, "listening");
  await sandbox().runApart(`worker --redis rediss://localhost:${server.address().port}`);
  server.close();
  expect(hello).toContain("localhost");
});

test("a worker tells identical bot files apart by their folders, or refuses", async () => {
  const files = { "ann/bot.mjs": moduleBot(), "bo/bot.mjs": moduleBot() };
  const [here, there] = [sandbox(files), sandbox(files)];
  const job = await makeJob("bench", { agents: Object.keys(files).map(here.path) });
  const own = await parseAgents(Object.keys(files).reverse().map(there.path));
  const notice = JSON.stringify({ release: RELEASE, job });
  expect(admitJob(notice, own).agents.map(({ program }) => program)).toEqual(Object.keys(files).map(there.path));
  expect(() => admitJob(notice, own.slice(1))).toThrow(/one bot for .*ann.* and .*bo/);
});
