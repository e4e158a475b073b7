import { createHash } from "node:crypto";
import { once } from "node:events";
import { rm } from "node:fs/promises";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { errorCode } from "../common/errors.js";

export type Unlock = () => void;

const ADDRESS_LENGTH = 108;

async function isListenedOn(address: string): Promise<boolean> {
  const probe = connect(address);
  const [connection] = await Promise.allSettled([once(probe, "connect")]);
  probe.destroy();
  return connection.status === "fulfilled";
}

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
  // Node 20 pads a short abstract name with NULs, later versions do not, and some refuse NULs. A full name suits them all.
  if (process.platform === "linux") return listen(`\0${name}`.padEnd(ADDRESS_LENGTH, "_"));
  const isPipe = process.platform === "win32";
  const address = isPipe ? `\\\\.\\pipe\\${name}` : join(tmpdir(), name);
  if (await isListenedOn(address)) return undefined;
  // Elsewhere a socket is a file, which a killed owner leaves behind.
  if (!isPipe) await rm(address, { force: true });
  return listen(address);
}
