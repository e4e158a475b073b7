import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { savedForm } from "../../build/play/saved-form.js";
import { advise } from "../../dist/index.js";
import { INSECURE_HOST, launchChromium, launchFirefox } from "../support/browsers.js";
import { has, ROOT, sandbox, until } from "../support/cli";
import { playTurns, sessionOf, withReroll } from "../support/session";
import { movesOf, typed } from "../support/table";

const HOSTILE = "<img src=x onerror=alert(1)>";
const PHONE = { width: 360, height: 700 };
const box = sandbox({
  "short.jsonc": '// two boxes\r\n{"extends": "basic", "boxes": ["sixes", "chance"],}',
  "bad.json": '{"extends": "oficial"}',
});
const button = (page, name) => page.getByRole("button", { name, exact: typeof name === "string" });
const press = (page, name) => button(page, name).click();
const totals = async (page) => (await page.locator(".players b, .whole tfoot td").allTextContents()).map(Number);
const boxButton = (name) => new RegExp(`^${name.replaceAll("-", " ")}: `, "i");
const inTerminal = (args, moves) =>
  box.run(`play ${args}`, { input: moves.map(({ action }) => `${typed(action)}\n`).join("") });

/** For a moment the page covers the spot of a tap. Only Playwright's locators wait for that by themselves. */
const uncovered = (page) => page.waitForSelector("html:not(.tapped)");

async function tapInFirefox(page, selector) {
  await uncovered(page);
  await page.locator(selector).click();
}

async function tapDice(page, dice) {
  for (const face of dice) await press(page, `Add a ${face}`);
}

async function makeMove(page, action) {
  if ("score" in action) return press(page, boxButton(action.score));
  const held = page.getByRole("button", { name: /^Die/, pressed: true });
  while ((await held.count()) > 0) await held.first().click();
  for (const face of action.keep)
    await page
      .getByRole("button", { name: new RegExp(`^Die \\d: ${face}`), pressed: false })
      .first()
      .click();
  await press(page, /^Reroll (all five|the other)/);
}

async function expectHints(page, { dice, rollsLeft, card, yahtzeeBonus }) {
  const [best] = advise(dice, { rollsLeft, card, yahtzeeBonus });
  await press(page, "Hint");
  const hint = (await page.locator(".hints button").first().textContent()).toLowerCase();
  expect(hint).toContain(`${typed(best.action).replaceAll("-", " ")} expect ${best.expected.toFixed(1)}`);
}

async function expectSound(page) {
  await page.evaluate((await import("axe-core")).default.source);
  const { violations } = await page.evaluate("axe.run()");
  const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
  expect(serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.width);
}

