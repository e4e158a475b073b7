import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { launchChromium } from "../support/browsers.js";
import { has, sandbox } from "../support/cli";

const box = sandbox({
  "mine.mjs": "export default () => ({ decide: ({ choices }) => ({ score: choices[0].category }) });",
  "broken.mjs": 'export default () => ({ decide() { console.log("still thinking"); throw new Error("gave up"); } });',
});
const HOSTILE = "</title><script>alert(1)</script><b>";
const CLASS = Array.from({ length: 40 }, (_, at) => `student-number-${at}=heuristic:chance=${at}`);
const LONG = Array.from({ length: 11 }, (_, at) => `a-student-with-quite-a-long-name-${at}=heuristic:chance=${3 * at}`);
const RUNS = {
  twelve: ["bench", "--agent", ...LONG, "mine=./mine.mjs", "./broken.mjs", "--games", "300", "--seed", "7", "--review"],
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
    browser = await launchChromium();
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
    ["twelve", 12],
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
    expect([await page.locator("script").count(), await page.title()]).toEqual([1, `Benchmark: ${HOSTILE}`]);
    expect(await page.locator("h2").allTextContents()).toEqual([
      "Figures",
      "Score distributions",
      "Where the points are lost",
      "Chance of reaching each score",
      "Mean score",
      "Points per box",
      "Reproduce this run",
    ]);
    expect(await page.locator("pre").last().textContent()).toBe(JSON.parse(box.read("one/result.json")).command);
  });

  describe("with twelve agents on a phone", () => {
    const chanceOf = (name, least) => {
      const { distribution } = JSON.parse(box.read("twelve/result.json")).agents.find((each) => each.name === name);
      return distribution.filter(({ score }) => score >= least).reduce((all, { games }) => all + games, 0) / 3;
    };

    test("nothing is cut off or scrolls sideways, and no tick labels collide", async () => {
      const page = await open("twelve");
      await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
      const cut = await page.locator("main :not(svg, svg *, input)").evaluateAll((parts) =>
        parts
          .filter(
            (part) => part.checkVisibility() && !part.closest("thead, .scroll:has(.grid)") && part.textContent.trim(),
          )
          .filter((part) => {
            const hides = getComputedStyle(part).overflowX !== "visible" && part.scrollWidth > part.clientWidth;
            return hides || part.getBoundingClientRect().right > 360;
          })
          .map((part) => part.textContent),
      );
      expect(cut).toEqual([]);
      const ticks = await page
        .locator("svg text")
        .evaluateAll((all) => all.map((text) => text.getBoundingClientRect().toJSON()));
      const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
      expect(ticks.length).toBeGreaterThan(15);
      expect(ticks.filter((a, at) => ticks.slice(0, at).some((b) => meet(a, b)))).toEqual([]);
    });

    test("any agent's line can be picked out, and read by pointer, touch and keyboard", async () => {
      const name = "a-student-with-quite-a-long-name-9";
      const page = await open("twelve", { hasTouch: true });
      const chart = page.locator("#reaching");
      await chart.getByRole("button", { name }).tap();
      const opacities = await chart
        .locator(".plot path")
        .evaluateAll((all) => all.map((path) => getComputedStyle(path).opacity));
      expect(opacities.filter((opacity) => opacity === "1")).toHaveLength(1);
      const scores = [];
      for (const move of [
        () => chart.locator(".plot").hover({ position: { x: 100, y: 100 }, force: true }),
        () => chart.locator(".plot").tap({ position: { x: 140, y: 100 }, force: true }),
        () => chart.getByRole("slider").press("ArrowRight"),
      ]) {
        await move();
        const [, score, chance, agent] = (await chart.locator("output").textContent()).match(
          /(\d+) or more: (.*)% for (.*)/,
        );
        expect([agent, Number(chance)]).toEqual([name, expect.closeTo(chanceOf(name, Number(score)), 0)]);
        scores.push(Number(score));
      }
      expect([scores[1] > scores[0], scores[2] - scores[1]]).toEqual([true, 1]);
    });

    test("it has every pair, a failure's log and position, and the user's bot first", async () => {
      const page = await open("twelve");
      expect(await page.locator("#pairs tbody tr").count()).toBe(12 * 11);
      expect(await page.locator("#failures").textContent()).toMatch(/gave up.*turn 1, dice( \d){5}.*still thinking/s);
      expect(await page.locator("#leaks summary").first().textContent()).toMatch(/^mine loses/);
      const links = await page.locator("nav a").evaluateAll((all) => all.map(({ hash }) => hash.slice(1)));
      expect(links).toEqual(await page.locator("section").evaluateAll((all) => all.map(({ id }) => id)));
    });

    test("the bars of all boxes and agents share one scale", async () => {
      const bars = await (await open("twelve"))
        .locator("#boxes .bar")
        .evaluateAll((all) =>
          all.map((bar) => [Number(bar.textContent), Number.parseFloat(bar.style.getPropertyValue("--fill"))]),
        );
      const most = Math.max(...bars.map(([points]) => points));
      expect(bars).toHaveLength(13 * 13);
      for (const [points, fill] of bars) expect(fill).toBeCloseTo((100 * points) / most, 0);
    });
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
