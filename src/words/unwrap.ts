/** A model's reply as plain statements in lower case, without its thinking and whatever wraps its answer. */

import { isRecord } from "../common/text.js";

/** An answer is at the end, so only this much is read. */
const LONGEST_REPLY = 20_000;
const THOUGHT = "think|thinking|thought|reasoning|analysis|scratchpad|reflection";
const ANSWER_TAG = /<(?:final[_ -]?)?(?:answer|move|action|output|response|decision)>\s*/g;
const LIST_MARK = /^(?:[-*+•]|\d+[.)]|\(?[a-d]\))\s+/;

/** What an answer's wrapping is turned into. */
const MARK = "\nanswer: ";

export interface Statement {
  text: string;
  /** It is the whole of its line. */
  alone: boolean;
  /** It is in an item of a list, or a row of a table. */
  listed: boolean;
}

/** Undefined if the thinking never ends. Some servers leave out the tag that opens it. */
function withoutThinking(reply: string): string | undefined {
  const ends = ["</think>", "<|channel|>final<|message|>"].map((end) => reply.lastIndexOf(end));
  const rest = reply
    .slice(Math.max(0, ...ends))
    .replace(/^(<\/think>|<\|channel\|>final)/, "")
    .split(new RegExp(`</(?:${THOUGHT})>`));
  const opening = new RegExp(`<(?:${THOUGHT})>`);
  const last = rest.pop() as string;
  return opening.test(last)
    ? undefined
    : [...rest.map((part) => part.slice(0, Math.max(0, part.search(opening)))), last].join("\n");
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(text.includes('"') ? text : text.replaceAll("'", '"'));
  } catch {
    return undefined;
  }
}

/** An object such as `{ "action": "keep", "dice": [6, 6] }` in words. Its reasons are left out. */
function objectInWords(text: string): string {
  const object = parsed(text);
  if (!isRecord(object)) return text;
  const given = Object.entries(object).filter(([, value]) => value !== null && value !== false && value !== "");
  const under = (keys: RegExp): unknown => given.findLast(([key]) => keys.test(key))?.[1];
  const said = under(/^(final_?)?(move|action|answer|decision|choice|type)$/);
  const kept = under(/keep|kept|hold|held/);
  const rerolled = under(/re_?roll/);
  const box = [under(/box|category/), under(/^score$/)].find((name) => typeof name === "string");
  const facesOf = (faces: unknown): string => [faces].flat().join(" ") || "none";
  if (typeof said === "string") {
    const object = said.startsWith("score")
      ? box
      : facesOf((said.startsWith("re") ? rerolled : kept) ?? under(/dice|faces|values/) ?? "?");
    return `${MARK}${said}${/^(keep|hold|re-?roll|score)$/.test(said) ? ` ${object}` : ""}\n`;
  }
  const moves = [
    kept === undefined ? rerolled && `reroll ${facesOf(rerolled)}` : `keep ${facesOf(kept)}`,
    box && `score ${box}`,
  ];
  return moves.some(Boolean) ? `${MARK}${moves.filter(Boolean).join(" or ")}\n` : "";
}

const withoutMarkup = (text: string): string =>
  text
    .replace(/\\(?:text|math)\w*\{([^{}]*)\}/g, "$1")
    .replace(/\\(?:boxed|fbox)\{([^{}]*)\}/g, `${MARK}$1\n`)
    .replace(/\{[^{}]*\}/g, objectInWords)
    .replace(ANSWER_TAG, MARK)
    .replace(/<[/|]?[a-z][^<>\n]{0,40}>|```\w*$|```/gm, "\n")
    .replace(/\\(?:q?quad|[,;:! ])|[~_\u00a0]/g, " ")
    .replace(/[⚀-⚅]/g, (die) => ` ${"⚀⚁⚂⚃⚄⚅".indexOf(die) + 1} `)
    .replace(/[’‘]/g, "'")
    .replace(/[‐‑]/g, "-")
    .replace(/\\[[\]()]|[$"“”`]|(?<!\w)'|'(?!\w)|\p{Extended_Pictographic}|\p{Variation_Selector}|\u20e3/gu, "");

export function statementsIn(reply: string): Statement[] | undefined {
  const answer = withoutThinking(reply.toLowerCase());
  if (answer === undefined) return undefined;
  // What is struck out has been taken back.
  const text = withoutMarkup(answer.slice(-LONGEST_REPLY).replace(/~~[^~\n]*~~/g, ""));
  return text.split("\n").flatMap((raw) => {
    const line = raw.replace(/^[\s>#]+/, "").replace(/^\*\*/, "");
    const listed = LIST_MARK.test(line) || line.startsWith("|");
    const plain = line
      .replace(LIST_MARK, "")
      .replaceAll("*", "")
      .replace(/\s{2,}|[^\S ]/g, " ");
    const sentences = plain
      .split(/(?<=[.!?…;])(?: |(?=keep |score |reroll ))/)
      .filter((each) => /[\p{L}\d]/u.test(each));
    return sentences.map((each) => ({ text: each.trim(), alone: sentences.length === 1, listed }));
  });
}