describe.runIf(has("chromium"))("the page in Chromium, at 360 px", { tags: ["slow"] }, () => {
  let browser;
  let url;
  beforeAll(async () => {
    const server = box.start("web --port 0");
    browser = await launchChromium();
    await until(() => server.stdout.includes("\n"));
    url = /http\S+/.exec(server.stdout)[0].replace("127.0.0.1", INSECURE_HOST);
  });
  afterAll(() => browser?.close());

  /** `events` has all that should never happen: requests, errors and alerts. */
  async function open(options = {}, address = url) {
    const page = await browser.newPage({ viewport: PHONE, reducedMotion: "reduce", ...options });
    const events = [];
    page.on(
      "request",
      (request) => request.isNavigationRequest() || request.url().startsWith("blob:") || events.push(request.url()),
    );
    for (const name of ["console", "pageerror", "dialog"])
      page.on(name, (event) => events.push(event.text?.() ?? name));
    await page.goto(address);
    return { page, events };
  }

  async function exported(page) {
    const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Export the game")]);
    await download.saveAs(box.path("exported.json"));
    return (await box.json("review exported.json")).players;
  }

  test("a whole game with real dice, over plain HTTP and through reloads, has the command line's hints, score and review", async () => {
    const { page, events } = await open();
    expect(await page.evaluate(() => isSecureContext)).toBe(false);
    await expectSound(page);
    await page.getByLabel("Name of player 1").fill(HOSTILE);
    await press(page, "Start the game");
    const moves = movesOf({ seed: 7 });
    for (const [at, move] of moves.entries()) {
      const fresh = [...move.dice];
      for (const face of moves[at - 1]?.action.keep ?? []) fresh.splice(fresh.indexOf(face), 1);
      if (at % 7 === 1) await page.reload();
      await tapDice(page, fresh);
      await expectHints(page, move);
      if (at === 9) await expectSound(page);
      await makeMove(page, move.action);
    }
    await inTerminal("--seed 7", moves);
    const [expected] = (await box.json("review")).players;
    expect(await totals(page)).toEqual([expected.total]);
    await expectSound(page);
    await press(page, /See the review/);
    await page.getByText(`the rest cost about ${Math.round(expected.loss)} points`).waitFor();
    expect((await page.locator("polyline").getAttribute("points")).split(" ")).toHaveLength(14);
    await expectSound(page);
    expect(await exported(page)).toEqual([{ ...expected, name: HOSTILE }]);
    expect([await page.locator("img").count(), events]).toEqual([0, []]);
  });

  test("a whole game on screen against a bot, in the dark and from a file, ends as in the terminal", async () => {
    await box.run("web --out page.html");
    const { page, events } = await open({ colorScheme: "dark" }, pathToFileURL(box.path("page.html")).href);
    await page.getByLabel("On screen").check();
    await page.getByLabel(/^Coach/).check();
    await page.getByLabel("Bot", { exact: true }).selectOption("optimal");
    await page.getByText("House rules and seed").click();
    await page.getByLabel(/^Seed/).fill("7");
    await expectSound(page);
    await press(page, "Start the game");
    const moves = movesOf({ seed: 7 });
    for (const move of moves) {
      if (move.rollsLeft === 2) await press(page, "Roll the dice");
      if (move.round === 4) {
        // A slip, taken back while the bot replies.
        await makeMove(page, move.action);
        await page.getByText("Coach: that cost").waitFor();
        await expectSound(page);
        await press(page, "Undo");
      }
      await makeMove(page, move.action);
    }
    await button(page, "Play again").waitFor();
    await inTerminal("--seed 7 --bot optimal", moves);
    expect([await totals(page), events]).toEqual([(await box.json("review")).players.map(({ total }) => total), []]);
  });

  test("a rule file, the score pad and the keyboard work, and a damaged game spares the others", async () => {
    const { page } = await open();
    await page.getByText("House rules and seed").click();
    await page.getByLabel("Rule file").setInputFiles(box.path("bad.json"));
    await page
      .getByRole("alert")
      .getByText(/bad.json.*official/)
      .waitFor();
    await press(page, "Start the game");
    await page.getByText("Mend it and pick it again").waitFor();
    await page.getByLabel("Rule file").setInputFiles(box.path("short.jsonc"));
    await page.getByText("Now playing short (").waitFor();
    await press(page, "Start the game");
    await press(page, boxButton("chance"));
    await expectSound(page);
    await press(page, "22");
    await page.evaluate(() => localStorage.setItem("yahtzee-sim:game:9", '{"version":2,"actions":'));
    await page.goto(url);
    await page.getByText("A game that is damaged").waitFor();
    await expectSound(page);
    await page.getByRole("link", { name: /Player 1 22/ }).click();
    await button(page, "Undo").waitFor();
    await page.keyboard.type("665u12312r666");
    await button(page, "Sixes: +30, score it").press("Enter");
    expect(await totals(page)).toEqual([52]);
    await press(page, /See the review/);
    await page.getByText("The review skips turn 1").waitFor();
  });

  test("on a short screen every box stays in view, a tap too many rolls nothing, and Undo takes back one tap", async () => {
    const { page } = await open({ viewport: { width: 360, height: 640 } });
    await page.getByLabel(/^Coach/).check();
    await press(page, "Start the game");
    const { x, y } = await button(page, "Add a 5").boundingBox();
    await uncovered(page);
    await page.mouse.click(x + 20, y + 20, { clickCount: 6 });
    await press(page, "Die 1: 5");
    await press(page, "Undo");
    await press(page, boxButton("yahtzee"));
    await press(page, boxButton("fours"));
    await page.getByLabel(/Another Yahtzee/).check();
    await press(page, "20");
    expect(await totals(page)).toEqual([170]);
    await press(page, "Undo");
    expect(await totals(page)).toEqual([50]);
    for (const face of [1, 2, 3, 4, 6]) await button(page, `Add a ${face}`).press("Enter");
    await page.locator(".tray .primary:focus").waitFor();
    await press(page, boxButton("twos"));
    await page.getByText("Coach: that cost").waitFor();
    expect(await page.locator(".card").evaluate((card) => card.scrollHeight - card.clientHeight)).toBe(0);
  });

  test("all games go out in one file, which review reads and another browser takes in once", async () => {
    const { page } = await open();
    const games = [13, 13, 4].map((turns, at) => savedForm(playTurns(withReroll(sessionOf({ game: at + 1 })), turns)));
    await page.evaluate((games) => {
      for (const [at, game] of [...games, {}].entries())
        localStorage.setItem(`yahtzee-sim:game:179820566312${at}-d6f8d3ee`, JSON.stringify(game));
    }, games);
    await page.reload();
    const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Export all games")]);
    await download.saveAs(box.path("all.json"));
    const [{ meanPointsLost, games: reviewed }] = (await box.json("review --all all.json")).players;
    expect(reviewed).toHaveLength(2);
    const { page: other, events } = await open();
    for (const [file, words] of [
      ["all.json", "Added 3 games. Damaged, or from a later release: 1."],
      ["all.json", "Added 0 games. Here already: 3."],
      ["bad.json", "holds no games"],
    ]) {
      await other.getByLabel("Import games").setInputFiles(box.path(file));
      await other.getByText(words).waitFor();
    }
    await press(other, "Your progress");
    await other.getByText(`Ann loses ${meanPointsLost.toFixed(1)} points a game`).waitFor();
    await expectSound(other);
    for (const source of ["You went wrong here", "You missed this one"]) {
      await other.goto(`${url}#practice`);
      // A round outlasts a reload, but not its tab.
      await other.evaluate(() => sessionStorage.clear());
      await other.reload();
      await press(other, "Start");
      await other.getByText(source).waitFor();
      await button(other, /: 0, score it/)
        .first()
        .click();
      await press(other, "Why?");
      await other.getByText("Expected total").first().waitFor();
      await expectSound(other);
    }
    expect(events).toEqual([]);
  });

  test("play goes on where the browser keeps nothing, and says so", async () => {
    const { page } = await open();
    await page.evaluate(() => Object.defineProperty(window, "localStorage", { get: () => undefined.forbidden }) && 0);
    await press(page, "Start the game");
    await tapDice(page, [1, 2, 3, 4, 5]);
    await press(page, boxButton("large-straight"));
    expect([await totals(page), await page.getByText("cannot keep the game").count()]).toEqual([[40], 1]);
  });
});

