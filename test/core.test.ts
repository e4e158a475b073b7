import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { createContext, runInContext } from "node:vm";
import { rolldown } from "rolldown";
import { expect, test } from "vitest";
import * as core from "../dist/core.js";
import { ROOT } from "./support/cli";

const GAMES = `async ({ advise, playGame, score, random, greedy, heuristic, optimal, tactical }) => JSON.stringify([
  score("53553"),
  advise("13446", { rollsLeft: 2, rules: "basic" }),
  await playGame([random, greedy, heuristic, optimal, tactical], { seed: 7, rules: "basic" }),
])`;

test("the core bundles as it is, and plays the same games with no Node and no shared memory", async () => {
  const warnings = [];
  const bundle = await rolldown({
    input: "yahtzee-sim/core",
    cwd: ROOT,
    platform: "browser",
    onLog: (_, log) => warnings.push(log.message),
  });
  const { output } = await bundle.generate({ format: "iife", name: "core" });
  expect([warnings, output.length]).toEqual([[], 1]);
  const page = createContext({ crypto, atob });
  runInContext(`delete globalThis.SharedArrayBuffer; ${output[0].code}`, page);
  expect(await runInContext(`(${GAMES})(core)`, page)).toBe(await runInContext(GAMES, createContext())(core));
  expect(runInContext("core.createGame().seed", page)).toMatch(/^[0-9a-f]{10}$/);
});

test("a pool's thread loads neither the pool nor the CSV library", () => {
  const loaded = new Set([join(ROOT, "dist/runner/threads/worker.js")]);
  let code = "";
  for (const file of loaded) {
    const text = readFileSync(file, "utf8");
    code += text;
    for (const [, name] of text.matchAll(/(?:from|import)"(\.[^"]*)"/g)) loaded.add(join(dirname(file), name));
  }
  expect([loaded.size > 3, code.includes("piscina"), code.includes("escape_formulas")]).toEqual([true, false, false]);
});
