import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { launchChromium } from "../test/support/browsers.js";
import { here, row } from "./measure.js";

const PAGE = here("../dist/site/index.html");
const RUNS = 5;

/** Starts a game the moment that the page allows, taps in five dice and asks for a hint. Times are from the navigation. */
async function firstHint() {
  const find = async (selector) => {
    while (!document.querySelector(selector)) await new Promise((resolve) => setTimeout(resolve));
    return document.querySelector(selector);
  };
  const start = await find("[type=submit]");
  const usable = performance.now();
  start.click();
  for (const face of [1, 3, 4, 4, 6]) (await find(`[aria-label="Add a ${face}"]`)).click();
  (await find(".turn [aria-pressed][aria-disabled=false]")).click();
  await find(".hints");
  return [usable, performance.now()];
}

const bytes = readFileSync(PAGE);
row("The page", `${Math.round(bytes.length / 1000)} KB, ${Math.round(gzipSync(bytes).length / 1000)} KB gzipped`);
const browser = await launchChromium();
const times = [];
for (let run = 0; run < RUNS; run++) {
  const page = await browser.newPage({ viewport: { width: 360, height: 700 } });
  await page.goto(pathToFileURL(PAGE).href);
  times.push(await page.evaluate(firstHint));
  await page.close();
}
await browser.close();
for (const [at, what] of ["Usable after", "First hint after"].entries()) {
  row(what, `${(Math.min(...times.map((each) => each[at])) / 1000).toFixed(2)} s`);
}
