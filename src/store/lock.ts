import { createHash } from "node:crypto";
import { once } from "node:events";
import { rm } from "node:fs/promises";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { errorCode } from "../common/errors.js";

export type Unlock = () => void;

/** Names that the system frees when their owner dies. Elsewhere a socket is a file, which stays behind. */
const PREFIXES: Partial<Record<NodeJS.Platform, string>> = { linux: "\0", win32: "\\\\.\\pipe\\" };

const ADDRESS_LENGTH = 108;

async function listen(address: string): Promise<Unlock | undefined> {
  const server = createServer((socket) => socket.destroy()).unref();
  try {
    await once(server.listen(address), "listening");
    return () => void server.close();
  } catch (error) {
    if (errorCode(error) === "EADDRINUSE") return undefined;
    throw error;
  }
}

/**
 * Takes this machine's lock on a real path; undefined if another process holds it. The lock is a local socket,
 * so unlike a lock file it ends with its process, even under `kill -9`.
 */
export async function lock(path: string): Promise<Unlock | undefined> {
  const name = `yahtzee-sim-${createHash("sha256").update(path).digest("hex").slice(0, 24)}`;
  const prefix = PREFIXES[process.platform];
  // Node 20 pads a short abstract name with NULs, later versions do not, and some refuse NULs. A full name suits them all.
  if (prefix) return listen((prefix + name).padEnd(prefix === "\0" ? ADDRESS_LENGTH : 0, "_"));
  const address = join(tmpdir(), name);
  const probe = connect(address);
  await once(probe, "connect").then(
    () => probe.destroy(),
    () => rm(address, { force: true }),
  );
  return listen(address);
}
