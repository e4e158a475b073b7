import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { ROOT, sandbox } from "./support/cli";

/** The last commit. Packing the checkout itself would rebuild dist/ under the other tests. */
const GIT_URL = `git+${pathToFileURL(ROOT).href}`;
const SLOW = { tags: ["slow"] };

function shellIn(box) {
  // npm's own settings live in the real home, and those of the script that runs us must not leak in.
  const env = {
    ...process.env,
    npm_config_local_prefix: undefined,
    NODE_EXTRA_CA_CERTS: process.env.NPM_CA_CERTS || undefined,
    PATH: `${box.path("global/bin")}:${process.env.PATH}`,
  };
  return async (command, code = 0) => {
    const result = await box.launch("sh", ["-c", command], env).done;
    expect(result.code, `${command}\n${result.stderr}`).toBe(code);
    return result.stdout + result.stderr;
  };
}

const codeIn = (page, language) =>
  [...readFileSync(join(ROOT, "docs", page), "utf8").matchAll(new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, "gs"))].map(
    ([, code]) => code,
  );

test(
  "the tarball installs globally, runs the main job, and takes a newcomer through the guide to bots",
  SLOW,
  async () => {
    const box = sandbox();
    const sh = shellIn(box);
    await sh(`npm install --global --prefix global "./$(npm pack --silent ${GIT_URL})"`);
    expect(await sh("yahtzee-sim bench --agent greedy --games 1e6 --seed 7")).toMatch(/greedy +214\.\d\d/);
    expect(await sh("yahtzee-sim bench --agent greedy --redis redis://127.0.0.1:1", 2)).toContain("npm install bullmq");

    const [measure, copy, prove, tune] = codeIn("bots.md", "sh");
    const [mend, wrapper] = codeIn("bots.md", "ts");
    expect(await sh(`set -e\n${measure}${copy}`)).toMatch(
      /on box choices\n1\. .* missed putting three or more alike in their upper box/,
    );
    box.write(
      "bot.ts",
      box.read("bot.ts").replace(/const best = .*\n/, (line) => line + mend),
    );
    expect(await sh(prove)).toContain("bot is better");
    expect(await sh(`set -e\n${tune}`)).toMatch(/--agent .\/bot.ts:enough=\d+.* better +luck-free/s);
    box.write("wrapper.ts", wrapper);
    expect(await sh("yahtzee-sim check ./wrapper.ts")).toContain("uses the solver");
  },
);

test("a git URL installs into a project, runs the main job, and serves the library's example", SLOW, async () => {
  const box = sandbox({ "package.json": "{}", "example.mjs": codeIn("library.md", "js")[0] });
  const sh = shellIn(box);
  await sh(`npm install ${GIT_URL}`);
  expect(await sh("npx yahtzee-sim bench --agent greedy --games 1e6 --seed 7")).toMatch(/greedy +214\.\d\d/);
  expect(await sh("node example.mjs")).toMatch(/keep: \[ 4, 4 \].*\d+ 2\d\d\.\d+/s);
});
