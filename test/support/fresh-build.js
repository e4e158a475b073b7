// However vitest is started, the tests run a build of today's source.
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { STAMP, sourceHash } from "../../scripts/source-hash.js";

function buildIfStale() {
  if (existsSync(STAMP) && readFileSync(STAMP, "utf8") === sourceHash()) return;
  execFileSync(process.execPath, ["scripts/build.js"], { stdio: "inherit" });
}

export default function setup(project) {
  buildIfStale();
  project.onTestsRerun(buildIfStale);
}
