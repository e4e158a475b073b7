import { cpSync, readdirSync, readFileSync, statSync, truncateSync, utimesSync, writeFileSync } from "node:fs";
import { Worker } from "node:worker_threads";
import { describe, expect, test, vi } from "vitest";
import { finished } from "../../build/common/steps.js";
import { getRules } from "../../build/engine/get-rules.js";
import { tablesFor } from "../../build/engine/rule-tables.js";
import { paced } from "../../build/runner/paced.js";
import { PRIVATE } from "../../build/solver/allocator.js";
import { BackwardPass, partsDone } from "../../build/solver/backward-pass.js";
import { exactOutcome, targetOutcome } from "../../build/solver/exact.js";
import { RECIPES } from "../../build/solver/recipes.js";
import { Solver } from "../../build/solver/solver.js";
import { OPTIMAL } from "../../build/solver/strategy.js";
import { TableStore } from "../../build/tables/store.js";
import { TableFolder } from "../../build/tables/table-folder.js";
import { moduleBot } from "../support/bots";
import { sandbox, until, urlOf, withCache } from "../support/cli";

const SMALL = { extends: "official", boxes: ["fives", "sixes", "full-house", "yahtzee", "chance"], upperThreshold: 33 };
const CARD = { sheet: 0, upperTotal: 0, total: 0 };

const isTable = (name) => name.endsWith(".table");

/** A solver whose store keeps even the tables of a small card. */
function storing(rules = SMALL, options = {}) {
  const tables = tablesFor(getRules(rules));
  const store = new TableStore(tables.rules, options);
  const filled = vi.fn((solve) => TableStore.prototype.filled.call(store, solve, 1));
  return { filled, store, solver: new Solver(tables, {}, { source: Object.assign(store, { filled }) }) };
}

/** A figure from every kind of table that is stored. */
function figuresOf(solver) {
  const ending = solver.kernel64.endings.box.length - 1;
  return [
    solver.solution().optimalMean,
    solver.table({ kind: "distributions", from: 0 }).of(CARD),
    solver.table({ kind: "bonus chances", from: 0 }).after(0, 0, ending),
    solver.targets(CARD, 120).chance(solver.states().index(0, 0), 120),
    solver.table({ kind: "endgame", from: 0, cards: [CARD, CARD] }).worthFor(CARD, CARD)(
      solver.states().index(1, 15),
      15,
    ),
    finished(exactOutcome(solver, OPTIMAL)),
    finished(targetOutcome(solver, 120)),
  ];
}

