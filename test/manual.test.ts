import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { has, ROOT, sandbox } from "./support/cli";
import { GIT_URL, installGlobally, shellIn, userEnvironment } from "./support/installed";
import { blocksOf, isAsShown, PAGES, readPage, stepsOf, withoutBlocks } from "./support/manual";
import { standInModel } from "./support/stand-in-model.js";

const anchorsOf = (page) =>
  [...withoutBlocks(readPage(page)).matchAll(/^#+ (.*)$/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

const links = PAGES.flatMap((page) =>
  [...withoutBlocks(readPage(page)).matchAll(/\]\((.*?)\)|src="(.*?)"/g)]
    .map(([, link, source]) => link ?? source)
    .filter((link) => !link.startsWith("https:"))
    .map((link) => link.split("#"))
    .map(([path, anchor]) => ({ page, to: path ? join(dirname(page), path) : page, anchor })),
);

test("every link leads to a file and a heading, and the README leads to every page", () => {
  const broken = ({ to, anchor }) => !existsSync(join(ROOT, to)) || (anchor && !anchorsOf(to).includes(anchor));
  expect(links.filter(broken)).toEqual([]);
  const reached = links.filter(({ page }) => page === "README.md").map(({ to }) => to);
  expect(reached).toEqual(expect.arrayContaining(PAGES.slice(1)));
});

test("every block in a guide is run or saved", () => {
  for (const text of PAGES.filter((page) => page.includes("guides")).map(readPage)) {
    const others = blocksOf(text).filter(({ language, path }) => !path && language !== "console");
    expect(others).toHaveLength(stepsOf(text).flatMap(({ screens = [] }) => screens.slice(1)).length);
  }
});

test.each([
  [
    "in 2.9 s (6.97k a second)\ngreedy  214.59  2.7%  918",
    "in 630 ms (1.59M a second)\ngreedy 214.59 2.7% 1.59M",
    true,
  ],
  ["a\nb\nc\n", "…\nb\n…\n", true],
  ["a\nb\nc\n", "…\nb\n", false],
  ["greedy  214.59  2.7%  460 ns", "greedy  214.58  2.7%  460 ns", false],
  ["a warning", "", false],
])("%j against the page's %j", (printed, shown, expected) => {
  expect(isAsShown(printed, shown)).toBe(expected);
});

const expectAsShown = (printed, shown, command) =>
  expect(isAsShown(printed, shown), `$ ${command}\n${printed}\nThe page shows:\n${shown}`).toBe(true);

async function playInTerminal(box, prefix, { command, screens }) {
  const tmux = (...args) => box.launch("tmux", ["-S", box.path(".tmux"), ...args], userEnvironment(box, prefix)).done;
  await tmux("new-session", "-d", "-x", "80", "-y", "24", command);
  try {
    for (const { screen, typed } of screens) {
      const look = async () => expectAsShown((await tmux("capture-pane", "-p")).stdout, screen, command);
      await vi.waitFor(look, { timeout: 30_000, interval: 200 });
      await tmux("send-keys", typed, "Enter");
    }
  } finally {
    await tmux("kill-server");
  }
}

describe("an installed package", { tags: ["slow"] }, () => {
  let installing;
  const installed = () => {
    installing ??= installGlobally();
    return installing;
  };
  const withCommands = PAGES.filter((page) => stepsOf(readPage(page)).length > 0);

  test.runIf(has("tmux") && has("python3")).each(withCommands)("prints what %s shows", async (page) => {
    const [box, prefix, steps] = [sandbox(), await installed(), stepsOf(readPage(page))];
    const sh = shellIn(box, prefix);
    const model = await standInModel();
    onTestFinished(model.close);
    for (const [at, step] of steps.entries()) {
      if (step.path) box.write(step.path, step.code);
      else if (step.screens) await playInTerminal(box, prefix, step);
      else {
        const { code, printed } = await sh(step.command.replace("$MODEL_URL", model.url));
        expectAsShown(printed, step.shown, step.command);
        if (steps[at + 1]?.command !== "echo $?") expect(code, step.command).toBe(0);
      }
    }
  });

  test("says what to install for Redis", async () => {
    const sh = shellIn(sandbox(), await installed());
    expect(await sh("yahtzee-sim bench --agent greedy --redis redis://127.0.0.1:1")).toEqual({
      code: 2,
      printed: expect.stringContaining("npm install bullmq"),
    });
  });

  test("runs the main job in a project, from a git URL", async () => {
    const sh = shellIn(sandbox({ "package.json": "{}" }));
    const { printed } = await sh(`npm install ${GIT_URL} && npx yahtzee-sim bench --agent greedy --games 1e6 --seed 7`);
    expect(printed).toMatch(/greedy +214\.44/);
  });
});
