import { readdirSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { advise, bench, createGame, describe as promptOf } from "../../dist/index.js";
import { moduleBot } from "../support/bots";
import { expectRefusal, sandbox } from "../support/cli";
import { completion, standInModel } from "../support/stand-in-model.js";
import { inWords, WORDINGS } from "../support/wordings.js";

const rules = { extends: "basic", boxes: ["sixes", "full-house", "chance"] };
const FILES = { "small.json": JSON.stringify(rules) };
const SMALL = "--rules small.json --seed 7";

async function serve(options) {
  const model = await standInModel(options);
  onTestFinished(model.close);
  return { ...model, agent: (more = "model=m") => `llm:url=${model.url},${more}` };
}

const answersIn = (box, folder = "o") => box.read(`${folder}/answers.jsonl`).trim().split("\n").map(JSON.parse);

function perfectly(prompt, { model }) {
  const [, dice, rollsLeft] = /Your dice are (.*), with (\w+)/.exec(prompt);
  const open = /Open: (.*)\./.exec(prompt)[1].split(", ");
  const card = Object.fromEntries(
    rules.boxes.filter((box) => !open.includes(box)).map((box) => [box, box === "chance" ? 5 : 0]),
  );
  const [{ action }] = advise(dice, { rollsLeft: Number(rollsLeft) || 0, card, rules });
  return WORDINGS[model](inWords(action), action);
}

const OUTAGES = [
  [500, {}],
  [502, "Bad gateway"],
  [529, {}],
  [429, {}, { "retry-after": new Date(0).toUTCString() }],
  "drop",
  [200, { error: { message: "Provider returned error", code: 502 } }],
  [200, completion("score ones", { finish_reason: "error" })],
];

test("a perfect model loses nothing in any wording, through a server that fails one request in ten", async () => {
  const refuse = (_, count) => (count % 10 === 0 ? OUTAGES[(count / 10) % OUTAGES.length] : undefined);
  const { agent, requests } = await serve({ answer: perfectly, refuse });
  const models = Object.keys(WORDINGS).map((wording) => agent(`model=${wording}`));
  const { agents } = await bench({
    agents: ["optimal", ...models],
    rules,
    games: 4,
    seed: 7,
    review: true,
    threads: 4,
  });
  for (const { name, review } of agents)
    expect([name, review.mean]).toEqual([name, expect.closeTo(review.optimalMean, 2)]);
  const paid = agents.slice(1).reduce((all, { tokens }) => all + tokens.output / 5, 0);
  expect(requests.filter(({ answered }) => answered)).toHaveLength(paid);
});

test("every answer is kept, and the score comes apart", async () => {
  const cut = completion("- sixes 0\nscore sixes", { finish_reason: "length" });
  const parts = completion([
    { type: "thinking", thinking: "<b>Hm" },
    { type: "text", text: "reroll all" },
  ]);
  const refuse = ({ prompt }) =>
    prompt.includes("Open: sixes, full-house, chance")
      ? (/2 rolls/.test(prompt) ? [200, cut] : /1 roll/.test(prompt) && [200, parts]) || undefined
      : undefined;
  const { agent, requests, open } = await serve({ refuse, milliseconds: 5 });
  const box = sandbox(FILES);
  const { stdout } = await box.run(`bench --agent ${agent()} ${SMALL} --games 6 --review --forgive --per-move --out o`);
  const [{ forgiven, tokens, promptVersion, review }] = JSON.parse(box.read("o/result.json")).agents;
  const answers = answersIn(box);
  expect([answers.length, open.most]).toEqual([requests.length, 4]);
  expect([forgiven.cutOff, forgiven.randomMoves, tokens, promptVersion]).toEqual([
    12,
    6,
    { input: 600 * answers.length, output: 5 * answers.length },
    1,
  ]);
  const view = createGame({ rules, seed: 7 }).view();
  expect(answers[0]).toMatchObject({
    agent: "m",
    game: 1,
    seat: 1,
    turn: 1,
    rollsLeft: 2,
    prompt: promptOf(view, rules),
    finishReason: "length",
    refused: expect.stringContaining("cut off"),
  });
  expect(answers).toContainEqual(
    expect.objectContaining({ reasoning: "<b>Hm", move: "reroll all", best: expect.any(String) }),
  );
  const lost = (by) =>
    box.csv("o/moves.csv").reduce((all, { made_by, loss }) => all + (made_by === by ? loss / 6 : 0), 0);
  expect(answers.reduce((all, { move, loss }) => all + (move ? loss / 6 : 0), 0)).toBeCloseTo(lost("agent"), 2);
  expect(review.madeForIt.pointsPerGame).toBeCloseTo(lost("random"), 2);
  expect(stdout).toMatch(
    new RegExp(`\nm +${lost("agent").toFixed(1)} +${lost("random").toFixed(1)} .*max_tokens`, "s"),
  );
  expect(box.read("o/report.html")).toMatch(/costliest moves of m.*refused answers of m.*cut off/s);
  expect(box.read("o/report.html")).not.toContain("<b>Hm");
});

test.each(["bench", "match --seats 3"])("after an outage of a %s, no answer is bought twice", async (command) => {
  let quota = 25;
  const refuse = () =>
    quota-- > 0 ? undefined : [429, { error: { message: "No credit", code: "insufficient_quota" } }];
  const { agent, requests } = await serve({ refuse });
  const box = sandbox(FILES);
  const line = `${command} --agent ${agent()} greedy ${SMALL} --games 6 --forgive --per-move`;
  expect(await box.run(`${line} --out o`)).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/outage.*No credit/s),
  });
  quota = Number.POSITIVE_INFINITY;
  expect((await box.run(`${line} --out o --resume`)).code).toBe(0);
  const paid = requests.filter(({ answered }) => answered).length;
  await box.run(`${line} --out whole`);
  const [resumed, whole] = ["o", "whole"].map((folder) => answersIn(box, folder).map(({ seconds, ...rest }) => rest));
  expect([box.csvs("o"), resumed, paid]).toEqual([box.csvs("whole"), whole, whole.length]);
});

