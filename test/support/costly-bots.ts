// Bots that take 12 ms a move and note each question in "asked". While "stop" names a number of questions, the one after
// that stops the run in the way that it says. With QUICK set they take no time, and note nothing.
const THINKING = `
const sleep = (ms) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
const MS = process.env.QUICK ? 0 : 12;
function hear(id, view) {
  if (process.env.QUICK) return;
  const stop = fs.existsSync("stop") && JSON.parse(fs.readFileSync("stop", "utf8"));
  if (stop && fs.readFileSync("asked", "utf8").split("\\n").length > stop.after) {
    if (stop.how === "outage") throw new Error("no quota");
    try { process.kill(stop.pid, stop.how); } catch {}
    sleep(5000);
    throw new Error("its run has gone");
  }
  fs.appendFileSync("asked", JSON.stringify([[id, view.game, view.seat].join(), 3 * view.round - view.rollsLeft]) + "\\n");
}
function answer({ dice, game, round, rollsLeft, choices, refused }, slips) {
  if (slips && round === 2 && rollsLeft === 1 && game % 3 > (refused ? 1 : 0)) return "banana";
  return rollsLeft > 0 ? { keep: dice.filter((face) => face > 4) } : { score: choices[game % choices.length].category };
}`;

const asModule = (decide, top = "") =>
  `import fs from "node:fs";${THINKING}\n${top}\nexport default ({ params }) => ({ ${decide} });`;
const AT_ONCE = "decide(view) { hear(params.who, view); sleep(MS); return answer(view, params.slips); }";

export const COSTLY_BOTS = {
  "at-once.mjs": asModule(AT_ONCE),
  "meddling.mjs": asModule(AT_ONCE, "globalThis.meddled = {};"),
  "waiting.mjs": asModule(`async decide(view) {
    hear(params.who, view);
    await new Promise((resolve) => setTimeout(resolve, MS));
    return answer(view, params.slips);
  }`),
  "program.cjs": `const fs = require("node:fs");${THINKING}
    require("node:readline").createInterface({ input: process.stdin }).on("line", (line) => {
      const { views, params } = JSON.parse(line);
      for (const view of views) hear(params.who, view);
      sleep(MS * views.length);
      console.log(JSON.stringify({ actions: views.map((view) => answer(view, params.slips)) }));
    });`,
  "small.json": '{ "extends": "basic", "boxes": ["sixes", "full-house", "chance"] }',
  asked: "",
};

/** The games in which a bot was asked about a position before the last that it had been asked about. */
export function gamesGoneBack(box) {
  const reached = new Map();
  const questions = box.read("asked").trim().split("\n").map(JSON.parse);
  const back = questions.filter(([game, position]) => {
    const before = reached.get(game);
    reached.set(game, position);
    return position < before;
  });
  return back.map(([game]) => game);
}
