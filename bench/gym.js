import { execFileSync } from "node:child_process";
import { here } from "./measure.js";

execFileSync("python3", [here("package.py")], {
  stdio: "inherit",
  env: { ...process.env, PYTHONPATH: here("../python") },
});
