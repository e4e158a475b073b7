import { expect, test } from "vitest";
import { parseAgents } from "../../build/bots/spec.js";
import { bench, exact, match, playGame } from "../../dist/index.js";
import { moduleBot, processBot } from "../support/bots";
import { has, sandbox } from "../support/cli";

const rules = { extends: "official", boxes: ["fives", "sixes", "full-house", "chance"], upperThreshold: 30 };
const box = sandbox({
  "late.mjs": moduleBot("if (view.game === 9 && view.round === 4) setup.params.late;"),
  "value.mjs":
    "export const value = ({ open }, { params }) => (params.only && open.join() !== params.only ? 0 : params.worth);",
  "slow.mjs":
    "export function value() { for (const end = performance.now() + 150; performance.now() < end; ); return 0; }",
  "borrowed.mjs": 'export { heuristic as default } from "yahtzee-sim";',
  "bot.cjs": processBot(),
});
const run = (agents, more) => bench({ agents, rules, games: 20, seed: 1, threads: 1, ...more });

test("a parameter that a module never read, or that swallowed the next, gets a warning", async () => {
  const { warnings } = await run([`a=${box.path("late.mjs")}:late=2 depth=1,enuogh=30`]);
  expect(warnings).toEqual([
    expect.stringMatching(/late is "2 depth=1".*PowerShell/),
    expect.stringMatching(/^a never read .*"enuogh"/),
  ]);
  await expect(run(["heuristic:chance=2 pace=1"])).rejects.toThrow(/PowerShell/);
});

test("an endgame that can never come gets a warning", async () => {
  const at = async (seats) =>
    (await match({ agents: ["tactical:endgame=1", "greedy"], seats, rules, games: 4 })).warnings;
  expect([await at(2), await at(4)]).toEqual([undefined, [expect.stringMatching(/endgame changes nothing/)]]);
});

test("a standing whose total is not that of its card is refused", async () => {
  const asking =
    (total) =>
    ({ solver }) => ({
      decide(view) {
        solver.winChance(view, [{ card: { chance: 20 }, total }]);
        return view.choices[0].category;
      },
    });
  await playGame(asking(20), { rules });
  await expect(playGame(asking(90), { rules })).rejects.toThrow(/"total" is 90, but its "card" makes 20/);
});

test("a student is named by their folder, whoever else is in the class", async () => {
  const own = sandbox({
    "class/ann/bot.mjs": moduleBot(),
    "class/bo/bot.js": moduleBot(),
    "class/bot.mjs": moduleBot(),
  });
  const names = (...typed) => parseAgents(typed.map(own.path)).map(({ name }) => name);
  expect(names("class")).toEqual(["ann/bot", "bo/bot", "bot"]);
  expect([names("class/a*/bot.mjs"), names("class/ann")]).toEqual([["ann/bot"], ["bot"]]);
  expect(names("class/ann/bot.mjs", "class/bo/bot.js")).toEqual(["ann/bot", "bo/bot"]);
});

test("values too large for single precision fail, unless they only forbid a card", async () => {
  const agents = ["worth=1e39", "worth=-1e9", "worth=-1e9,only=chance", "worth=1,wroth=2"].map(
    (params, at) => `bot${at}=${box.path("value.mjs")}:${params}`,
  );
  const result = await exact({ agents, rules });
  expect(result.agents.map(({ failure }) => failure?.kind)).toEqual([
    "malformed-reply",
    "malformed-reply",
    undefined,
    undefined,
  ]);
  expect(result.warnings).toEqual([expect.stringMatching(/^bot3 never read .*"wroth"/)]);
});

test("a value bot's table counts against its time limit", async () => {
  expect((await run([box.path("slow.mjs")], { timeLimit: 0.5 })).agents[0].failure.kind).toBe("time-limit");
});

test("a borrowed heuristic is marked, and a process is neither marked nor cleared", async () => {
  const { agents } = await run([box.path("borrowed.mjs"), `exec:node "${box.path("bot.cjs")}"`, "heuristic"]);
  expect(agents.map(({ usedSolver }) => usedSolver)).toEqual([true, null, false]);
});

test("check tries a Joker with only one lower box open", async () => {
  const forgets = `if (view.dice[0] === view.dice[4] && view.choices.every(({ category }) => category.endsWith("straight")) && view.open.length > view.choices.length) return { score: view.open[0] };`;
  expect((await sandbox({ "bot.mjs": moduleBot(forgets) }).json("check --agent bot.mjs")).agents[0].failure.kind).toBe(
    "illegal-move",
  );
});

test.runIf(process.platform === "linux")("a process that opens /dev/stdin is told why it cannot", async () => {
  expect((await run(["exec:cat /dev/stdin"])).agents[0].failure.message).toMatch(/cannot be opened by a path/);
});

test.runIf(has("python3"))(
  "the protocol is UTF-8, and a module's heap is limited, whatever the environment says",
  async () => {
    const own = sandbox({
      "r.json": JSON.stringify({ extends: "basic", boxes: ["två-par"], define: { "två-par": { pays: 5 } } }),
      "bot.py":
        'import json, sys\nfor line in sys.stdin: print(json.dumps({"actions": [{"score": v["open"][0]} for v in json.loads(line)["views"]]}))',
      "heap.mjs": moduleBot(
        "if (getHeapStatistics().heap_size_limit > 2 ** 30) throw 1;",
        'import { getHeapStatistics } from "node:v8";',
      ),
    });
    const env = { PYTHONIOENCODING: "cp1252", NODE_OPTIONS: "--max-old-space-size=8192" };
    expect(await own.runApart("bench --agent bot.py heap.mjs --rules r.json --games 2", { env })).toMatchObject({
      code: 0,
      stderr: "",
    });
  },
);