describe("the cache changes no figure", () => {
  const expected = figuresOf(new Solver(tablesFor(getRules(SMALL))));

  let filledOnce;

  function filledCache() {
    if (!filledOnce) {
      filledOnce = sandbox().dir;
      withCache(filledOnce);
      expect(figuresOf(storing().solver)).toEqual(expected);
    }
    const box = sandbox();
    cpSync(filledOnce, box.dir, { recursive: true });
    withCache(box.dir);
    return readdirSync(box.dir).filter(isTable).map(box.path);
  }

  test.each([undefined, PRIVATE])("when it is whole, and then no table is made again", (allocator) => {
    expect(filledCache()).toHaveLength(7);
    const { solver, filled } = storing(SMALL, { allocator });
    expect([figuresOf(solver), filled.mock.calls]).toEqual([expected, []]);
  });

  const flip = (at) => (path) => {
    const bytes = readFileSync(path);
    bytes[at(bytes)] ^= 1;
    writeFileSync(path, bytes);
  };

  test.each([
    ["cut", (path) => truncateSync(path, statSync(path).size - 5)],
    ["empty", (path) => truncateSync(path, 0)],
    ["wrong in one bit of its numbers", flip(({ length }) => length - 9)],
    ["wrong in its header's length", flip(() => 3)],
    ["wrong in an array's length", flip((bytes) => bytes.indexOf('"length":') + 9)],
    ["from other code", flip((bytes) => bytes.indexOf('"key":"') + 7)],
    ["another table", (path, at, all) => writeFileSync(path, all.contents[(at + 1) % all.length])],
  ])("when each file is %s, and it is mended", (_, damage) => {
    const files = filledCache();
    Object.assign(files, { contents: files.map((path) => readFileSync(path)) }).forEach(damage);
    const [first, second] = [storing(), storing()];
    expect([figuresOf(first.solver), first.filled.mock.calls.length]).toEqual([expected, 7]);
    expect([figuresOf(second.solver), second.filled.mock.calls.length]).toEqual([expected, 0]);
  });

  test("when it holds the tables of other rules", () => {
    filledCache();
    const other = { ...SMALL, upperBonus: 50 };
    expect(figuresOf(storing(other).solver)).toEqual(figuresOf(new Solver(tablesFor(getRules(other)))));
  });

  test("when it holds only the end of the game", () => {
    withCache(sandbox().dir);
    storing().solver.table({ kind: "distributions", from: 0b11 });
    expect(figuresOf(storing().solver)).toEqual(expected);
  });

  test.each(["file/cache", "off", ...(process.platform === "linux" ? ["/proc/cache"] : [])])(
    "when %s cannot be written",
    (folder) => {
      const box = sandbox({ file: "" });
      withCache(folder.startsWith("file") ? box.path(folder) : folder);
      const { solver, store } = storing();
      expect([figuresOf(solver), store.isStored({ kind: "solution" })]).toEqual([expected, false]);
    },
  );

  test("when two commands fill it at once", { tags: ["slow"] }, async () => {
    const box = sandbox();
    const advise = async (cache) =>
      (
        await box.runApart("advise 13446 --rolls-left 2 --target 200 --rules yacht-dice --json", {
          env: { YAHTZEE_SIM_CACHE: cache },
        })
      ).stdout;
    const [plain, ...together] = await Promise.all(["off", "cache", "cache"].map(advise));
    expect([...together, await advise("cache")]).toEqual([plain, plain, plain]);
    expect(readdirSync(box.path("cache"))).toContainEqual(expect.stringMatching(/\.table$/));
  });
});

test("a full folder drops the table that was used longest ago, and none of a user's files", () => {
  const box = sandbox({ "notes.txt": "x".repeat(9000) });
  const folder = new TableFolder(box.dir, 9000);
  for (const key of ["a", "b"]) folder.write(key, new Float32Array(1000));
  for (const name of readdirSync(box.dir)) utimesSync(box.path(name), 1, 1);
  folder.read("a", PRIVATE);
  folder.write("c", new Float32Array(1000));
  expect(folder.write("too large", new Float32Array(3000))).toBe(false);
  expect([["a", "b", "c"].map((key) => folder.has(key)), box.read("notes.txt").length]).toEqual([
    [true, false, true],
    9000,
  ]);
});

test("a folder with a user's files is not tagged as a cache", () => {
  const box = sandbox({ "notes.txt": "" });
  new TableFolder(box.dir).write("a", new Float32Array(1));
  expect(readdirSync(box.dir).filter((name) => !isTable(name))).toEqual(["notes.txt"]);
});

test("the next write removes the draft of a killed run, and not one that is being written", async () => {
  const box = sandbox();
  const script = `const { TableFolder } = await import("${urlOf("build/tables/table-folder.js")}");
    (await import("node:fs")).default.renameSync = () => process.kill(process.pid, "SIGKILL");
    (await import("node:module")).syncBuiltinESMExports();
    new TableFolder(".").write("a", new Float32Array(1));`;
  await box.launch(process.execPath, ["--input-type=module", "-e", script]).done;
  const drafts = () => readdirSync(box.dir).filter((name) => name.includes(".table."));
  expect(drafts()).toHaveLength(1);
  const [live, ofEarlierRelease] = [`.${process.pid}`, ""].map((writer) => drafts()[0].replace(/\.\d+$/, writer));
  for (const name of [live, ofEarlierRelease]) box.write(name, "");
  utimesSync(box.path(ofEarlierRelease), 1, 1);
  new TableFolder(box.dir).write("b", new Float32Array(1));
  expect(drafts()).toEqual([live]);
});

