import stringWidth from "string-width";
import { expect, test } from "vitest";
import { widthOf } from "../../build/report/text/layout.js";

test("the quick measure of text agrees with the full one", () => {
  const characters = Array.from({ length: 0x3100 }, (_, code) => String.fromCodePoint(code));
  const texts = [...characters, "\u001b[1mbold\u001b[22m", "日本語", "e\u0301", "👩‍👩‍👧"];
  expect(texts.filter((text) => widthOf(text) !== stringWidth(text))).toEqual([]);
});
