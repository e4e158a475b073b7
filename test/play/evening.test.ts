// Random evenings at a table, held against a plain stack of what was done and a plain count of the wins.
import fc from "fast-check";
import { expect, test } from "vitest";
import { eveningOf } from "../../build/play/history.js";
import { offerAfter, renameIn } from "../../build/play/new-name.js";
import { joining, leaving, renaming, tallyText } from "../../build/play/news.js";
import { readSavedForm, savedForm } from "../../build/play/saved-form.js";
import { Session } from "../../build/play/session.js";
import { getRules } from "../../dist/index.js";
import { sessionOf } from "../support/session";

const rules = getRules({ extends: "basic", boxes: ["ones", "sixes", "chance"] });
const NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "ann"];
const KINDS = "move move move move touch touch rename join leave undo undo undo redo reload".split(" ");

const reopened = (session) => readSavedForm(JSON.parse(JSON.stringify(savedForm(session)))).session;
const tableOf = ({ names, game, awaitsDice }) =>
  structuredClone([names, game.standings(), game.left, game.over || [game.seat, game.rollsLeft, awaitsDice]]);
const diceOf = ({ faces, hand, tapped }) => structuredClone([faces, hand.held, tapped]);

function move(session, pick) {
  const { awaitsDice, game, hand, choices } = session;
  const dice = [...hand.kept, ...[1, 2, 3, 4, 5].map((die) => 1 + ((pick * die) % 6))].slice(0, 5);
  if (awaitsDice) session.enter({ dice });
  else if (game.rollsLeft > 0 && pick % 3 === 0) session.enter({ keep: hand.faces.slice(0, 2) });
  else session.enter({ score: choices[pick % choices.length].category });
}

function touch(session, pick) {
  if (session.awaitsDice && session.hand.kept.length + session.tapped.length < 4) session.tap([...session.tapped, 3]);
  else if (!session.awaitsDice && !session.game.over) session.toggle([1 + (pick % 5)]);
  else return "refused";
}

const DEEDS = {
  move: (session, pick) => (session.game.over ? "refused" : move(session, pick)),
  touch,
  rename: (session, pick) => renaming(session, 1 + (pick % session.names.length), NAMES[(pick >> 2) % NAMES.length]),
  join: (session, pick) => joining(session, NAMES[pick % NAMES.length]),
  leave: (session, pick) => leaving(session, 1 + (pick % session.names.length)),
};

function tried(deed) {
  try {
    return deed() !== "refused";
  } catch (error) {
    if (!/^(IllegalMoveError|InputError)$/.test(error.name)) throw error;
    return false;
  }
}

class Evening {
  games = [];
  /** How things stood before each deed that undo has yet to take back. */
  stack = [];
  counts = { undone: 0, offers: 0 };

  constructor(session) {
    this.session = session;
  }

  act(kind, pick) {
    const { session } = this;
    const { names } = session;
    const before = { kind, table: tableOf(session), dice: diceOf(session) };
    if (kind === "reload") this.session = reopened(session);
    else if (kind === "undo") this.undo();
    else if (kind === "redo" ? tried(() => session.redo()) : tried(() => DEEDS[kind](session, pick))) {
      // A move makes the holds and taps before it a part of itself.
      const moved = kind === "move" || (kind === "redo" && session.trail.length === 0);
      if (moved) this.stack = this.stack.filter((each) => each.kind !== "touch").map(({ table }) => ({ table }));
      this.stack.push(moved ? { table: before.table } : before);
      while (!session.game.over && session.mover.bot) move(session, 1);
      const offer = pick % 2 === 0 && offerAfter(names, session, this.games);
      for (const game of offer ? offer.games : []) renameIn(game.session, offer);
      this.counts.offers += Number(Boolean(offer));
      return;
    }
    if (kind !== "undo") expect([tableOf(this.session), diceOf(this.session)]).toEqual([before.table, before.dice]);
  }

  undo() {
    const { session } = this;
    const last = this.stack.pop();
    expect(session.undoTouch() || tried(() => session.undo())).toBe(Boolean(last));
    if (last) expect(tableOf(session)).toEqual(last.table);
    if (last?.dice) expect(diceOf(session)).toEqual(last.dice);
    this.counts.undone += Number(Boolean(last));
  }

  finish() {
    const { session } = this;
    while (!session.game.over) move(session, 1);
    const tally = tallyText(eveningOf(this.games, session));
    const savedAt = new Date(Date.now() - (9 - this.games.length) * 600_000).toISOString();
    this.games.push({ session: reopened(session), savedAt });
    const wins = {};
    for (const { game, names } of this.games.map((each) => each.session)) {
      const stayed = game.standings().filter(({ seat }) => !game.left.includes(seat));
      expect(stayed.every(({ open }) => open.length === 0)).toBe(true);
      for (const { seat } of stayed.filter(({ total }) => stayed.every((other) => other.total <= total)))
        wins[names[seat - 1].toLowerCase()] = 1 + (wins[names[seat - 1].toLowerCase()] ?? 0);
    }
    const told = [...(tally ?? "").matchAll(/(\w+) ([1-9])/g)].map(([, name, count]) => [name.toLowerCase(), +count]);
    const isAlone = session.names.length === 1 && Object.keys(wins).length === 1;
    if (this.games.length > 1 && !isAlone) expect(Object.fromEntries(told)).toEqual(wins);
    this.session = new Session(session.nextSetup);
    this.stack = [];
    while (this.session.mover.bot) move(this.session, 1);
  }
}

test("undo takes back the last thing done, and the tally equals the games", () => {
  const deed = fc.tuple(fc.constantFrom(...KINDS), fc.nat(99));
  const games = fc.array(fc.array(deed, { maxLength: 30, size: "max" }), { minLength: 2, maxLength: 4 });
  const counts = { undone: 0, offers: 0 };
  const holds = (realDice, withBot, all) => {
    const seats = [{ name: "Ann" }, { name: "Bo" }, ...(withBot ? [{ name: "Bot", bot: "greedy" }] : [])];
    const evening = Object.assign(new Evening(sessionOf({ rules, seats, realDice })), { counts });
    for (const deeds of all) {
      for (const [kind, pick] of deeds) evening.act(kind, pick);
      evening.finish();
    }
  };
  fc.assert(fc.property(fc.boolean(), fc.boolean(), games, holds), { seed: 7, numRuns: 150 });
  expect([counts.undone > 500, counts.offers > 20]).toEqual([true, true]);
});
