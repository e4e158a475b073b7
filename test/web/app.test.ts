// The page as an app on a phone: in Safari's engine, installed, beside a notch, and through an evening.
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { advise, getRules } from "../../dist/index.js";
import { launchChromium } from "../support/browsers.js";
import { has, sandbox, until } from "../support/cli";
import { TablePage } from "../support/pages.js";
import { playTurns, sessionOf, withReroll } from "../support/session";
import { launchWebKit } from "../support/webkit.js";

const ROLL = [1, 1, 4, 5, 5].map((face) => `Add a ${face}`);
const seatsOf = (...names) => names.map((name) => ({ name }));
const withMistakes = (turns, more) => playTurns(withReroll(sessionOf(more)), turns);

async function pressAll(table, ...presses) {
  for (const press of presses) await table.press(press);
}

test.runIf(has("WebKitWebDriver"))("WebKit plays a whole game, with a hint", { tags: ["slow"] }, async () => {
  const box = sandbox();
  const server = box.start("web --port 0");
  onTestFinished(() => server.child.kill());
  await until(() => server.stdout.includes("\n"));
  const browser = await launchWebKit(box.path("home"));
  onTestFinished(() => browser.close());
  const table = await TablePage.open(browser, 390, 664, /http\S+/.exec(server.stdout)[0]);
  await pressAll(table, "Start the game", ...ROLL, "Hint");
  await table.waitForText(`expect ${advise([1, 1, 4, 5, 5], { rollsLeft: 2 })[0].expected.toFixed(1)}`);
  for (const [turn, name] of getRules().boxes.entries())
    await pressAll(table, ...(turn > 0 ? ROLL : []), `${name[0].toUpperCase()}${name.slice(1).replaceAll("-", " ")}:`);
  await table.page.reload();
  // Ones, Fours, Fives and Chance pay 2, 4, 10 and 16.
  await table.waitForText("You scored 32 points");
});

