import { pathToFileURL } from "node:url";
import { expect } from "vitest";
import { ROOT, sandbox } from "./cli";

/** The last commit. Packing the checkout itself would rebuild dist/ under the other tests. */
export const GIT_URL = `git+${pathToFileURL(ROOT).href}`;

/** The environment of a user whose global packages are in `prefix`. */
export const userEnvironment = (box, prefix) => ({
  // npm's own settings live in the real home, and those of the script that runs us must not leak in.
  HOME: process.env.HOME,
  npm_config_local_prefix: undefined,
  npm_config_global_prefix: undefined,
  npm_config_prefix: prefix,
  NODE_EXTRA_CA_CERTS: process.env.NPM_CA_CERTS || undefined,
  PATH: `${prefix}/bin:${process.env.PATH}`,
  XDG_DATA_HOME: box.path(".data"),
  LANG: "C.UTF-8",
});

/** Runs commands as one shell would: each has the variables and the exit code of the one before. */
export function shellIn(box, prefix = box.path("global")) {
  const state = sandbox({ state: "" }).path("state");
  let last = 0;
  return async (command) => {
    const script = `. ${state}; (exit ${last}); { ${command}\n} 2>&1; code=$?; export -p >${state}; exit $code`;
    const running = box.launch("bash", ["-c", script], userEnvironment(box, prefix));
    running.child.stdin.end();
    const { code, stdout } = await running.done;
    last = code;
    return { code, printed: stdout };
  };
}

/** Installs the package as the README says, and returns the prefix. */
export async function installGlobally() {
  const box = sandbox();
  expect(await shellIn(box)(`npm install -g "$(npm pack --silent ${GIT_URL})"`)).toMatchObject({ code: 0 });
  return box.path("global");
}
