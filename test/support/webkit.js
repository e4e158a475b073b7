// Drives Debian's WebKit, which is Safari's engine, by the WebDriver protocol.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await new Promise((closed) => server.close(closed));
  return port;
}

async function eventually(attempt) {
  for (const end = Date.now() + 60_000; ; await sleep(50)) {
    const outcome = await attempt().catch((error) => (Date.now() > end ? Promise.reject(error) : undefined));
    if (outcome) return outcome;
    if (Date.now() > end) throw new Error(`WebKit never got to: ${attempt}`);
  }
}

/** Gives the part of Playwright's page that `TablePage` uses. `home` takes all that the browser stores. */
export async function launchWebKit(home) {
  const port = await freePort();
  const folders = Object.fromEntries(["DATA", "CACHE", "CONFIG"].map((kind) => [`XDG_${kind}_HOME`, home]));
  const env = { ...process.env, ...folders, WEBKIT_DISABLE_COMPOSITING_MODE: "1", NO_AT_BRIDGE: "1" };
  const driver = spawn("xvfb-run", ["-a", "WebKitWebDriver", `--port=${port}`], {
    env,
    detached: true,
    stdio: "ignore",
  });
  const ask = async (path, body, method = "POST") => {
    const response = await fetch(`http://127.0.0.1:${port}/session${path}`, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    return response.ok ? value : Promise.reject(new Error(value.message));
  };
  const stop = () => process.kill(-driver.pid);
  const { sessionId } = await eventually(() => ask("", { capabilities: {} })).catch((error) => {
    stop();
    throw error;
  });
  const evaluate = (work, argument) =>
    ask(`/${sessionId}/execute/sync`, { script: `return (${work})(arguments[0])`, args: [argument ?? null] });
  const page = {
    evaluate,
    goto: (url) => ask(`/${sessionId}/url`, { url }),
    reload: () => ask(`/${sessionId}/refresh`, {}),
    // With no window manager, the window keeps its size.
    setViewportSize() {},
    waitForFunction: (work, argument) => eventually(() => evaluate(work, argument)),
  };
  return { newPage: () => page, close: () => ask(`/${sessionId}`, undefined, "DELETE").finally(stop) };
}