describe.runIf(has("chromium"))("in Chromium", { tags: ["slow"] }, () => {
  let browser;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser?.close());

  test("a site installs, takes a new release and opens with its server stopped, and keeps its game", async () => {
    const box = sandbox();
    await box.run("web --out site/");
    const types = { html: "text/html", js: "text/javascript", json: "application/json", png: "image/png" };
    const server = createServer(({ url }, response) => {
      const name = url.replace(/\/$/, "/index.html");
      response.setHeader("Content-Type", types[name.split(".").at(-1)] ?? "text/plain");
      response.end(name.startsWith("/site/") ? readFileSync(box.path(`.${name}`)) : "");
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    const table = await TablePage.open(browser, 390, 664, `http://127.0.0.1:${server.address().port}/site/`);
    const { page } = table;
    await pressAll(table, "Start the game", ...ROLL, "Fives");
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    const { installabilityErrors } = await (await table.tabs.newCDPSession(page)).send("Page.getInstallabilityErrors");
    expect(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito")).toEqual([]);

    writeFileSync(box.path("site/index.html"), box.read("site/index.html").replace("<title>", "<title>Newer "));
    writeFileSync(
      box.path("site/service-worker.js"),
      box.read("site/service-worker.js").replaceAll("sha256-", "newer-"),
    );
    await page.evaluate(async () => {
      const changed = new Promise((done) => navigator.serviceWorker.addEventListener("controllerchange", done));
      await (await navigator.serviceWorker.ready).update();
      await changed;
    });
    server.close().closeAllConnections();
    await page.reload();
    await pressAll(table, "Player 1 10", ...ROLL, "Hint");
    await table.waitForText("expect");
    expect([await page.title(), await page.evaluate(() => caches.keys())]).toEqual([
      "Newer Yahtzee score card",
      [expect.stringContaining("newer-")],
    ]);
  });

  /** The texts that lie in a safe area, where scrolling cannot bring them out of it. */
  function underNotch({ top, right, bottom, left }) {
    const within = document.querySelector("dialog") ?? document.querySelector("main:not([hidden])");
    const all = [...within.querySelectorAll("button, a, input, select, summary, h1:not(.unseen), h2, th, td")];
    const hidden = all.filter((each) => {
      if (!each.checkVisibility()) return false;
      each.scrollIntoView({ block: "center" });
      const box = each.getBoundingClientRect();
      const clear = [box.top - top, innerWidth - right - box.right, innerHeight - bottom - box.bottom, box.left - left];
      return Math.min(...clear) < -1;
    });
    return { count: all.length, hidden: hidden.map((each) => each.ariaLabel ?? each.textContent) };
  }

  test.each([
    ["upright", 393, 852, { top: 59, right: 0, bottom: 34, left: 0 }],
    ["sideways", 852, 393, { top: 0, right: 59, bottom: 21, left: 59 }],
  ])("no control lies in a safe area, %s", async (_, width, height, insets) => {
    const table = await TablePage.open(browser, width, height);
    await (await table.tabs.newCDPSession(table.page)).send("Emulation.setSafeAreaInsetsOverride", { insets });
    const seats = seatsOf("Ann", "Bartholomew", "Cy", "Di", "Ed");
    for (const [turns, address, presses, words] of [
      [7, "#", [], "New game"],
      [7, "#a", [...ROLL, "Hint"], "expect"],
      [7, "#a", ["Whole sheet"], "Bonus at"],
      [7, "#a", ["Menu"], "Export the game"],
      [7, "#a", ["Menu", "Rename a"], "leaves this game"],
      [7, "#a", ["Chance"], "Points in"],
      [65, "#a", [], "Play again"],
      [7, "#a/review", [], "Costliest"],
      [65, "#progress", [], "loses"],
    ]) {
      await table.show({ a: withMistakes(turns, { seats }) }, address);
      await pressAll(table, ...presses);
      await table.waitForText(words);
      const { count, hidden } = await table.page.evaluate(underNotch, insets);
      expect([words, count > 2, hidden]).toEqual([words, true, []]);
    }
  });

  test("a rename is offered to the evening's games, and a latecomer joins", async () => {
    const table = await TablePage.open(browser, 320, 568);
    const { page } = table;
    const game = (turns, number) => playTurns(sessionOf({ seats: seatsOf("Anm", "Bo"), game: number }), turns);
    await table.show({ a: game(26, 1), b: game(4, 2) }, "#b");
    await pressAll(table, "Menu", "Rename a");
    await page.getByLabel("New name").fill("Ann");
    await pressAll(table, "Rename", "Yes", "Menu", "Rename a");
    await page.getByLabel("A latecomer's name").fill("Cy");
    await table.press("Join");
    await table.waitForText("Cy joins, and after Ann's turn takes 2 turns in a row");
    await pressAll(table, "All games");
    await table.waitForText("Earlier games");
    const listed = await page.locator(".saved b").allTextContents();
    expect(listed.map((text) => text.match(/[A-Z]\w+/g).join())).toEqual(["Ann,Bo,Cy", "Ann,Bo"]);
  });

  test("a new game replaces only an unplayed one that its own tab started", async () => {
    const first = await TablePage.open(browser, 320, 568);
    const second = await first.anotherTab();
    await pressAll(first, "Start the game");
    await pressAll(second, "Start the game", "All games", "Start the game", "Menu");
    expect(await second.page.evaluate(() => localStorage.length)).toBe(2);
    await pressAll(first, ...ROLL, "Fives", "Player 1 10");
  });

  test("only rolled dice spin", async () => {
    const table = await TablePage.open(browser, 320, 568);
    const { page } = table;
    const spun = async (...presses) => {
      await page.evaluate(() => {
        for (const each of document.getAnimations()) each.finish();
        window.faces = [...document.querySelectorAll(".die .face")];
      });
      await pressAll(table, ...presses);
      await page.evaluate(() => new Promise(requestAnimationFrame));
      return page.evaluate(() =>
        [...document.querySelectorAll(".die .face")].flatMap((face, die) =>
          getComputedStyle(face).animationName === "roll" && !window.faces.includes(face) ? die + 1 : [],
        ),
      );
    };
    await table.show({ a: sessionOf({ realDice: false }) }, "#a");
    expect(await spun("Roll the dice")).toEqual([1, 2, 3, 4, 5]);
    expect(await spun("Die 1", "Die 2", "Reroll the")).toEqual([3, 4, 5]);
    expect(await spun("Die 2")).toEqual([]);
    expect(await spun("Reroll the")).toEqual([2, 3, 4, 5]);
  });

  test("Try again marks the move that was made, keeps the mistake in practice, and Back keeps the place", async () => {
    const table = await TablePage.open(browser, 320, 400);
    const { page } = table;
    const marks = () => page.locator(".die small, .box.made em").allTextContents();
    await table.show({ a: withMistakes(13) }, "#progress");
    await table.waitForText("loses");
    await page.evaluate(() => scrollTo(0, 40));
    await page.locator(".bars a").evaluate((link) => link.click());
    await table.waitForText("Costliest");
    await page.evaluate(() => scrollTo(0, 500));
    const tryAgain = async (...presses) => {
      await pressAll(table, "Try again", ...presses);
      await table.waitForText("Why?");
      const seen = await marks();
      await page.goBack();
      await page.waitForFunction(() => scrollY === 500);
      return seen;
    };
    const [best] = await page.locator(".mistakes li").first().locator(".unseen").last().allTextContents();
    const dice = (await page.locator(".mistakes li .unseen").first().textContent()).split(" ");
    const holds = best.split(" ").map((face) => {
      const at = dice.indexOf(face);
      dice[at] = "";
      return `Die ${at + 1}`;
    });
    await tryAgain(...holds, "Reroll the");
    expect(await page.evaluate(() => localStorage.length)).toBe(1);
    expect(await tryAgain("Reroll all")).toContain("reroll");
    const afterBox = await tryAgain("Die 1", "Die 5", "Chance");
    expect([afterBox.includes("kept"), afterBox.includes(" yours")]).toEqual([false, true]);
    await table.press("Back to your progress");
    await page.waitForFunction(() => location.hash.startsWith("#progress") && scrollY === 40);
  });
});
