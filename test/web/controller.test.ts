import { expect, test } from "vitest";
import { readSavedForm, savedForm } from "../../build/play/saved-form.js";
import { Controller } from "../../build/web/controller.js";
import { playTurns, sessionOf } from "../support/session";

/** Its solver answers only when the test says so. */
function controllerOf(setup, turns = 0) {
  const asked = [];
  const solver = { ask: (about, ...args) => new Promise((answer) => asked.push({ about, args, answer })) };
  return { controller: new Controller("1", playTurns(sessionOf(setup), turns), solver), asked };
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

test("a comment that comes after the next move is shown, unless the move was taken back", async () => {
  const { controller, asked } = controllerOf({ coach: true, realDice: false });
  controller.take({ keep: [1, 1] });
  controller.take({ score: "ones" });
  await asked[0].answer("On the keep");
  expect(controller.messages.at(-1).text).toBe("On the keep");
  controller.undo();
  await asked[1].answer("On the box");
  expect(controller.messages).toEqual([]);
});

test("until someone gives a reroll of real dice, the coach judges only their boxes", () => {
  const { controller, asked } = controllerOf({ coach: true });
  const steps = [{ dice: [1, 1, 4, 5, 5] }, { score: "ones" }, { dice: [1, 1, 4, 5, 5] }, { keep: [5, 5] }];
  for (const step of steps) controller.take(step);
  expect(asked.map(({ args }) => args[1].rollsLeft)).toEqual([0, 2]);
});

test("R pressed twice rolls once", () => {
  const { controller } = controllerOf({ realDice: false });
  controller.roll();
  controller.roll();
  expect([controller.stage, controller.session.game.rollsLeft]).toEqual(["choosing", 2]);
});

test("a roll right after a box counts", () => {
  const { controller } = controllerOf({ realDice: false });
  controller.roll();
  controller.take({ score: "chance" });
  controller.roll();
  expect(controller.stage).toBe("choosing");
});

test("after a reload in a bot's turn, the next turn starts unrolled", () => {
  const { controller } = controllerOf({ realDice: false, seats: [{ name: "Ann" }, { name: "Bot", bot: "greedy" }] }, 1);
  const { session } = controller;
  session.apply({ keep: session.hand.faces.slice(0, 2) });
  controller.start();
  controller.stop();
  session.apply({ score: "chance" });
  expect(controller.stage).toBe("unthrown");
});

test("a rename and a leave keep a roll that is half tapped in, and Undo takes each back in its turn", () => {
  const { controller } = controllerOf({ seats: ["Ann", "Bo", "Cy"].map((name) => ({ name })) });
  controller.tapFace(6);
  controller.rename(2, "Bob");
  controller.tapFace(1);
  controller.leave(3);
  const seen = [0, 1, 2, 3].map(() => {
    controller.undo();
    return `${controller.faces.join("")} ${controller.session.nextSetup.seats.map(({ name }) => name)}`;
  });
  expect(seen).toEqual(["61000 Ann,Bob,Cy", "60000 Ann,Bob,Cy", "60000 Ann,Bo,Cy", "00000 Ann,Bo,Cy"]);
});

test("a game that was opened finished cannot be undone, but a correction of it can", () => {
  const { controller } = controllerOf({}, 13);
  const { total, points } = controller.session.game.cards[0];
  controller.correct({ seat: 1, box: "chance", to: "chance", points: 30 });
  expect(controller.session.game.cards[0].total).toBe(total + 30 - points[12]);
  controller.undo();
  controller.undo();
  expect([controller.stage, controller.session.game.cards[0].total]).toEqual(["over", total]);
});

test("a look at another card ends with any change", () => {
  const { controller } = controllerOf({ seats: [{ name: "Ann" }, { name: "Bo" }] }, 2);
  controller.lookAt(2);
  controller.undo();
  controller.undo();
  controller.undo();
  controller.redo();
  controller.redo();
  expect([controller.session.game.seat, controller.shown]).toEqual([1, 1]);
});

test("a roll that is half tapped in is saved", () => {
  const { controller } = controllerOf();
  for (const face of [6, 1]) controller.tapFace(face);
  expect(readSavedForm(savedForm(controller.session)).session.tapped).toEqual([6, 1]);
});

test("Undo takes back a correction, and leaves the dice that were tapped in before it", () => {
  const { controller } = controllerOf({}, 2);
  const { total } = controller.session.game.card;
  for (const face of [6, 1]) controller.tapFace(face);
  controller.correct({ seat: 1, box: "ones", to: "chance", points: 30 });
  controller.undo();
  expect([controller.session.game.card.total, controller.faces]).toEqual([total, [6, 1, 0, 0, 0]]);
});
