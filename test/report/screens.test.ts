import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { launchChromium } from "../support/browsers.js";
import { has, sandbox } from "../support/cli";
import { EVERY_PAGE, writeEveryPage } from "../support/every-page.js";

/** Runs in the page. A word is broken if its letters lie on several lines, although it would fit on one. */
function brokenWords() {
  const broken = [];
  const walker = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const node = walker.currentNode;
    const room =
      node.parentElement.closest("p, pre, dd, h1, h2, summary, button > span, .dots > div > span, section, main")
        .clientWidth - 24;
    for (const { 0: word, index } of node.data.matchAll(/\S+( ± \S+)?/g)) {
      const range = new Range();
      range.setStart(node, index);
      range.setEnd(node, index + word.length);
      const parts = [...range.getClientRects()];
      const width = parts.reduce((all, part) => all + part.width, 0);
      if (new Set(parts.map(({ top }) => Math.round(top))).size > 1 && width < room)
        broken.push(
          `${word} in ${node.parentElement.closest("section")?.id} ${node.parentElement.parentElement.tagName}`,
        );
    }
  }
  return broken;
}

/** Runs in the page. */
const scrolling = () =>
  [...document.querySelectorAll("html, main *")]
    .filter(
      (part) =>
        part.scrollWidth > part.clientWidth + 1 &&
        (part.tagName === "HTML" || getComputedStyle(part).overflowX !== "visible"),
    )
    .filter((part) => !part.matches(".scroll:has(> table), svg, input"))
    .map((part) => part.outerHTML.slice(0, 80));

describe.runIf(has("chromium"))("every kind of page", { tags: ["slow"] }, () => {
  const box = sandbox();
  let browser;
  beforeAll(async () => {
    await writeEveryPage(box);
    browser = await launchChromium();
  }, 600_000);
  afterAll(() => browser?.close());

  test.each(EVERY_PAGE)("%s breaks no word, and only its tables scroll sideways", async (name) => {
    const page = await browser.newPage();
    await page.goto(pathToFileURL(box.path(`${name}/report.html`)).href);
    await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
    for (const [width, media] of [
      [320, "screen"],
      [390, "screen"],
      [1280, "screen"],
      [718, "print"],
    ]) {
      await page.setViewportSize({ width, height: 800 });
      await page.emulateMedia({ media });
      expect([width, await page.evaluate(brokenWords), await page.evaluate(scrolling)]).toEqual([width, [], []]);
    }
  });
});
