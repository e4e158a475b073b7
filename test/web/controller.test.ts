import { expect, test } from "vitest";
import { Controller } from "../../build/web/controller.js";
import { sessionOf } from "../support/session";

/** Its solver answers only when the test says so. */
function controllerOf(setup) {
  const asked = [];
  const solver = { ask: (about) => new Promise((answer) => asked.push({ about, answer })) };
  return { controller: new Controller("1", sessionOf(setup), solver), asked };
}

test("five taps make a roll, and Undo takes back only the last tap", () => {
  const { controller } = controllerOf();
  for (const face of [6, 6, 1, 2, 3]) controller.tapFace(face);
  expect([controller.stage, controller.faces]).toEqual(["choosing", [6, 6, 1, 2, 3]]);
  controller.undo();
  expect([controller.stage, controller.faces]).toEqual(["tapping", [6, 6, 1, 2, 0]]);
});

test("a hint that comes after the next move is dropped", async () => {
  const { controller, asked } = controllerOf();
  for (const face of [6, 6, 1, 2, 3]) controller.tapFace(face);
  controller.hint();
  controller.take({ score: "sixes" });
  await asked[0].answer([{ action: { keep: [6, 6] } }]);
  expect([controller.hints, controller.messages]).toEqual([
    undefined,
    [{ kind: "score", text: "Ann scores 12 in Sixes. Total: 12." }],
  ]);
});
