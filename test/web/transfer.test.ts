import { expect, test, vi } from "vitest";
import { gameText, storedGames } from "../../build/web/storage.js";
import { importGames } from "../../build/web/transfer.js";
import { playTurns, sessionOf } from "../support/session";

test("an import brings a game up to date, never back, and keeps a copy that went another way", () => {
  const storage = Object.create({
    getItem: (key) => storage[key],
    setItem: (key, text) => Object.assign(storage, { [key]: text }),
  });
  vi.stubGlobal("localStorage", storage);
  const other = sessionOf();
  other.apply({ write: "chance", points: 22 });
  const turnsAfter = (session) => {
    importGames([{ id: "1798205663126-d6f8d3ee", text: gameText(session) }]);
    return storedGames().map((game) => game.session.game.card.turns);
  };
  expect([2, 1, 3].map((turns) => turnsAfter(playTurns(sessionOf(), turns)))).toEqual([[2], [2], [3]]);
  expect(turnsAfter(other).sort()).toEqual([1, 3]);
  vi.unstubAllGlobals();
});
