// Node takes about a millisecond to load each module, in every thread. A few large files start much sooner.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { build } from "rolldown";

const ENTRY_POINTS = [
  "index",
  "core",
  "cli/main",
  "cli/program",
  "runner/threads/worker",
  "tables/helper",
  "tips/games",
  "runner/threads/pool-main",
  "bots/import-hooks",
];

/** What tends to be loaded together. A module goes in the first group that it matches, with all that it imports. */
const GROUPS = {
  core: /build.(api(?!.words)|agents|engine|solver|words.prompt)/,
  words: /build.(api.words|words.reader)/,
  width: /on-demand/,
  jobs: /build.(paths|common|job|analysis.(answers|conduct|excerpts|played|leaks.tally)|report.format|runner.paced|bots.(task|log|heartbeat|value-table|protocol|policy-games|card-rows)|tables.(shared-memory|thread-count)|runner.threads.pool-requests)/,
  files: /build.store.(atomic|user-folders)/,
  tables: /build.tables.(store|table-|threaded)/,
  leaks: /build.analysis.(leaks.(counter|move-kinds)|wins.counter)/,
  // A pool's threads need these too, and must not load the pool or the run for them.
  playing: /build.(bots.(blame|bot-files|dependencies)|gym.messages)/,
  csv: /build.report.(games|moves)-csv/,
  threads: /build.runner.threads.(local|thread-pool)/,
  // Apart from its entry point, so that tests can serve a pool with no process.
  "serve-pool": /build.runner.threads.serve-pool/,
  runs: /build.runner.(run|options)/,
  cli: /build.(cli.(command\.|options|terminal|progress)|report.text.layout)/,
  results: /build.(analysis.result|report.run.files)/,
};

/** The packages that are slow to load are development dependencies, and are bundled. The others are installed. */
const { dependencies, peerDependencies } = JSON.parse(readFileSync("package.json", "utf8"));
const isInstalled = (name) => name.split("/")[0] in { ...dependencies, ...peerDependencies };

/**
 * These take longer to load than all the rest, and only help and unusual names need them. So each is a file of its own,
 * which loads when it is called. That takes CommonJS, since some Nodes warn when an ES module is required.
 */
const ON_DEMAND = ["cliui", "string-width"];
const onDemand = {
  name: "on-demand",
  resolveId: (name) => (ON_DEMAND.includes(name) ? `\0on-demand:${name}` : null),
  load(id) {
    const name = /^\0on-demand:(.*)/.exec(id)?.[1];
    const required = `createRequire(import.meta.url)("./${name}.cjs").default`;
    return (
      name &&
      `import { createRequire } from "node:module"; let real; export default (...args) => (real ??= ${required})(...args);`
    );
  },
};

async function bundleOnDemand(name) {
  const output = { file: `dist/${name}.cjs`, format: "cjs", exports: "named", comments: false };
  return (await build({ input: name, platform: "node", output })).output[0];
}

/** A thread that helps with a solution must start at once, so it shares no file with the rest. */
const bundleSweeper = () =>
  build({
    input: "build/tables/sweeper.js",
    platform: "node",
    output: { file: "dist/tables/sweeper.js", comments: false },
  });

/** To import node:process opens stdin, stdout and stderr, which takes time and changes how they block. The global does not. */
const globalProcess = {
  name: "global-process",
  resolveId: (name) => (name === "node:process" ? "\0process" : null),
  load: (id) => (id === "\0process" ? "export default globalThis.process;" : null),
};

/**
 * To import one of Node's own modules reads all its exports, which loads whatever they need, such as every stream for
 * node:fs. Asked for directly, it loads only itself. yargs needs node:assert only for its own faults.
 */
const directBuiltIns = {
  name: "direct-built-ins",
  renderChunk: (code) =>
    code.replace(/^import \{ (.*) \} from "([\w:/]+)";$/gm, (line, names, name) => {
      if (!isBuiltin(name)) return line;
      const module = `globalThis.process.getBuiltinModule("${name}")`;
      if (name !== "assert") return `const { ${names.replaceAll(" as ", ": ")} } = ${module};`;
      return names.replace(/(\w+)(, )?/g, `const $1 = (...args) => ${module}.$1(...args);`);
    }),
};

/** One letter beyond ASCII makes Node decode and scan a whole file as two bytes a letter. */
const asciiOnly = {
  name: "ascii-only",
  generateBundle(_, chunks) {
    const escaped = (letter) => `\\u${letter.charCodeAt(0).toString(16).padStart(4, "0")}`;
    for (const chunk of Object.values(chunks)) chunk.code = chunk.code.replace(/[\u0080-\uffff]/g, escaped);
  },
};

export function licences(output) {
  const ids = output.flatMap(({ moduleIds = [] }) => moduleIds);
  const folders = new Set(ids.flatMap((id) => /^.*node_modules[/\\][^/\\]+/.exec(id) ?? []));
  const texts = [...folders].sort().map((folder) => {
    const { name, version } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
    const file = readdirSync(folder).find((each) => /^licen[cs]e/i.test(each));
    // seedrandom keeps its licence at the end of its README.
    const text = readFileSync(`${folder}/${file ?? "README.md"}`, "utf8");
    return `${name} ${version}\n\n${file ? text : text.slice(text.lastIndexOf("LICENSE"))}`;
  });
  return `This build includes code from these packages.\n\n${texts.join("\n\n")}`;
}

/** `others` are the outputs of other bundles in dist/, whose licences go in the same file. */
export async function bundle(others) {
  const groups = Object.entries(GROUPS).map(([name, test], at, all) => ({ name, test, priority: all.length - at }));
  const { output } = await build({
    input: Object.fromEntries(ENTRY_POINTS.map((name) => [name, `build/${name}.js`])),
    preserveEntrySignatures: "allow-extension",
    platform: "node",
    external: isInstalled,
    plugins: [onDemand, globalProcess, directBuiltIns, asciiOnly],
    output: {
      dir: "dist",
      // Names stay, for whoever profiles a bot.
      minify: { mangle: false, compress: false, codegen: { removeWhitespace: true } },
      comments: false,
      chunkFileNames: "[name]-[hash].js",
      codeSplitting: { groups },
    },
  });
  await bundleSweeper();
  const apart = await Promise.all(ON_DEMAND.map(bundleOnDemand));
  writeFileSync("dist/THIRD-PARTY.txt", licences([...output, ...apart, ...others]));
}
