/** A module whose `decide` first runs `before`, and otherwise keeps sixes and takes the first box. */
export const moduleBot = (before = "", top = "") => `${top}
export default (setup) => ({
  decide(view) {
    ${before}
    return view.rollsLeft > 0 ? { keep: view.dice.filter((face) => face === 6) } : { score: view.choices[0].category };
  },
});`;

/** The same strategy as a process, in JavaScript so that it needs only Node. */
export const processBot = (before = "", top = "") => `const fs = require("node:fs");
${top}
function decide(view, views) {
  ${before}
  return view.rollsLeft > 0 ? { keep: view.dice.filter((face) => face === 6) } : { score: view.choices[0].category };
}
require("node:readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const { views } = JSON.parse(line);
  console.log(JSON.stringify({ actions: views.map((view) => decide(view, views)) }));
});`;

/** Takes about this many milliseconds a game, without using the processor. */
export const slowBot = (milliseconds) =>
  moduleBot(
    `if (view.round === 1 && view.rollsLeft === 2) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ${milliseconds});`,
  );
