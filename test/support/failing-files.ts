// Wraps every operation that changes a file, so that a test can make one of them fail. It must load before the product.
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";

fs.failing ??= { countdown: 0, code: "" };
const { failing } = fs;

function errorIfDue() {
  return --failing.countdown === 0 ? Object.assign(new Error("planted"), { code: failing.code }) : undefined;
}

if (!failing.installed) {
  for (const name of ["writeFile", "appendFile", "rename", "rm", "mkdir", "rmdir", "truncate", "open"]) {
    const real = fs.promises[name];
    fs.promises[name] = (...args) => {
      const error = errorIfDue();
      return error ? Promise.reject(error) : real(...args);
    };
  }
  for (const name of ["writeFileSync", "rmSync", "mkdirSync"]) {
    const real = fs[name];
    fs[name] = (...args) => {
      const error = errorIfDue();
      if (error) throw error;
      return real(...args);
    };
  }
  // No test can tell whether a file has reached the disk, and some write thousands.
  const { writeFile } = fs.promises;
  fs.promises.writeFile = (path, contents, options) =>
    writeFile(path, contents, options?.flush ? { ...options, flush: false } : options);
  const { rename } = fs;
  fs.rename = (from, to, done) => {
    const error = errorIfDue();
    return error ? done(error) : rename(from, to, done);
  };
  syncBuiltinESMExports();
  failing.installed = true;
}

/** Does the work with its nth operation failing. Returns whether there were that many, and the error, if it threw one. */
export async function withFailure(nth, code, work) {
  Object.assign(failing, { countdown: nth, code });
  const error = await work().then(
    () => undefined,
    (thrown) => thrown,
  );
  const reached = failing.countdown <= 0;
  failing.countdown = 0;
  return { reached, error };
}
