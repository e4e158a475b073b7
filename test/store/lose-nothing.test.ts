import { cpSync, existsSync, readdirSync, symlinkSync } from "node:fs";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { sideOf } from "../../build/analysis/played.js";
import { FinalCards } from "../../build/engine/final-cards.js";
import { tablesFor } from "../../build/engine/rule-tables.js";
import { openRun } from "../../build/runner/run.js";
import { SavedGame } from "../../build/store/saved-game.js";
import { getRules } from "../../dist/index.js";
import { moduleBot } from "../support/bots";
import { expectRefusal, sandbox, UNIX, until } from "../support/cli";
import { withFailure } from "../support/failing-files";
import { sessionOf } from "../support/session";

const rules = getRules({ extends: "basic", boxes: ["chance"] });

/** Its games score nothing and need no thread. The second agent fails from the game `failsAt` on. */
function backendFor(failsAt) {
  const run = async ({ seats: [{ agent }], first, count }) => {
    if (agent === 1 && first + count > failsAt) return { agent, fault: { kind: "throws", message: "", game: failsAt } };
    const side = {
      ...sideOf(tablesFor(rules), new FinalCards(count), true),
      decisions: 1,
      seconds: 1,
      usedSolver: false,
    };
    return { sides: [side], seconds: 1 };
  };
  return { flags: {}, start: () => ({ capacity: 1, taskSeconds: 1, taskDeals: 2, run, close: async () => {} }) };
}

async function bench(box, { failsAt = 99, ...more }) {
  const request = {
    agents: ["greedy", "random"],
    rules,
    seed: 1,
    games: 4,
    perGame: true,
    out: box.path("o"),
    ...more,
  };
  return (await openRun("bench", { ...request, backend: backendFor(failsAt) })).finish();
}

/** The files of a result, without timings, and without those that only let a run go on. */
function resultIn(box) {
  const names = readdirSync(box.path("o"), { recursive: true }).filter((name) =>
    /(\.csv|\.html|result\.json)$/.test(name),
  );
  return Object.fromEntries(names.sort().map((name) => [name, box.read(`o/${name}`).replace(/"seconds":[\d.]+/, "")]));
}

describe("whichever file operation fails", () => {
  test.each([
    ["replaced", { force: true, agents: ["optimal", "random"], games: 6, perAgent: false }],
    ["extended", { resume: true, games: 8, perAgent: true }],
    ["extended until an agent fails", { resume: true, games: 8, failsAt: 7 }],
    ["started again", { resume: true, target: 9 }],
  ])("a run that is %s leaves the whole old result or the whole new one, and can be tried again", async (_, change) => {
    const [before, after] = [sandbox(), sandbox()];
    await bench(before, { perAgent: true });
    cpSync(before.dir, after.dir, { recursive: true });
    await bench(after, change);
    let failures = 0;
    for (let nth = 1, reached = true; reached; nth++) {
      const box = sandbox();
      cpSync(before.dir, box.dir, { recursive: true });
      const outcome = await withFailure(nth, "ENOSPC", () => bench(box, change));
      reached = outcome.reached;
      expect(resultIn(box), `operation ${nth}`).toEqual(resultIn(outcome.error ? before : after));
      if (!outcome.error) continue;
      expect([++failures, outcome.error.message]).toEqual([failures, expect.stringContaining("the disk is full")]);
      await bench(box, change);
      expect(box.csvs("o"), `after operation ${nth}`).toEqual(after.csvs("o"));
    }
    expect(failures).toBeGreaterThan(20);
  });

  test("a game is kept among the finished ones or the unfinished ones", async () => {
    onTestFinished(() => vi.unstubAllEnvs());
    let warned = 0;
    for (let nth = 1, reached = true; reached; nth++) {
      const box = sandbox();
      for (const name of ["HOME", "XDG_DATA_HOME", "LOCALAPPDATA"]) vi.stubEnv(name, box.dir);
      const saved = await SavedGame.start(sessionOf({ rules }), () => warned++);
      await saved.save();
      saved.session.apply({ write: "chance", points: 22 });
      ({ reached } = await withFailure(nth, "ENOSPC", () => saved.save().then(() => saved.finish())));
      saved.close();
      const kept = readdirSync(box.dir, { recursive: true }).filter((name) => name.endsWith(".json"));
      expect(kept.map(box.read).join(), `operation ${nth}`).toContain('"points":22');
    }
    expect(warned).toBeGreaterThan(3);
  });
});

test("a rename that fails once is tried again", async () => {
  const box = sandbox({ a: "old" });
  const { writeAtomically } = await import("../../build/store/atomic.js");
  expect(await withFailure(2, "EBUSY", () => writeAtomically(box.path("a"), "new"))).toEqual({ reached: true });
  expect(box.read("a")).toBe("new");
});

test("--force keeps the earlier result until it has games, and leaves a user's drafts alone", async () => {
  const box = sandbox({
    "bad.mjs": "(",
    "spin.mjs": moduleBot('console.log("stuck"); for (;;);'),
    "o/summary.csv.tmp": "mine",
  });
  await bench(box, {});
  const before = [resultIn(box), box.read("o/checkpoint.json")];
  expect(await box.run("bench --agent bad.mjs --out o --force")).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("earlier result in o stays"),
  });
  const running = box.start("bench --agent spin.mjs --out o --force");
  await until(() => running.stderr.includes("stuck"));
  running.child.kill("SIGKILL");
  await running.done;
  expect([resultIn(box), box.read("o/checkpoint.json"), box.read("o/summary.csv.tmp")]).toEqual([...before, "mine"]);
  expect((await bench(box, { resume: true, games: 6 })).played).toBe(2);
});

test.runIf(UNIX)("a saved game is open in only one terminal, by whatever path", async () => {
  const box = sandbox();
  const first = box.start("play --rules basic");
  await until(() => first.stdout.includes("Player 1 >"));
  symlinkSync(box.path("data"), box.path("link"));
  expectRefusal(
    await box.runApart("play --resume", { env: { XDG_DATA_HOME: box.path("link") } }),
    /open in another terminal/,
  );
});

test.each(["odds", "exact --agent target:score=300"])(
  "Ctrl-C in %s leaves no empty folder",
  { tags: ["slow"] },
  async (command) => {
    const box = sandbox();
    const running = box.start(command);
    await until(() => existsSync(box.path("results")) && readdirSync(box.path("results")).length > 0);
    running.child.kill("SIGINT");
    expect([(await running.done).code, readdirSync(box.dir)]).toEqual([130, []]);
  },
);
