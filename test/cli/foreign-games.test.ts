import { existsSync, readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { savedForm } from "../../build/play/saved-form.js";
import { moduleBot } from "../support/bots";
import { expectRefusal, sandbox } from "../support/cli";
import { sessionOf } from "../support/session";

function boxWith(bot) {
  const planted = moduleBot("", 'import fs from "node:fs"; fs.writeFileSync("RAN", "");');
  const box = sandbox({
    "bot.mjs": planted,
    "greedy:a.mjs": planted,
    "greedy:b/bot.mjs": planted,
    "mine.mjs": moduleBot(),
  });
  const game = { ...savedForm(sessionOf()), folder: box.dir, seats: [{ name: "Ann" }, { name: "Bo", bot }] };
  box.write("game.json", JSON.stringify(game));
  return box;
}

test.each([
  "exec:touch RAN",
  "greedy=exec:touch RAN",
  "exec[a=greedy:]:touch RAN",
  "bot.mjs",
  ".",
  "*.mjs",
  "greedy:a.mjs",
  "greedy:b",
])("a game from elsewhere does not start its %s, now or at a later resume", async (bot) => {
  const box = boxWith(bot);
  expectRefusal(await box.run("play --resume game.json"), "is from elsewhere, and would run");
  expectRefusal(await box.run("play --resume"), "no unfinished game");
  expect(existsSync(box.path("RAN"))).toBe(false);
});

test("it plays with built-in agents, or with the bots that its user names, and is then their own", async () => {
  expect((await boxWith("boss=heuristic:pace=3").run("play --resume game.json")).code).toBe(0);
  const box = boxWith("exec:touch RAN");
  expect((await box.run("play --resume game.json --bot mine.mjs", { input: "chance 22\n" })).stdout).toContain("Bo ");
  expect((await box.run("play --resume")).code).toBe(0);
  const [saved] = readdirSync(box.path("data/yahtzee-sim/games"));
  expect([existsSync(box.path("RAN")), JSON.parse(box.read(`data/yahtzee-sim/games/${saved}`)).seats[1].bot]).toEqual([
    false,
    "mine.mjs",
  ]);
});

test("two names that differ only in case are refused", async () => {
  expectRefusal(await sandbox().run("play 2 --name Ann ann"), "Two seats are named");
});
