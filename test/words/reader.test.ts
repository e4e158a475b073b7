// The replies in replies.jsonl are model-written and model-labelled, without sight of the reader.
import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { getRules } from "../../build/engine/get-rules.js";
import { tablesFor } from "../../build/engine/rule-tables.js";
import { parseRoll } from "../../build/notation/dice.js";
import { moveInReply } from "../../build/words/reader.js";
import { createGame, readMove } from "../../dist/core.js";
import { inWords, WORDINGS } from "../support/wordings.js";

function read(reply, dice = "23466", rollsLeft = 2, rules = "official") {
  const found = readMove(reply, createGame({ dice, rollsLeft, rules }).view(), rules);
  return found.action ? inWords(found.action) : found;
}

const lines = readFileSync(new URL("replies.jsonl", import.meta.url), "utf8")
  .trim()
  .split("\n");

test("a reply is read from its close as it is in full, whatever comes before it", () => {
  const tables = tablesFor(getRules());
  const all = lines.map((line) => JSON.parse(line));
  for (const [at, { reply, dice, rollsLeft }] of all.entries()) {
    const position = { sheet: 0, roll: parseRoll(tables, dice), rollsLeft };
    const [closing, inFull] = [false, true].map((inFull) => {
      try {
        return moveInReply(tables, position, `${all.at(at - 7).reply}\n${all.at(at - 1).reply}\n${reply}`, inFull);
      } catch ({ message }) {
        return message;
      }
    });
    expect([reply, closing]).toEqual([reply, inFull]);
  }
});

test("nearly every clear reply is read, and none is read as another move", () => {
  const all = lines
    .map((line) => JSON.parse(line))
    .map((each) => ({ ...each, found: read(each.reply, each.dice, each.rollsLeft) }));
  expect(all.filter(({ move, found }) => !found.refused && found !== move)).toEqual([]);
  const clear = all.filter(({ move }) => move);
  expect(clear.filter(({ move, found }) => found === move).length / clear.length).toBeGreaterThan(0.95);
});

test.each(Object.keys(WORDINGS))("every legal move is read when it is %s", (wording) => {
  const RULES = fc.constantFrom("official", "yatzy", "sixteen-box", "yacht");
  const isRead = (rules, dice, kept, box) => {
    const { choices, dice: sorted } = createGame({ dice, rules }).view();
    const actions = [
      { keep: sorted.filter((_, die) => (kept >> die) & 1) },
      { score: choices[box % choices.length].category },
    ];
    for (const action of actions)
      expect(read(WORDINGS[wording](inWords(action), action), dice, 2, rules)).toBe(inWords(action));
  };
  const dice = fc.array(fc.integer({ min: 1, max: 6 }), { minLength: 5, maxLength: 5 });
  fc.assert(fc.property(RULES, dice, fc.nat(31), fc.nat(), isRead), { seed: 7, numRuns: 150 });
});

test.each([
  ["keep 2, 3, and 4", "23466", "keep 2 3 4"],
  ["hold 6 6", "23466", "keep 6 6"],
  ["keep all", "23466", "keep 2 3 4 6 6"],
  ["Keep the two 6s and reroll the rest.", "23466", "keep 6 6"],
  ["reroll 1 1 4", "11455", "keep 5 5"],
  ["reroll 1 2", "12666", "keep 6 6 6"],
  ["reroll 1", "24666", "keep 4 6 6 6"],
  ["Keep 4 4. Reroll 1 2 5.", "12445", "keep 4 4"],
  ["keep 5", "11455", "keep 5"],
  ["keep 6 6\nWait, the run is better.\nkeep 2 3 4", "23466", "keep 2 3 4"],
])("%j with %s is %s", (reply, dice, move) => expect(read(reply, dice)).toBe(move));

test.each([
  ["Yahtzee!", /no move/],
  ["", /no move/],
  ["- sixes 0", /no move/],
  ["reroll 2 3", /faces or places/],
  ["<think>keep 6 6", /cut off/],
  ["I could keep 6 6. But I should not score chance.", /no move/],
  ["I'll keep 6 6.\nNo, do not keep 6 6.", /does not settle/],
  ["keep 6 6 or keep 2 3 4", /no move|settle/],
  ["- keep 6 6\n- score chance", /more than one/],
  ["keep 6 6\nkeep 2 3 4", /more than one/],
  ['"keep" and the face of each die to keep, with spaces between them.\n\n"reroll all"', /more than one/],
  ["score twos and full-house", /no move/],
  ["keep 6 6\nFinal answer: keep the good ones", /no move/],
  ["keep 6 6\n\nFinal answer: keep 5 5", /Cannot keep 5 5/],
  ["I'll keep the sixes.\nkeep 6", /Name every die/],
  ["score 25 in full house", /would put 0 in full-house/],
])("%j is refused", (reply, why) => expect(read(reply).refused).toMatch(why));

test("a box of house rules is read by its own name", () => {
  const rules = { extends: "basic", boxes: ["sixes", "the big one"], define: { "the big one": { pays: "all-dice" } } };
  expect(read("**Score The Big One**", "23466", 0, rules)).toBe("score the big one");
});

test("any text is read or refused", () => {
  const pieces = [
    "keep ",
    "score ",
    "reroll ",
    "6 ",
    "all ",
    "{",
    "}",
    '"',
    ":",
    "\n",
    "<think>",
    "</think>",
    "\\boxed{",
    "the ",
    "sixes ",
    "- ",
  ];
  const text = fc.array(fc.constantFrom(...pieces), { maxLength: 30 }).map((parts) => parts.join(""));
  fc.assert(
    fc.property(text, (reply) => JSON.stringify(read(reply)).length > 0),
    { seed: 7, numRuns: 1000 },
  );
});
