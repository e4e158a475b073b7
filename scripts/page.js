// Puts src/web into one file, whose policy lets it run its own code and reach nothing but the rest of its site.
import { createHash } from "node:crypto";
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { build } from "rolldown";
import { licences } from "./bundle.js";

const STYLES = ["base", "pages", "game", "sheet"];
const SITE = "dist/site";
const MARK = '<meta name="generator" content="yahtzee-sim web">';
const ICON = encodeURIComponent(
  '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16"><rect width="16" height="16" rx="3" fill="#17594a"/>' +
    '<path d="M4 4h0M8 8h0M12 12h0" stroke="#fff" stroke-width="3" stroke-linecap="round"/></svg>',
);

/** In Node this package has only a default export, and in a browser only named ones. */
const NAMES = "{ getNodeValue, parseTree, printParseErrorCode }";
const jsoncWithDefault = {
  name: "jsonc",
  resolveId: (id) => (id === "jsonc-parser" ? "\0jsonc" : null),
  load: (id) =>
    id === "\0jsonc" ? `import ${NAMES} from "jsonc-parser/lib/esm/main.js"; export default ${NAMES};` : null,
};

async function script(entry, define = {}) {
  const { output } = await build({
    input: `build/web/${entry}.js`,
    platform: "browser",
    write: false,
    plugins: [jsoncWithDefault],
    transform: { define },
    // No module of ours does anything by being loaded, so one whose exports are unused can go.
    treeshake: { moduleSideEffects: (id) => id.includes("node_modules") },
    output: { format: "iife", minify: true },
  });
  return output[0];
}

function inline(code) {
  if (/<\/script|<!--/i.test(code)) throw new Error("The page's code would end its own script element.");
  return code;
}

const hash = (text) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;

const styles = () =>
  STYLES.map((name) => readFileSync(`src/web/styles/${name}.css`, "utf8").replace(/\/\*.*?\*\/|^\s+/gms, "")).join("");

/** A browser takes a new release when this file changes, so it has a hash of the others. */
async function serviceWorker() {
  const names = readdirSync(SITE).sort();
  const edition = hash(Buffer.concat(names.map((name) => readFileSync(`${SITE}/${name}`))));
  const files = names.map((name) => name.replace("index.html", "./"));
  const { code } = await script("service-worker", { EDITION: edition, FILES: JSON.stringify(files) });
  return `// ${MARK}\n${code}`;
}

/** Returns the bundles, for their licences. */
export async function buildPage() {
  const [main, worker] = await Promise.all([script("main"), script("worker")]);
  const policy = `default-src 'none'; script-src ${hash(main.code)} 'wasm-unsafe-eval'; worker-src blob: 'self'; style-src 'unsafe-inline'; img-src data: 'self'; manifest-src 'self'; base-uri 'none'; form-action 'none'`;
  const page = `<!doctype html>
<html lang="en"><head><meta charset="utf-8">${MARK}
<meta name="viewport" content="width=device-width, initial-scale=1, viewport-fit=cover">
<meta name="color-scheme" content="light dark"><meta name="theme-color" content="#17594a">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<title>Yahtzee score card</title><link rel="icon" href="data:image/svg+xml,${ICON}">
<link rel="manifest" href="manifest.json"><link rel="apple-touch-icon" href="icon.png">
<style>${styles()}</style></head>
<body><noscript>This score card needs JavaScript.</noscript>
<div id="app"><p class="too-old">This score card needs Chrome or Edge 110, Firefox 115, Safari 16.4, or a later one.</p></div>
<script id="worker" type="text/plain">${inline(worker.code)}</script>
<script>${inline(main.code)}</script>
<script id="licences" type="text/plain">${inline(licences([main, worker]))}</script>
</body></html>
`;
  cpSync("src/web/site", SITE, { recursive: true });
  writeFileSync(`${SITE}/index.html`, page);
  writeFileSync(`${SITE}/service-worker.js`, await serviceWorker());
  rmSync("dist/web", { recursive: true });
  return [main, worker];
}
