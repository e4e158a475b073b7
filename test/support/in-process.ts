import { Readable } from "node:stream";
import { runProgram } from "../../dist/cli/program.js";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "exit"];

/** Replaces properties, and returns what puts them back. */
function replace(object, values) {
  const before = Object.keys(values).map((key) => [key, Object.getOwnPropertyDescriptor(object, key)]);
  for (const [key, value] of Object.entries(values))
    Object.defineProperty(object, key, { value, configurable: true, writable: true, enumerable: true });
  return () => {
    for (const [key, was] of before) was ? Object.defineProperty(object, key, was) : delete object[key];
  };
}

function keepListeners(emitter, events) {
  const before = events.flatMap((event) => emitter.listeners(event));
  return () => {
    for (const event of events)
      for (const listener of emitter.listeners(event)) if (!before.includes(listener)) emitter.off(event, listener);
  };
}

async function runHere(cwd, args, input, env) {
  const output = { stdout: "", stderr: "" };
  const writer = (name) => (text) => {
    output[name] += text;
    return true;
  };
  const home = process.cwd();
  const restores = [
    replace(process, { stdin: Readable.from([input]) }),
    replace(process.env, env),
    keepListeners(process, SIGNALS),
    ...["stdout", "stderr"].flatMap((name) => [
      replace(process[name], { write: writer(name), isTTY: false }),
      keepListeners(process[name], ["error"]),
    ]),
  ];
  try {
    process.chdir(cwd);
    await runProgram(args);
    return { code: process.exitCode ?? 0, ...output };
  } finally {
    process.chdir(home);
    process.exitCode = undefined;
    for (const restore of restores) restore();
  }
}

let last = Promise.resolve();

/** Runs the command in this process. Commands take turns, since each has the process's folder and streams to itself. */
export function inProcess(...command) {
  const running = last.then(() => runHere(...command));
  last = running.catch(() => {});
  return running;
}
