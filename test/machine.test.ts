// What differs from machine to machine. .ci/windows.sh runs the rest of what is for Windows.
import { existsSync, readdirSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { userFolder } from "../build/store/user-folders.js";
import { cacheFolder } from "../build/tables/table-folder.js";
import { moduleBot } from "./support/bots";
import { expectRefusal, preloading, sandbox, UNIX, until, urlOf } from "./support/cli";

const NO_FOLDERS = {
  YAHTZEE_SIM_CACHE: undefined,
  XDG_CACHE_HOME: undefined,
  XDG_DATA_HOME: undefined,
  LOCALAPPDATA: undefined,
};
const on = (machine) => ({ ...preloading("other-machine.cjs"), ...machine });

/** Gives this test a system, a home and a working folder of its own. */
function machine(platform, variables = {}) {
  const [box, real, folder] = [sandbox(), process.platform, process.cwd()];
  const home = { HOME: box.path("home"), USERPROFILE: box.path("home") };
  for (const [name, value] of Object.entries({ ...NO_FOLDERS, ...home, ...variables })) vi.stubEnv(name, value);
  Object.defineProperty(process, "platform", { value: platform });
  process.chdir(box.dir);
  onTestFinished(() => {
    Object.defineProperty(process, "platform", { value: real });
    process.chdir(folder);
    vi.unstubAllEnvs();
  });
  return box;
}

test.each([
  ["linux", {}, ".local/share/yahtzee-sim", ".cache/yahtzee-sim"],
  ["linux", { XDG_DATA_HOME: "here", XDG_CACHE_HOME: "./here" }, ".local/share/yahtzee-sim", ".cache/yahtzee-sim"],
  ["darwin", { XDG_CACHE_HOME: tmpdir() }, "Library/Application Support/yahtzee-sim", "Library/Caches/yahtzee-sim"],
  ["win32", {}, "AppData/Local/yahtzee-sim/Data", "AppData/Local/yahtzee-sim/Cache"],
])("on %s with %j, games are in %s and tables in %s", (platform, variables, data, cache) => {
  const box = machine(platform, variables);
  expect([userFolder("data"), userFolder("cache")]).toEqual([box.path(`home/${data}`), box.path(`home/${cache}`)]);
});

test.each(["off", "0", "false", " No "])("YAHTZEE_SIM_CACHE=%s turns the cache off", (word) => {
  machine("linux", { YAHTZEE_SIM_CACHE: word });
  expect(cacheFolder()).toBeUndefined();
});

test.each(["", "1", "true"])("YAHTZEE_SIM_CACHE=%s names no folder, and the usual one is tagged as a cache", (word) => {
  const box = machine("linux", { YAHTZEE_SIM_CACHE: word });
  cacheFolder().write("a", new Float32Array(1));
  expect(readdirSync(box.dir)).toEqual(["home"]);
  expect(box.read("home/.cache/yahtzee-sim/CACHEDIR.TAG")).toMatch(/^Signature: 8a477f597d28d172789f06886806bc55\n/);
});

test("a user with no home runs a bot with no cache, and plays on after a warning", async () => {
  const box = sandbox({ "bot.ts": moduleBot(), "one.json": '{ "extends": "basic", "boxes": ["chance"] }' });
  const env = on({ NO_HOME: "1", ...NO_FOLDERS });
  const [bench, play, library] = await Promise.all([
    box.runApart("bench --agent bot.ts --rules one.json --games 2 --out o", { env }),
    box.runApart("play 1 --rules one.json", { env, input: "f\nc\n" }),
    box.launch(process.execPath, ["-e", `import("${urlOf("dist/index.js")}")`], env).done,
  ]);
  expect([bench, library]).toMatchObject(Array(2).fill({ code: 0, stderr: "" }));
  expect(play).toMatchObject({ code: 0, stderr: expect.stringMatching(/no home folder.*You can play on/) });
  expect(readdirSync(box.dir).sort()).toEqual(["bot.ts", "o", "one.json"]);
});

test("on Windows, a child and the process itself are killed although taskkill fails", async () => {
  const script = `const { killTree } = await import("${urlOf("build/bots/processes.js")}");
    const child = (await import("node:child_process")).spawn(process.execPath, ["-e", "setTimeout(() => {}, 20_000)"]);
    child.on("exit", (_, signal) => process.stdout.write(String(signal), () => {
      killTree(process);
      console.log(" and lived");
    }));
    killTree(child);`;
  const env = on({ AS_PLATFORM: "win32", PATH: "" });
  expect((await sandbox().launch(process.execPath, ["--input-type=module", "-e", script], env).done).stdout).toBe(
    "SIGKILL",
  );
});

describe.runIf(UNIX)("on macOS", () => {
  test("a folder's lock holds, and the socket that a killed run leaves is no lock", async () => {
    const box = sandbox({ "tmp/.keep": "" });
    const env = on({ AS_PLATFORM: "darwin", TMPDIR: box.path("tmp") });
    const first = box.start("bench --agent random --games 1e9 --threads 1 --out o", env);
    await until(() => existsSync(box.path("o/checkpoint.json")));
    const second = () => box.runApart("bench --agent random --games 2 --out o --force", { env });
    const refused = await second();
    first.child.kill("SIGKILL");
    expectRefusal(refused, /Another run is writing/);
    await first.done;
    expect(readdirSync(box.path("tmp")).sort()).toEqual([".keep", expect.stringMatching(/^yahtzee-sim-/)]);
    expect([(await second()).code, readdirSync(box.path("tmp"))]).toEqual([0, [".keep"]]);
  });

  test("a game is saved in the user's Library, and resumes from there", async () => {
    const box = machine("darwin");
    await box.run("play 1 --rules basic --seed 7", { input: "f\nc\n" });
    expect(readdirSync(join(box.dir, "Library/Application Support/yahtzee-sim/games"))).toHaveLength(1);
    expect((await box.run("play --resume")).stdout).toContain("Turn 2 of 13");
  });
});
