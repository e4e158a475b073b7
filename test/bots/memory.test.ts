import { expect, test } from "vitest";
import { moduleRemembers, programRemembers } from "../../build/bots/memory.js";
import { sandbox } from "../support/cli";

const specOf = (name, source) => ({ files: [{ path: sandbox({ [name]: source }).path(name) }] });
const plain = () => ({ decide: (view) => view.open[0] });

test.each([
  ["const BOXES = ['sixes'];\nfunction f() {\n  let count = 0;\n  count++;\n}", false],
  ["let last;", true],
  ['import fs from "node:fs"; let left = [];', true],
  ["const seen = new Map();\nconst f = (v) => seen.set(v.game, 1);", true],
  ["const state = {};\nfunction f(v) {\n  state.held = v.dice;\n}", true],
])("a module with %j remembers: %s", (source, remembers) => {
  expect(moduleRemembers(plain, specOf("bot.mjs", source))).toBe(remembers);
});

test("a factory that declares its state after decide remembers", () => {
  const factory = () => {
    function decide() {
      return todo.shift();
    }
    const todo = ["chance"];
    return { decide };
  };
  expect(moduleRemembers(factory, { files: [] })).toBe(true);
});

test("a program remembers unless its source shows otherwise", () => {
  expect(programRemembers({}, specOf("bot.py", 'for line in sys.stdin:\n    views = json.loads(line)["views"]'))).toBe(
    false,
  );
  expect(programRemembers({}, specOf("compiled", "\u007fELF"))).toBe(true);
  expect(programRemembers({}, specOf("bot.py", 'seen = {}\nfor v in views:\n    seen[v["game"]] = 1'))).toBe(true);
});