test("the prompt and the request are the user's, and advise shows the prompt", async () => {
  const { url, requests } = await serve();
  const box = sandbox({ ...FILES, "terse.js": "\ufeffBe brief. $&\r\n{position}\r\n{answer}\r\n" });
  const agent = `llm:url=${url}/?api-version=2,model=7,prompt=terse.js,temperature=0.5,stop=["a","b"],logprobs=false,effort=low`;
  await box.run(`bench --agent ${agent} ${SMALL} --games 1 --forgive`);
  const { dice } = createGame({ rules, seed: 7 }).view();
  const { stdout } = await box.run(`advise ${dice.join("")} --rolls-left 2 --rules small.json --prompt terse.js`);
  expect(stdout).toMatch(/^Be brief\. \$&\nYour card/);
  expect(requests[0]).toEqual({
    ...{ model: "7", temperature: 0.5, stop: ["a", "b"], logprobs: false, effort: "low" },
    ...{ prompt: stdout.trim(), path: "/v1/chat/completions?api-version=2", answered: true },
  });
});

test.each(["x", "sk-secret/key+1"])("the key %s changes no move, and reaches no file or message", async (key) => {
  const echoes = [key, key.replace("/", "\\/"), encodeURIComponent(key)].join(" ");
  const refuse = ({ model }) => (model === "gone" ? [401, `Bad key ${echoes}`] : undefined);
  const answer = (prompt) =>
    `Your key is ${echoes}\n${prompt.includes("refused") ? `score ${/Open: ([\w-]+)/.exec(prompt)[1]}` : ""}`;
  const { agent, requests } = await serve({ refuse, answer });
  const box = sandbox(FILES);
  const line = `bench --agent ${agent()} ${agent("model=gone")} ${SMALL} --games 2 --forgive --review --out o`;
  const { stdout, stderr } = await box.runApart(line, { env: { LLM_API_KEY: key } });
  expect([requests[0].key, answersIn(box)[1].move]).toEqual([`Bearer ${key}`, "score sixes"]);
  expect(stderr).toMatch(/answered 401\. Check LLM_API_KEY/);
  const all = [stdout, stderr, ...readdirSync(box.path("o")).map((name) => box.read(`o/${name}`))].join();
  expect(all).not.toMatch(/secret|key (is )?x/);
});

test("a late answer names the batch size, and a wrong address fails at once", async () => {
  const { agent, close } = await serve({ milliseconds: 60_000 });
  const box = sandbox(FILES);
  const failure = async (more) =>
    (await box.json(`bench --agent ${agent()} ${SMALL} --games 8 ${more}`)).agents[0].failure;
  expect(await failure("--move-timeout 0.2 --batch-size 8")).toMatchObject({
    kind: "timeout",
    message: expect.stringMatching(/8 games at once.*--batch-size 1/),
  });
  close();
  expect(await failure("--forgive")).toMatchObject({
    kind: "outage",
    message: expect.stringContaining("Check the url"),
  });
});

test("it can be checked, replayed and played against, and the bot of init --llm plays as it does", async () => {
  const { agent, url, requests } = await serve();
  const box = sandbox(FILES);
  expect([(await box.run(`check ${agent()} --rules small.json --forgive`)).code, requests.length <= 20]).toEqual([
    0,
    true,
  ]);
  await box.run("init --llm");
  const { agents } = await box.json(
    `bench --agent ${agent()} ./bot.ts:url=${url},model=m ${SMALL} --games 1 --forgive`,
  );
  const { total } = await box.json(`replay --agent ${agent()} ${SMALL} --game 1 --forgive`);
  expect(agents.map(({ mean }) => mean)).toEqual([total, total]);
  const { stdout } = await box.run(`play --bot ${agent()} ${SMALL}`, { input: "Ann\nchance\n" });
  expect(stdout).toMatch(/\bm scores \d+ in/);
});

test("any bot's refused answers are kept", async () => {
  const box = sandbox({
    ...FILES,
    "bot.mjs": moduleBot('if (view.round === 2 && view.rollsLeft === 1 && !view.refused) return "banana";'),
  });
  await box.run(`bench --agent bot.mjs ${SMALL} --games 3 --forgive --out o`);
  expect(answersIn(box)).toMatchObject(
    [1, 2, 3].map((game) => ({ game, turn: 2, rollsLeft: 1, reply: "banana", prompt: null })),
  );
});

test.each([
  ["llm", /needs a url and a model/],
  ["llm:url=localhost:8080,model=m", /starts with http/],
  ["llm:url=http://me:pw@127.0.0.1:1,model=m", /only in LLM_API_KEY/],
  ["llm:url=http://127.0.0.1:1,model=m,api_key=abc", /only in LLM_API_KEY/],
  ["llm:url=http://127.0.0.1:1,model=m,prompt=small.json", /has no \{position\}/],
  ["llm:url=http://127.0.0.1:1,model=m,stream=true", /sets "stream" itself/],
])("%s is refused", async (agent, cause) => expectRefusal(await sandbox(FILES).run(`bench --agent ${agent}`), cause));
