import { isIP } from "node:net";
import type { Redis } from "ioredis";
import { PASSWORD_VARIABLE } from "../../bots/environment.js";
import { errorCode, InputError, messageOf, RunError } from "../../common/errors.js";

const CONNECT_MS = 4000;
const RECONNECT_MS = 500;

export interface Connection {
  redis: Redis;
  bullmq: typeof import("bullmq");
  /** The URL without its password, which is safe to show. */
  address: string;
}

/** Gives up waiting after a time. While Redis is away, its commands neither finish nor fail. */
export async function within<T>(milliseconds: number, work: Promise<T>): Promise<T> {
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<never>((_, reject) => {
    timer = setTimeout(() => reject(new Error(`no answer in ${milliseconds / 1000} s`)), milliseconds);
  });
  return Promise.race([work, late]).finally(() => clearTimeout(timer));
}

function canDecode(text: string): boolean {
  try {
    return decodeURIComponent(text) !== undefined;
  } catch {
    return false;
  }
}

/** What Redis answers while it starts or fails over. Any other refusal will not pass by waiting. */
const PASSING = /^(LOADING|BUSY|TRYAGAIN|MASTERDOWN|UNBLOCKED)\b|\bREADONLY\b/;

/** The error to stop with, if the server itself has refused a command. */
export function refusalOf(error: unknown, address: string): RunError | undefined {
  const { name, previousErrors } = error as Error & { previousErrors?: Error[] };
  const reason = messageOf(previousErrors?.[0] ?? error).replace(/\.$/, "");
  return name === "ReplyError" && !PASSING.test(reason)
    ? new RunError(`Redis at ${address} refuses: ${reason}.`)
    : undefined;
}

/** BullMQ needs `INFO`, and a run's keys must lie on one server. */
async function checkServer(redis: Redis): Promise<void> {
  if (/^cluster_enabled:1/m.test(await redis.info()))
    throw new RunError("it is in cluster mode, and runs need a single server");
}

function connectionError(error: unknown, url: URL): RunError {
  const reason = (messageOf(error) || errorCode(error) || "no connection").replace(/\.$/, "");
  const refusal = url.password ? "refused the password. Check it" : `needs a password. Give it in ${PASSWORD_VARIABLE}`;
  if (/NOAUTH|WRONGPASS/.test(reason)) return new RunError(`Redis at ${url.host} ${refusal}.`);
  if (error instanceof RunError) return new RunError(`Cannot use Redis at ${url.host}: ${reason}.`);
  const unreachable = `Cannot reach Redis at ${url.host}: ${reason}. Check the URL, and that the server is running.`;
  return refusalOf(error, url.host) ?? new RunError(unreachable);
}

function parseUrl(text: string): URL {
  const url = URL.canParse(text.trim()) ? new URL(text.trim()) : undefined;
  if (url && !canDecode(url.username + url.password)) {
    throw new InputError(
      `A % in the Redis URL must be written %25. Or put the password, as it is, in ${PASSWORD_VARIABLE}.`,
    );
  }
  const plain = url?.hostname && /^\/?\d*$/.test(url.pathname) && !url.search && !url.hash;
  if (plain && /^rediss?:$/.test(url.protocol)) return url;
  // The text may hold a password, so it is not repeated.
  throw new InputError(
    `--redis takes a URL such as redis://localhost:6379. A password with special characters goes in ${PASSWORD_VARIABLE}.`,
  );
}

async function loadPackages(): Promise<[typeof import("bullmq"), { Redis: typeof Redis }]> {
  try {
    return await Promise.all([import("bullmq"), import("ioredis")]);
  } catch (error) {
    if (!/MODULE_NOT_FOUND/.test(errorCode(error) ?? "")) throw error;
    throw new InputError(
      "--redis needs two more packages. Run: npm install bullmq@6 ioredis@6 (with -g if yahtzee-sim is global).",
    );
  }
}

/** Connects, or says within seconds why not. A connection that is later lost is tried again without end. */
export async function connect(text: string): Promise<Connection> {
  const url = parseUrl(text);
  const password = process.env[PASSWORD_VARIABLE];
  const [bullmq, { Redis }] = await loadPackages();
  if (password && !url.password) url.password = encodeURIComponent(password);
  const redis = new Redis(url.href, {
    // A server behind a shared proxy is found by the name in the handshake.
    ...(url.protocol === "rediss:" &&
      !isIP(url.hostname.replace(/[[\]]/g, "")) && { tls: { servername: url.hostname } }),
    enableReadyCheck: false,
    lazyConnect: true,
    disconnectTimeout: 100,
    maxRetriesPerRequest: null,
    retryStrategy: () => RECONNECT_MS,
    // After a failover the server is a replica, and the address leads to another.
    reconnectOnError: ({ message }) => /\bREADONLY\b/.test(message),
  });
  const refused = new Promise<never>((_, reject) => redis.on("error", reject));
  try {
    await within(CONNECT_MS, Promise.race([refused, redis.connect().then(() => checkServer(redis))]));
  } catch (error) {
    redis.disconnect();
    throw connectionError(error, url);
  }
  return { redis, bullmq, address: `${url.protocol}//${url.username && `${url.username}@`}${url.host}${url.pathname}` };
}
