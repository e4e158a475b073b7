// Markdown and saved charts, as independent parsers read them.
import { DOMParser, onWarningStopParsing } from "@xmldom/xmldom";
import fc from "fast-check";
import { marked } from "marked";
import { expect, test } from "vitest";
import { command, section, sentence, table } from "../../build/report/blocks.js";
import { reportMarkdown } from "../../build/report/markdown.js";
import { sandbox } from "../support/cli";

const parsed = (xml) => new DOMParser({ onError: onWarningStopParsing }).parseFromString(xml, "text/xml");
const textsOf = (document, tag) => [...document.getElementsByTagName(tag)].map(({ textContent }) => textContent);
const rendered = (markdown) => parsed(`<body>${marked.parse(markdown)}</body>`);

const PIECES = [..."\\`*_[]()<>|~&$#!-+=.:@ a1", "```", "<b>", "&amp;", "www.x.org", "http://x", "1. ", ":smile:"];
const TEXT = fc
  .array(fc.constantFrom(...PIECES), { minLength: 1 })
  .map((parts) => parts.join("").trim().replace(/ +/g, " "));

test("any text stays text in Markdown", () => {
  const staysText = (text) => {
    const blocks = [
      sentence(text),
      table(
        [
          ["Agent", "Mean"],
          [text, "1"],
        ],
        "lr",
      ),
      command(text),
    ];
    const origin = { command: "c", release: "1" };
    const page = rendered(reportMarkdown({ title: text, facts: [], sections: [section("s", "S", ...blocks)], origin }));
    expect(["h2", "p", "td", "pre"].map((tag) => textsOf(page, tag)[0].trim())).toEqual(Array(4).fill(text));
    expect(["a", "em", "b", "li", "del", "strong"].flatMap((tag) => textsOf(page, tag))).toEqual([]);
  };
  fc.assert(fc.property(TEXT.filter(Boolean), staysText), { seed: 7, numRuns: 500 });
});

const box = sandbox({
  "small.json": '{ "extends": "basic", "boxes": ["sixes", "chance"] }',
  "broken.mjs": "export default () => ({ decide: () => 7 });",
});

test.each([
  ["bench --agent greedy broken.mjs --games 60 --review", /^Benchmark/, "broken failed in game 1"],
  ["match --agent greedy random --games 60", /^Match/, "in seat 2"],
  ["exact --agent greedy optimal", /^Exact/, "Outscores"],
  ["odds", /./, "%"],
  ["tune --agent heuristic --param chance=0..30 --games 3000", /^Tuning/, "chance"],
  ["tips --count 1 --games 200", /^Cheat sheet/, "and an empty card, "],
])("%s prints Markdown", async (line, title, words) => {
  const { stdout, stderr } = await box.run(`${line} --rules small.json --markdown`);
  const page = rendered(stdout);
  expect([textsOf(page, "h2"), page.documentElement.textContent]).toEqual([
    [expect.stringMatching(title)],
    expect.stringContaining(words),
  ]);
  expect([stdout.includes("Saved in"), stderr.includes("Saved in")]).toEqual([false, true]);
});

test("every chart of a page is also a file that stands alone, in which a name stays text", async () => {
  const name = "</text><script>&#%41 é";
  for (const seed of "12")
    await box.run([
      "bench",
      "--agent",
      `${name}=greedy`,
      "--rules",
      "small.json",
      "--games",
      "60",
      "--seed",
      seed,
      "--out",
      seed,
    ]);
  await box.run("compare 1 2 --out history");
  await box.run("compare --pool 1 2 --out pool");
  for (const [folder, charts] of [
    ["1", 3],
    ["history", 1],
    ["pool", 1],
  ]) {
    const links = [...box.read(`${folder}/report.html`).matchAll(/download="[a-z-]+\.svg" href="(.*?)"/g)];
    expect(links).toHaveLength(charts);
    for (const [, link] of links) {
      const svg = await (await fetch(link.replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code)))).text();
      expect([textsOf(parsed(svg), "text").includes(name), /class=|var\(|%"|<script/.test(svg)]).toEqual([true, false]);
    }
  }
});
