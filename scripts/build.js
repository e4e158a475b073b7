// Compiles src/ to build/, with tsc and AssemblyScript, and bundles that into dist/, which is what ships.
import { execFileSync, execSync } from "node:child_process";
import { chmodSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { STAMP, sourceHash, tableCodeHash } from "./source-hash.js";

const TO_STDERR = { stdio: ["ignore", 2, 2] };

// A global install from a git URL builds in a clone that npm has given no development tools.
if (!existsSync("node_modules/assemblyscript")) {
  for (const name of ["global", "location", "prefix"]) delete process.env[`npm_config_${name}`];
  execSync("npm ci --global=false --include=dev --ignore-scripts", TO_STDERR);
}

const { default: asc } = await import("assemblyscript/asc");

const IMPORTED = "--importMemory";
const SHARED = `${IMPORTED} --maximumMemory 65536 --enable threads --sharedMemory`;
const MODULES = {
  TURN: "turn.ts",
  TURN_64: "turn64.ts",
  VECTORS: `vectors.ts ${IMPORTED}`,
  SHARED_VECTORS: `vectors.ts ${SHARED}`,
  LOCKSTEP: `lockstep.ts ${SHARED}`,
};

async function assemble(source) {
  const args = `src/solver/assembly/${source} -o out.wasm -O3 --noAssert --disableWarning 201 --disableWarning 112 --runtime stub --enable simd`;
  let code;
  const writeFile = (_, bytes) => {
    code = bytes;
  };
  const { error } = await asc.main(args.split(" "), { stderr: process.stderr, writeFile });
  if (error) process.exit(1);
  return `"${Buffer.from(code).toString("base64")}"`;
}

const hash = sourceHash();
for (const folder of ["build", "dist"]) rmSync(folder, { recursive: true, force: true });
execFileSync(process.execPath, ["node_modules/typescript/bin/tsc"], TO_STDERR);
const entries = [];
for (const [name, source] of Object.entries(MODULES))
  entries.push(`export const ${name} = ${await assemble(source)};\n`);
writeFileSync("build/solver/wasm-code.js", entries.join(""));
const { version } = JSON.parse(readFileSync("package.json", "utf8"));
writeFileSync(
  "build/common/release.js",
  `export const RELEASE = "${version}";\nexport const TABLE_CODE = "${tableCodeHash()}";\n`,
);
await (await import("./bundle.js")).bundle(await (await import("./page.js")).buildPage());
chmodSync("dist/cli/main.js", 0o755);
writeFileSync(STAMP, hash);
