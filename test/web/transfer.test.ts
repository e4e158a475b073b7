import { readFileSync } from "node:fs";
import { afterEach, expect, test, vi } from "vitest";
import { Controller } from "../../build/web/controller.js";
import { gameText, storedAnswers, storedGame, storedGames } from "../../build/web/storage.js";
import { backupText, importFile, importGames } from "../../build/web/transfer.js";
import { ROOT } from "../support/cli";
import { playTurns, sessionOf } from "../support/session";

const ID = "1798205663126-d6f8d3ee";
const sample = (name) => readFileSync(`${ROOT}test/samples/${name}`, "utf8");

function browserWith(entries = {}) {
  const storage = Object.create({
    getItem: (key) => storage[key],
    setItem: (key, text) => Object.assign(storage, { [key]: text }),
  });
  vi.stubGlobal("localStorage", Object.assign(storage, entries));
  return storage;
}

afterEach(() => vi.unstubAllGlobals());

test("an import brings a game up to date, never back, and keeps a copy that went another way", () => {
  browserWith();
  const other = sessionOf();
  other.apply({ write: "chance", points: 22 });
  const turnsAfter = (session) => {
    importGames([{ id: ID, text: gameText(session) }]);
    return storedGames().map((game) => game.session.game.card.turns);
  };
  expect([2, 1, 3].map((turns) => turnsAfter(playTurns(sessionOf(), turns)))).toEqual([[2], [2], [3]]);
  expect(turnsAfter(other).sort()).toEqual([1, 3]);
});

test("a backup restores all that a browser held under 0.3.0, practice answers too", async () => {
  const before = { ...browserWith(JSON.parse(sample("0.3.0-added/browser-storage.json"))) };
  const backup = new File([backupText()], "yahtzee-games.json");
  const after = browserWith();
  expect(await importFile(backup)).toBe("Added 1 game. Added 1 practice answer.");
  expect([Object.keys(after), storedAnswers().length]).toEqual([Object.keys(before), 1]);
  expect(await importFile(backup)).toBe("Added 0 games. Here already: 1.");
});

test.each([
  ["0.3.0/games.json", 0],
  ["0.4.0/games.json", 1],
])("the backup %s opens", async (name, answers) => {
  browserWith();
  await importFile(new File([sample(name)], "games.json"));
  expect([storedGames().length, storedAnswers().length]).toEqual([1, answers]);
});

test("a tab that has not heard of another's moves saves nothing over them", () => {
  browserWith();
  importGames([{ id: ID, text: gameText(sessionOf()) }]);
  const [stale, other] = [1, 2].map(() => new Controller(ID, storedGame(ID).session, {}, storedGame(ID).text));
  stale.onOutdated = vi.fn();
  other.take({ write: "chance", points: 22 });
  stale.tapFace(3);
  expect([storedGame(ID).session.game.cards[0].total, stale.onOutdated.mock.calls.length]).toEqual([22, 1]);
});
