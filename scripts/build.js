// Compiles src/ to dist/: TypeScript with tsc, the WebAssembly kernels with AssemblyScript.
import { execSync } from "node:child_process";
import { chmodSync, existsSync, rmSync } from "node:fs";

const run = (command) => execSync(command, { stdio: ["ignore", 2, 2] });

// A global install from a git URL builds in a clone that npm has given no development tools.
if (!existsSync("node_modules/assemblyscript")) {
  for (const name of ["global", "location", "prefix"]) delete process.env[`npm_config_${name}`];
  run("npm ci --global=false --include=dev --ignore-scripts");
}

const { default: asc } = await import("assemblyscript/asc");

async function assemble(name, extraFlags = "") {
  const flags = `-O3 --noAssert --disableWarning 201 --runtime stub --enable simd ${extraFlags}`.trim().split(" ");
  const files = [`src/solver/assembly/${name}.ts`, "-o", `dist/solver/${name}.wasm`];
  const { error } = await asc.main([...files, ...flags], { stderr: process.stderr });
  if (error) process.exit(1);
}

rmSync("dist", { recursive: true, force: true });
run("tsc");
for (const name of ["turn", "doubles"]) await assemble(name);
for (const name of ["lockstep", "vectors"]) {
  await assemble(name, "--enable threads --importMemory --sharedMemory --maximumMemory 65536");
}
chmodSync("dist/cli/main.js", 0o755);
