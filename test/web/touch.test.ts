// The page as fingers and small screens meet it, in both browsers.
import { readFileSync } from "node:fs";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { has, ROOT } from "../support/cli";
import { BROWSERS, TablePage } from "../support/pages.js";
import { playTurns, sessionOf, withReroll } from "../support/session";

const NAMES = [
  "Grandma Josephine",
  "Grandpa Joseph",
  "Bartholomew the Younger",
  "Christopher Robin",
  "Christina Aguilera",
  "Maximiliana von Trapp",
];
const gameOf = (players, turns, more) =>
  playTurns(sessionOf({ coach: true, seats: NAMES.slice(0, players).map((name) => ({ name })), ...more }), turns);
const ROLL = [1, 1, 4, 5, 5].map((face) => `Add a ${face}`);

/** A game, an address, and what to press there. */
const SCREENS = {
  home: [gameOf(2, 26), "#", []],
  "the last die": [gameOf(2, 6), "#a", ROLL.slice(0, 4)],
  "a hint": [gameOf(1, 10), "#a", [...ROLL, "Hint"], "expect"],
  "an undo": [gameOf(1, 10, { realDice: false }), "#a", ["Undo"]],
  "the score pad": [gameOf(1, 0), "#a", ["Sixes"]],
  "a correction": [gameOf(1, 3), "#a", ["Ones"]],
  "the menu": [gameOf(1, 3), "#a", ["Menu"]],
  "the players": [gameOf(2, 3), "#a", ["Menu", "Rename a player"]],
  "the whole sheet": [gameOf(2, 6), "#a", [...ROLL.slice(0, 4), "Whole sheet"]],
  "the end": [gameOf(1, 12), "#a", [...ROLL, "Chance"], "Congratulations"],
  "the review": [playTurns(withReroll(sessionOf()), 2), "#a/review", ["Every move"], "Why?"],
  progress: [gameOf(1, 13), "#progress", [], "loses"],
  practice: [playTurns(withReroll(sessionOf()), 1), "#practice", ["Start", "Chance"], "Why?"],
};

/** Counts the controls that taps reach. A slow machine must not turn a double tap into two taps. */
function watchTaps() {
  const later = setTimeout;
  window.setTimeout = (work, delay) => later(work, delay === 450 ? 60_000 : delay);
  window.confirm = () => false;
  HTMLAnchorElement.prototype.click = () => {};
  const note = ({ target, isTrusted, detail }) => {
    const control = target.closest("button, a, summary, label");
    if (control && isTrusted && detail > 0 && !target.matches("input")) window.reached.push(control.textContent);
  };
  addEventListener("click", note, { capture: true });
}

/** The middle of a screen's control, or null after the last. */
function aimAt(at) {
  const all = (document.querySelector("dialog") ?? document).querySelectorAll("button, a, summary, .switch, .option");
  if (!all[at]) return null;
  window.reached = [];
  all[at].scrollIntoView({ block: "center" });
  const { x, y, width, height } = all[at].getBoundingClientRect();
  return {
    x: x + width / 2,
    y: y + height / 2,
    text: all[at].textContent,
    taps: all[at].hasAttribute("data-repeats") ? 2 : 1,
    opens: /^(Why|Menu|Rename a)|write points$|correct it$/.test(all[at].ariaLabel ?? all[at].textContent),
  };
}

/** What is cut off, or lies outside the window or its scrolling part. */
function outOfSight(selector) {
  const inside = (inner, outer) =>
    inner.top >= outer.top - 1 &&
    inner.bottom <= outer.bottom + 1 &&
    inner.left >= outer.left - 1 &&
    inner.right <= outer.right + 1;
  const screen = { top: 0, left: 0, bottom: innerHeight, right: innerWidth };
  return [...document.querySelectorAll(selector)]
    .filter((each) => {
      const [own, part] = [each, each.closest(".card, .messages, .ending, main")].map((box) =>
        box.getBoundingClientRect(),
      );
      return !inside(own, screen) || !inside(own, part);
    })
    .map((each) => each.textContent);
}

const textsOf = ({ page }, selector) =>
  page.evaluate((selector) => [...document.querySelectorAll(selector)].map((each) => each.textContent), selector);

async function rename(table, name) {
  for (const press of ["Menu", "Rename a player"]) await table.press(press);
  await table.page.locator('dialog [aria-label="New name"]').fill(name);
  await table.press("Rename");
}

