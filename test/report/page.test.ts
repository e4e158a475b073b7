import { execFileSync } from "node:child_process";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { has, sandbox } from "../support/cli";

const box = sandbox();
const HOSTILE = "</title><script>alert(1)</script><b>";
const CLASS = Array.from({ length: 40 }, (_, at) => `student-number-${at}=heuristic:chance=${at}`);
const RUNS = {
  one: [
    "bench",
    "--agent",
    `${HOSTILE}=greedy`,
    "--seed",
    `">${HOSTILE}`,
    "--games",
    "500",
    "--review",
    "--rules",
    "basic",
  ],
  forty: ["bench", "--agent", ...CLASS, "--games", "200", "--rules", "basic"],
  match: ["match", "--agent", "greedy", "random", "heuristic", "--games", "200", "--rules", "basic"],
};

describe.runIf(has("chromium"))("report.html in Chromium", { tags: ["slow"] }, () => {
  let browser;
  beforeAll(async () => {
    for (const [name, args] of Object.entries(RUNS)) await box.run([...args, "--out", name]);
    const executablePath = execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
    browser = await chromium.launch({
      executablePath,
      args: ["--disable-background-networking", "--disable-component-update", "--disable-quic"],
    });
  });
  afterAll(() => browser?.close());

  async function open(name, options = {}) {
    const page = await browser.newPage({ viewport: { width: 360, height: 740 }, ...options });
    const events = [];
    page.on("request", (request) => request.isNavigationRequest() || events.push(request.url()));
    page.on("console", (message) => events.push(message.text()));
    await page.goto(pathToFileURL(box.path(`${name}/report.html`)).href);
    expect(events).toEqual([]);
    return page;
  }

  test.each([
    ["one", 1],
    ["forty", 40],
    ["match", 3],
  ])("%s fits a phone, with a line for each agent and readable text", async (name, agents) => {
    const page = await open(name);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(360);
    const widths = await page
      .locator("#distributions .plot path")
      .evaluateAll((paths) => paths.map((path) => path.getBoundingClientRect().width));
    expect([widths.length, Math.min(...widths) > 200]).toEqual([agents, true]);
    const heights = await page
      .locator("svg text")
      .evaluateAll((texts) => texts.map((text) => text.getBoundingClientRect().height));
    expect(Math.min(...heights)).toBeGreaterThanOrEqual(11);
  });

  test("names and seeds stay text, and every section is there", async () => {
    const page = await open("one");
    expect([await page.locator("script").count(), await page.title()]).toEqual([0, `Benchmark: ${HOSTILE}`]);
    expect(await page.locator("h2").allTextContents()).toEqual([
      "Score distributions",
      "Chance of reaching each score",
      "Mean score",
      "Points per box",
      "Where the points are lost",
      "Reproduce this run",
    ]);
    expect(await page.locator("pre").last().textContent()).toBe(JSON.parse(box.read("one/result.json")).command);
  });

  test("it follows light and dark, and lines differ by more than colour", async () => {
    const brightness = async (colorScheme) =>
      (await open("match", { colorScheme })).evaluate(() =>
        Number(getComputedStyle(document.body).backgroundColor.match(/\d+/)[0]),
      );
    expect([(await brightness("light")) > 200, (await brightness("dark")) < 50]).toEqual([true, true]);
    const page = await open("match");
    const dashes = await page
      .locator("#distributions .plot path")
      .evaluateAll((paths) => paths.map((path) => getComputedStyle(path).strokeDasharray));
    expect(new Set(dashes).size).toBe(3);
  });
});
