import { expect, test } from "vitest";
import { eveningOf, followRenames } from "../../build/play/history.js";
import { leaving, tallyText } from "../../build/play/news.js";
import { readSavedForm, savedForm } from "../../build/play/saved-form.js";
import { getRules } from "../../dist/index.js";
import { sandbox } from "../support/cli";
import { sessionOf } from "../support/session";

const rules = getRules({ extends: "basic", boxes: ["sixes", "chance"] });
const reopened = (session) => readSavedForm(JSON.parse(JSON.stringify(savedForm(session)))).session;

/** A score pad on which these points are written in turn: everyone's Chance, then everyone's Sixes. */
function padOf(names, ...points) {
  const session = sessionOf({ rules, seats: names.map((name) => ({ name })) });
  for (const [at, each] of points.entries())
    session.apply({ write: at < names.length ? "chance" : "sixes", points: each });
  return session;
}

test("the others play on after a player leaves, who cannot win", () => {
  const session = padOf(["Ann", "Bo", "Cy"], 30, 5, 6);
  expect(leaving(session, 1)).toBe("Ann leaves on 30, and the others play on.");
  const later = reopened(session);
  for (const points of [12, 6]) later.apply({ write: "sixes", points });
  expect([later.game.over, later.game.cards.map(({ total }) => total), later.leaders]).toEqual([
    true,
    [30, 17, 12],
    [2],
  ]);
  expect(later.nextSetup.seats).toEqual([{ name: "Bo" }, { name: "Cy" }]);
});

test("earlier games follow a new name, but not one in which both names played", () => {
  const games = [["Anm", "Bo"], ["Anm", "Ann"], ["anm"]].map((names) => padOf(names));
  games[2].rename(1, "Ann");
  const followed = followRenames(games.map((session) => ({ session: reopened(session) })));
  expect(followed.map(({ session }) => session.names)).toEqual([["Ann", "Bo"], ["Anm", "Ann"], ["Ann"]]);
  expect(() => games[0].rename(1, " BO ")).toThrow(/Bo/i);
});

test("the tally counts an evening's wins, and not yesterday's", () => {
  const ago = (hours, ...points) => ({
    session: padOf(["Ann", "Bo"], ...points),
    savedAt: new Date(Date.now() - hours * 3600_000).toISOString(),
  });
  const games = [ago(24, 5, 30, 0, 0), ago(2, 5, 30, 0, 0), ago(1, 30, 5, 0, 0)];
  expect(tallyText(eveningOf(games, padOf(["Ann", "Bo"], 30, 5, 0, 0)))).toBe("Wins so far: Ann 2, Bo 1.");
});

test("the terminal renames a player as typed, and lets another leave", async () => {
  const box = sandbox({ "one.json": '{"extends": "basic", "boxes": ["chance"]}' });
  const input = "rename anm to Mary Ann\nchance 20\nleave bo\nchance 9\nn\n";
  const { stdout } = await box.run("play 3 --real-dice --rules one.json --name Anm Bo Cy", { input });
  expect(stdout).toMatch(/Bo leaves on 0.*Congratulations, Mary Ann/s);
});
