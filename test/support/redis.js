import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** Starts a Redis on loopback that saves nothing. */
export async function startRedis(port, ...more) {
  const server = spawn("redis-server", ["--bind", "127.0.0.1", "--port", String(port), "--save", "", ...more]);
  await new Promise((ready, fail) => {
    server.stdout.on("data", (text) => /Ready to accept/.test(text) && ready());
    server.on("exit", () => fail(new Error("redis-server did not start")));
  });
  return { url: `redis://127.0.0.1:${port}`, stop: () => (server.kill("SIGKILL") ? once(server, "exit") : undefined) };
}
