import { readdirSync, readFileSync } from "node:fs";
import { builtinModules } from "node:module";
import { dirname, join, relative, sep } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "./support/cli";

/** A folder may import those before it. */
const PORTABLE = "common stats engine notation solver gym agents job analysis report words play api core web".split(
  " ",
);
const FEATURES = ["tips", "tune", "compare"];
const ORDER = [...PORTABLE, "paths", "store", "tables", "bots", "runner", ...FEATURES, "python", "index", "cli"];
const SOURCE = join(ROOT, "src");

const layerOf = (path) => path.split(sep)[0].replace(/\.[jt]s$/, "");
const withoutEnding = (path) => path.replace(/\.[jt]sx?$/, "");
const files = readdirSync(SOURCE, { recursive: true })
  .filter((file) => /\.tsx?$/.test(file) && !file.endsWith(".d.ts"))
  .map((file) => ({ file, layer: layerOf(file), text: readFileSync(join(SOURCE, file), "utf8") }));
const imports = files.flatMap(({ file, layer, text }) =>
  [...text.matchAll(/(?:from |import\(|^import )"([\w@./:-]+)"/gm)].map(([, name]) => {
    const path = name.startsWith(".") ? relative(SOURCE, join(SOURCE, dirname(file), name)) : undefined;
    return { file, from: layer, path, to: path ? layerOf(path) : `package ${name}` };
  }),
);

/** The files that lie on a circle of imports, or import one. Imports of types count too. */
function circlesAmong(edges) {
  const importing = new Set(edges.map(([from]) => from));
  const left = edges.filter(([, to]) => importing.has(to));
  return left.length === edges.length ? [...importing] : circlesAmong(left);
}

test("every folder has its place in the order", () => {
  expect([...new Set(files.map(({ layer }) => layer))].sort()).toEqual(ORDER.toSorted());
});

test("imports run one way, and the statistics know nothing of the game", () => {
  expect(imports.filter(({ from, to }) => from === "cli" && to === "runner").length).toBeGreaterThan(0);
  expect(imports.filter(({ from, to }) => ORDER.indexOf(to) > ORDER.indexOf(from))).toEqual([]);
});

test.each(FEATURES)("only its own command imports %s", (feature) => {
  const users = imports.filter(({ from, to }) => to === feature && from !== feature).map(({ file }) => file);
  expect([...new Set(users)]).toEqual([join("cli", "commands", `${feature}.ts`)]);
});

test("the solver has no circle of imports", () => {
  const edges = imports
    .filter(({ from, to }) => from === "solver" && to === "solver")
    .map(({ file, path }) => [withoutEnding(file), withoutEnding(path)]);
  expect(circlesAmong(edges)).toEqual([]);
  expect(circlesAmong([...edges, [join("solver", "states"), join("solver", "solver")]])).not.toEqual([]);
});

test("the folders that run in a browser use nothing of Node's", () => {
  const isNode = (name) => name.startsWith("package node:") || builtinModules.includes(name.slice("package ".length));
  expect(imports.filter(({ from, to }) => from === "store" && isNode(to)).length).toBeGreaterThan(0);
  expect(imports.filter(({ from, to }) => PORTABLE.includes(from) && isNode(to))).toEqual([]);
  const usesGlobal = ({ text }) => /\bprocess\.\w|\bBuffer\b|SharedArrayBuffer|import\.meta/.test(text);
  expect(files.filter((each) => PORTABLE.includes(each.layer) && usesGlobal(each)).map(({ file }) => file)).toEqual([]);
});
