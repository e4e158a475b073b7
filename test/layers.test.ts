import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "./support/cli";

const ORDER = ["engine", "solver", "agents", "report", "runner", "cli"];
const SOURCE = join(ROOT, "src");

const imports = readdirSync(SOURCE, { recursive: true })
  .filter((file) => file.endsWith(".ts") && file !== "index.ts")
  .flatMap((file) =>
    [...readFileSync(join(SOURCE, file), "utf8").matchAll(/(?:from |import\()"([\w./:-]+)"/g)].map(([, name]) => ({
      file,
      from: file.split(sep)[0],
      to: name.startsWith(".") ? relative(SOURCE, join(SOURCE, dirname(file), name)).split(sep)[0] : name,
    })),
  );

test("imports run one way", () => {
  expect(imports.filter(({ from, to }) => from === "cli" && to === "runner").length).toBeGreaterThan(0);
  expect(imports.filter(({ from, to }) => ORDER.indexOf(to) > ORDER.indexOf(from))).toEqual([]);
});

test("the engine and the reports use nothing of Node's", () => {
  expect(imports.filter(({ from, to }) => ["engine", "report"].includes(from) && to.startsWith("node:"))).toEqual([]);
});