describe.each(BROWSERS)("in $program", ({ program, launch }) => {
  describe.runIf(has(program))("the page", { tags: ["slow"] }, () => {
    let browser;
    beforeAll(async () => {
      browser = await launch();
    });
    afterAll(() => browser?.close());

    async function reach(table, [game, address, presses, words]) {
      await table.show({ a: game }, address);
      for (const press of presses) await table.press(press);
      if (words) await table.waitForText(words);
      await table.page.evaluate(() => new Promise(requestAnimationFrame));
    }

    test("takes a double tap for one tap, on any control but a die", { timeout: 300_000 }, async () => {
      const table = await TablePage.open(browser, 390, 664);
      const { page } = table;
      await page.evaluate(watchTaps);
      let tried = 0;
      for (const [name, screen] of Object.entries(SCREENS)) {
        for (let at = 0; ; at++, tried++) {
          await reach(table, screen).catch((cause) => Promise.reject(new Error(`${name}, control ${at}`, { cause })));
          const spot = await page.evaluate(aimAt, at);
          if (!spot) break;
          for (const shift of [0, 4]) await page.mouse.click(spot.x + shift, spot.y + shift);
          const [reached, open] = await page.evaluate(() => [
            window.reached,
            Boolean(document.querySelector("dialog[open]")),
          ]);
          expect([name, at, reached[0], reached.length, open || !spot.opens]).toEqual([
            name,
            at,
            spot.text,
            spot.taps,
            true,
          ]);
        }
      }
      expect(tried).toBeGreaterThan(150);
    });

    test.each([
      [320, 568],
      [375, 553],
      [568, 320],
      [667, 375],
    ])("shows five long names, every box and the coach at %i by %i", async (width, height) => {
      const table = await TablePage.open(browser, width, height);
      await reach(table, [gameOf(5, 12), "#a", [...ROLL, "Chance"], "Coach:"]);
      const important = ".players button, .players .own, .box, .upper span, .coach, .tray button";
      expect(await table.page.evaluate(outOfSight, important)).toEqual([]);
      const parts = await table.page.evaluate(() =>
        [...document.querySelectorAll(".players .own, .card h2")].map((each) => each.textContent),
      );
      expect(parts).toEqual(["ma", "pa", "", "op", "in", "Christopher Robin's card"]);
      await reach(table, [gameOf(5, 65), "#a", ["Whole sheet"], "Bartholomew the Younger's card"]);
      expect(await table.page.evaluate(outOfSight, ".box, .places li, .tray button")).toEqual([]);
    });

    test.each([
      [320, 568],
      [568, 320],
      [1280, 800],
    ])("shows the whole sheet of six long names, and lets them change, at %i by %i", async (width, height) => {
      const table = await TablePage.open(browser, width, height);
      const game = gameOf(6, 15);
      await reach(table, [game, "#a", width > 800 ? [] : ["Whole sheet"], "Bonus at 63"]);
      expect(await textsOf(table, ".whole tfoot td")).toEqual(game.game.cards.map(({ total }) => String(total)));
      expect(await table.page.evaluate(outOfSight, ".whole thead th, .whole tfoot td, .tray button")).toEqual([]);
      await rename(table, "Robin");
      for (const press of ["Menu", "Rename a player", "Robin leaves"]) await table.press(press);
      await table.waitForText("Robin leaves on");
      expect(await textsOf(table, ".whole thead .left")).toEqual([expect.stringContaining("R")]);
    });

    test("opens a mistake of the review, to try again", async () => {
      const table = await TablePage.open(browser, 320, 568);
      await reach(table, [playTurns(withReroll(sessionOf()), 1), "#a/review", ["Try again", "Chance"], "Why?"]);
      await table.press("Next");
      await table.waitForText("Costliest moves");
    });

    test.each([
      ["the whole sheet", ["Whole sheet"]],
      ["the players", ["Menu", "Rename a player"]],
      ["the points", ["Sixes"]],
      ["the menu", ["Menu"]],
    ])("follows another tab while %s is open", async (_, presses) => {
      const first = await TablePage.open(browser, 320, 568);
      await reach(first, [gameOf(2, 0), "#a", presses]);
      const second = await first.anotherTab();
      await rename(second, "Jo");
      await first.page.bringToFront();
      await first.page.waitForFunction(() => !document.getElementById("app").innerHTML.includes("Josephine"));
      await first.page.reload();
      await first.waitForText("Jo's card");
      await Promise.all([first.page.close(), second.page.close()]);
    });

    test("corrects an entry of a released game, and Back closes only the sheet", async () => {
      const table = await TablePage.open(browser, 320, 568);
      const stored = readFileSync(`${ROOT}/test/samples/0.2.0/page-game.json`, "utf8");
      await reach(table, [stored, "#a", ["Chance: 16, filled"], "Correct Ann's 16 in Chance"]);
      await table.page.evaluate(() => history.back());
      await table.page.waitForFunction(() => !document.querySelector("dialog") && location.hash === "#a");
      for (const press of ["Chance: 16, filled", "26"]) await table.press(press);
      await table.waitForText("Ann now has 26 in Chance, not 16. Total: 51.");
      for (const press of ["Undo", "Redo"]) await table.press(press);
      await table.waitForText("Ann puts back the correction");
      await table.page.reload();
      await table.press("Ann 51");
    });

    test("gives the chance of winning in the last turns, and says why", async () => {
      const table = await TablePage.open(browser, 320, 568);
      await reach(table, [gameOf(2, 20), "#a", [...ROLL, "Hint", "Why?"], "Chance of winning: "]);
      const hint = await table.page.evaluate(() => document.querySelector(".hints button").textContent);
      await table.waitForText(`Chance of winning: ${/wins (.*%)/.exec(hint)[1]}.`);
    });
  });
});
