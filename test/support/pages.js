// One way to drive the table's page in either browser.
import { pathToFileURL } from "node:url";
import { savedForm } from "../../build/play/saved-form.js";
import { launchChromium, launchFirefox } from "./browsers.js";

const PAGE = pathToFileURL(new URL("../../dist/site/index.html", import.meta.url).pathname).href;

export const BROWSERS = [
  { program: "chromium", launch: launchChromium },
  { program: "firefox-esr", launch: launchFirefox },
];

export class TablePage {
  static async open(browser, width, height, address = PAGE) {
    // Playwright's own pages cannot have a second tab.
    const tabs = (await browser.newContext?.()) ?? browser;
    const page = await tabs.newPage();
    await (page.setViewportSize ?? page.setViewport).call(page, { width, height });
    await page.goto(address);
    return Object.assign(new TablePage(), { page, tabs });
  }

  /** The same address, with the same storage. */
  async anotherTab() {
    const page = await this.tabs.newPage();
    await page.goto(this.page.url());
    return Object.assign(new TablePage(), { page });
  }

  /** Replaces all that is stored with these sessions or texts, and goes to the address. */
  async show(games, address) {
    const texts = Object.entries(games).map(([id, game]) => [
      `yahtzee-sim:game:${id}`,
      typeof game === "string" ? game : JSON.stringify(savedForm(game)),
    ]);
    await this.page.evaluate(
      async ([texts, address]) => {
        const go = (hash) =>
          new Promise((done) => {
            addEventListener("hashchange", () => setTimeout(done, 20), { once: true });
            location.hash = hash;
          });
        // Any other screen will do, so that the wanted one starts afresh.
        await go(`#elsewhere-${performance.now()}`);
        if (address === "#") await go("#progress");
        localStorage.clear();
        for (const [key, text] of texts) localStorage.setItem(key, text);
        document.documentElement.className = "";
        await go(address);
      },
      [texts, address],
    );
  }

  /** Presses the control that has this text or label, once there is one, with no pointer. */
  async press(words) {
    await this.page.waitForFunction(
      (words) => {
        const controls = [
          ...document.querySelectorAll(`${document.querySelector("dialog") ? "dialog" : "body"} :is(button, summary)`),
        ];
        const found = controls.find(
          (each) =>
            (each.ariaLabel ?? each.textContent).startsWith(words) &&
            each.ariaDisabled !== "true" &&
            !each.closest("[hidden]"),
        );
        found?.click();
        return Boolean(found);
      },
      ...this.argument(words),
    );
  }

  waitForText(words) {
    return this.page.waitForFunction(
      (words) => document.getElementById("app").textContent.includes(words),
      ...this.argument(words),
    );
  }

  /** Puppeteer takes options before the argument. */
  argument(value) {
    return this.page.setViewportSize ? [value] : [{ polling: 20 }, value];
  }
}
