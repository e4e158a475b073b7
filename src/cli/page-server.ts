/** Serves the page's site, and nothing else. */

import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { networkInterfaces } from "node:os";
import { errorCode, InputError, RunError } from "../common/errors.js";
import { quote } from "../common/text.js";
import { PAGE, readSite, type Site } from "../store/page-file.js";

const NOTHING = { type: "text/plain; charset=utf-8", body: "There is only the page at /\n" };

const answering =
  (site: Site): RequestListener =>
  ({ method, url = "" }, response) => {
    const found = site.get(url.split("?")[0].slice(1) || PAGE);
    const status = !found ? 404 : method === "GET" || method === "HEAD" ? 200 : 405;
    const { type, body } = (status === 200 && found) || NOTHING;
    response.writeHead(status, {
      "Content-Type": type,
      "Content-Length": Buffer.byteLength(body),
      "X-Content-Type-Options": "nosniff",
      "Cache-Control": "no-cache",
      Allow: "GET, HEAD",
    });
    response.end(body);
  };

function refusal(error: unknown, host: string, port: number): Error {
  const code = errorCode(error);
  if (code === "EADDRINUSE") return new RunError(`Port ${port} is in use. Choose another with --port.`);
  if (code === "EACCES") return new RunError(`Port ${port} needs more rights. Choose one above 1023 with --port.`);
  return new InputError(
    `Cannot listen on ${quote(host)} (${code}). Give --host an address of this machine, or 0.0.0.0 for all of them.`,
  );
}

/** An address that stands for all of the machine's cannot be opened, so this lists those that can. */
function urlsOf({ address, port }: AddressInfo): string[] {
  const own = Object.values(networkInterfaces())
    .flatMap((each) => each ?? [])
    .filter(({ family }) => family === "IPv4");
  const hosts = ["0.0.0.0", "::"].includes(address)
    ? own.sort((a, b) => Number(a.internal) - Number(b.internal))
    : [{ address }];
  return hosts.map(({ address: host }) => `http://${host.includes(":") ? `[${host}]` : host}:${port}/`);
}

/** Returns the addresses to open. */
export async function servePage(host: string, port: number, stop: AbortSignal): Promise<string[]> {
  const server = createServer(answering(await readSite()));
  await once(server.listen({ host, port, signal: stop }), "listening").catch((error) =>
    Promise.reject(refusal(error, host, port)),
  );
  stop.addEventListener("abort", () => server.closeAllConnections());
  return urlsOf(server.address() as AddressInfo);
}