test.runIf(has("firefox-esr"))(
  "Firefox gives a hint on the page, and reads a chart of the report",
  { tags: ["slow"] },
  async () => {
    await Promise.all([
      box.run("web --out fox.html"),
      box.run("bench --agent greedy --games 500 --seed 7 --review --out fox"),
    ]);
    const browser = await launchFirefox();
    try {
      const page = await browser.newPage();
      const textOf = async (selector) =>
        (await page.waitForSelector(selector)).evaluate(({ textContent }) => textContent);
      await page.setViewport(PHONE);
      await page.goto(pathToFileURL(box.path("fox.html")).href);
      await page.locator("[type=submit]").click();
      for (const face of [1, 3, 4, 4, 6]) await tapInFirefox(page, `[aria-label="Add a ${face}"]`);
      await page.keyboard.press("h");
      expect(await textOf(".hints button")).toBe(
        `Keep 4 4 expect ${advise("13446", { rollsLeft: 2 })[0].expected.toFixed(1)}`,
      );
      await page.goto(pathToFileURL(box.path("fox/report.html")).href);
      await page.focus("[type=range]");
      await page.keyboard.press("ArrowRight");
      expect(await textOf(".legend b")).toMatch(/\d%/);
      expect(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth)).toBe(true);
    } finally {
      await browser.close();
    }
  },
);

test.runIf(has("firefox-esr"))(
  "in Firefox, going Back to a game erases no move made in another tab",
  { tags: ["slow"] },
  async () => {
    const server = box.start("web --port 0");
    const [url] = await until(() => /http\S+/.exec(server.stdout));
    const browser = await launchFirefox();
    const write = async (page, name, points) => {
      await page.bringToFront();
      await tapInFirefox(page, `button[aria-label^="${name}"]`);
      await tapInFirefox(page, `.points button::-p-text(${points})`);
    };
    try {
      const [first, second] = [await browser.newPage(), await browser.newPage()];
      await first.bringToFront();
      await first.goto(url);
      await first.locator("[type=submit]").click();
      await first.waitForSelector(".card");
      const game = await first.evaluate(() => location.href);
      await first.goto(`${url}index.html`);
      await second.goto(game);
      await write(second, "Chance", 22);
      await first.bringToFront();
      await first.evaluate(() => history.back());
      await until(() =>
        first.evaluate(() => document.querySelector(".players b")?.textContent === "22").catch(() => false),
      );
      expect(await first.evaluate(() => Object.values(localStorage).join())).toContain('"points":22');
    } finally {
      await browser.close();
    }
  },
);

describe.runIf(has("chromium"))("in Chromium", { tags: ["slow"] }, () => {
  const PAGE = pathToFileURL(`${ROOT}dist/site/index.html`).href;
  let context;
  beforeAll(async () => {
    const browser = await launchChromium();
    context = await browser.newContext();
    return () => browser.close();
  });

  test("a tab with a sheet left open follows what another tab does to that entry", async () => {
    const session = sessionOf({ seats: [{ name: "Bo" }], realDice: true });
    session.apply({ write: "twos", points: 4 });
    const [first, second] = [await context.newPage(), await context.newPage()];
    const errors = [];
    first.on("pageerror", (error) => errors.push(error));
    await first.goto(PAGE);
    await first.evaluate(
      (text) => localStorage.setItem("yahtzee-sim:game:1", text),
      JSON.stringify(savedForm(session)),
    );
    for (const page of [first, second]) {
      await page.goto(`${PAGE}#1`);
      await press(page, /Twos/);
    }
    await second.getByLabel("The right box").selectOption("Fours");
    await press(second, "4");
    await press(second, /^Chance/);
    await press(second, "22");
    await until(async () => (await totals(first))[0] === 26);
    await tapDice(first, [3]);
    await second.reload();
    expect([errors, await totals(second)]).toEqual([[], [26]]);
  });

  test("a browser that is too old is told which ones will do", async () => {
    const page = await context.newPage();
    await page.addInitScript(() => delete Array.prototype.toSpliced);
    await page.goto(PAGE);
    expect(await page.locator("#app").innerText()).toContain("Firefox 115");
  });
});
