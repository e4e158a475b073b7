import type { Redis } from "ioredis";
import { PASSWORD_VARIABLE } from "../../bots/environment.js";
import { errorCode, InputError, messageOf, RunError } from "../../common/errors.js";

const CONNECT_MS = 4000;
const RECONNECT_MS = 500;

export interface Connection {
  redis: Redis;
  bullmq: typeof import("bullmq");
  /** The URL without its user and password, which is safe to show. */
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

function parseUrl(text: string): URL {
  const url = URL.canParse(text.trim()) ? new URL(text.trim()) : undefined;
  if (
    url &&
    /^rediss?:$/.test(url.protocol) &&
    url.hostname &&
    /^\/?\d*$/.test(url.pathname) &&
    !url.search &&
    !url.hash
  )
    return url;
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
    lazyConnect: true,
    disconnectTimeout: 100,
    maxRetriesPerRequest: null,
    retryStrategy: () => RECONNECT_MS,
  });
  const refused = new Promise<never>((_, reject) => redis.on("error", reject));
  try {
    await within(CONNECT_MS, Promise.race([refused, redis.connect().then(() => redis.ping())]));
  } catch (error) {
    redis.disconnect();
    const reason = (messageOf(error) || errorCode(error) || "no connection").replace(/\.$/, "");
    const refusal = url.password
      ? "refused the password. Check it"
      : `needs a password. Give it in ${PASSWORD_VARIABLE}`;
    if (/NOAUTH|WRONGPASS/.test(reason)) throw new RunError(`Redis at ${url.host} ${refusal}.`);
    throw new RunError(`Cannot reach Redis at ${url.host}: ${reason}. Check the URL, and that the server is running.`);
  }
  return { redis, bullmq, address: `${url.protocol}//${url.host}${url.pathname}` };
}
