import { expect, test } from "vitest";
import { bench, match } from "../../dist/index.js";
import { moduleBot } from "../support/bots";
import { sandbox } from "../support/cli";

/** The served protocol as the manual gives it, with the strategy of `moduleBot`. */
const servedBot = (format = 1) => `const fs = require("node:fs");
function read(length) {
  const bytes = Buffer.alloc(length);
  for (let at = 0, got; at < length; at += got) if (!(got = fs.readSync(0, bytes, at, length - at))) process.exit();
  return bytes;
}
function receive() {
  const lengths = read(8);
  return [JSON.parse(read(lengths.readUInt32LE(0)).toString() || "{}"), read(lengths.readUInt32LE(4))];
}
while (read(1)[0] !== 10);
fs.writeSync(1, '{"serve":"policy","format":${format},"params":[]}\\n');
const [{ actions, fields }] = receive();
const width = fields.reduce((sum, { size }) => sum + size, 0);
for (;;) {
  const [, bytes] = receive();
  const count = bytes.length / (2 + width + actions);
  const answers = Array.from({ length: count }, (_, at) => {
    const row = bytes.subarray(2 * count + at * width);
    const mask = bytes.subarray((2 + width) * count + at * actions);
    return mask[0] ? [0, 1, 2, 3, 4].reduce((keep, die) => keep + (row[6 * die + 5] << die), 0) : mask.indexOf(1);
  });
  fs.writeSync(1, Int32Array.from([0, 4 * count, ...answers]));
}`;

const { path } = sandbox({ "served.cjs": servedBot(), "later.cjs": servedBot(3), "bot.mjs": moduleBot() });
const [SERVED, MODULE] = [`exec:node "${path("served.cjs")}"`, path("bot.mjs")];

test("a served policy plays the games that the same module plays, alone and in a match", async () => {
  const run = { games: 300, seed: 7, threads: 1 };
  const [served, module] = (await bench({ ...run, agents: [SERVED, MODULE] })).agents;
  expect(served.distribution).toEqual(module.distribution);
  const { pairs } = await match({ ...run, agents: [SERVED, MODULE] });
  expect(pairs[0].share).toBe(0.5);
});

test("one that speaks a later format is told so", async () => {
  const [{ failure }] = (await bench({ agents: [`exec:node "${path("later.cjs")}"`], games: 1 })).agents;
  expect(failure.message).toMatch(/format|release/);
});