test("with no cache, the pools of a round robin share a target's table, and leave nothing behind", {
  tags: ["slow"],
}, async () => {
  const listing =
    'import fs from "node:fs"; fs.appendFileSync("seen", String(fs.readdirSync("tmp", { recursive: true })));';
  const box = sandbox({ "bot.mjs": moduleBot("", listing), "tmp/.keep/x": "" });
  const command = "match --agent bot.mjs target:score=200 greedy --rules yacht-dice --games 20 --seed 7";
  await box.runApart(`${command} --out apart`, { env: { YAHTZEE_SIM_CACHE: "off", TMPDIR: box.path("tmp") } });
  await box.run(`${command} --out cached`);
  expect([box.read("seen"), readdirSync(box.path("tmp"))]).toEqual([expect.stringContaining(".table"), [".keep"]]);
  expect(box.csvs("apart")).toEqual(box.csvs("cached"));
});

test("the odds of a card near its end are not worth a file", () => {
  const box = sandbox({ "cache/.keep": "" });
  withCache(box.path("cache"));
  const tables = tablesFor(getRules());
  const solver = new Solver(tables, {}, { source: new TableStore(tables.rules) });
  finished(exactOutcome(solver, OPTIMAL, { sheet: 0b111111111100, upperTotal: 54, total: 200 }));
  expect(readdirSync(box.path("cache"))).toEqual([".keep"]);
});

test("one question leaves the table of winning chances unstored, and a second stores it", async () => {
  const box = sandbox();
  withCache(box.path("cache"));
  const megabytes = async () => {
    await box.run(
      "advise 13446 --rolls-left 2 --card ones=3,twos=6,threes=9 --opponent ones=3,twos=6,threes=9,chance=22",
    );
    const files = readdirSync(box.path("cache")).map((name) => statSync(box.path(`cache/${name}`)).size);
    return Math.max(...files) / 1e6;
  };
  expect([(await megabytes()) < 5, (await megabytes()) > 10]).toEqual([true, true]);
});

describe("threads that share a table", () => {
  const tables = tablesFor(getRules(SMALL));
  const bytesOf = (solver) => Buffer.from(solver.solution().values.slice().buffer);

  test.each([
    ["a solver", () => undefined],
    ["a handout", (pass) => () => pass.handout(pass.partsFor(0))],
  ])("a helper with %s fills it as this thread would", async (_, handoutOf) => {
    withCache("off");
    const { solver, store } = storing(SMALL, { spareThreads: () => 1 });
    const solve = { kind: "solution", from: 0 };
    const memory = solver.memoryFor(solve);
    const { passState } = memory;
    store.help(solve, 1, handoutOf(RECIPES.solution.open(solver, memory).pass));
    await until(() => !store.helped);
    const byHelper = partsDone(passState);
    await paced(solver.prepare([solve]));
    expect([byHelper > 1, partsDone(passState)]).toEqual([true, byHelper]);
    expect(bytesOf(solver).equals(bytesOf(new Solver(tables)))).toBe(true);
  });

  test("the part that a thread had claimed when it died is done by another", async () => {
    const passState = new Int32Array(new SharedArrayBuffer(4 * 5));
    const order = "{ partsFor: () => [2, 1, 0], eachNeeded: (part, visit) => part < 2 && visit(part + 1) }";
    const dying = new Worker(
      `import("${urlOf("build/solver/backward-pass.js")}").then(({ BackwardPass }) =>
        [...new BackwardPass(${order}, require("node:worker_threads").workerData, (part) => part === 1 && process.exit()).through([2, 1, 0])]);`,
      { eval: true, workerData: passState },
    );
    await new Promise((resolve) => dying.on("exit", resolve));
    const done = [];
    const pass = new BackwardPass(new Function(`return ${order}`)(), passState, (part) => done.push(part));
    finished(pass.through([2, 1, 0]));
    expect(done).toEqual([1, 0]);
  });
});
