/** Keeps a site's files, so that it opens with no network. Games lie in the page's own storage, which this never touches. */

/** The build gives these. The edition changes with any of the files. */
declare const EDITION: string;
declare const FILES: string[];

/** What is used here of a service worker's types, which cannot be loaded beside a page's. */
interface Lifetime extends Event {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}
declare const registration: ServiceWorkerRegistration;
declare const clients: { claim(): Promise<void> };
declare function skipWaiting(): Promise<void>;

/** Other sites may share this host. */
const OURS = `yahtzee-sim ${registration.scope} `;

async function keepFiles(): Promise<void> {
  const cache = await caches.open(OURS + EDITION);
  await cache.addAll(FILES.map((file) => new Request(file, { cache: "reload" })));
  // An open page has all its code already, so it plays on, and the next one opened is of the new release.
  await skipWaiting();
}

async function dropOlderFiles(): Promise<void> {
  const older = (await caches.keys()).filter((name) => name.startsWith(OURS) && name !== OURS + EDITION);
  await Promise.all([...older.map((name) => caches.delete(name)), clients.claim()]);
}

async function answer(request: Request): Promise<Response> {
  const path = new URL(request.url).pathname.replace(/\/index\.html$/, "/");
  return (await caches.match(path, { cacheName: OURS + EDITION, ignoreVary: true })) ?? fetch(request);
}

addEventListener("install", (event) => (event as Lifetime).waitUntil(keepFiles()));
addEventListener("activate", (event) => (event as Lifetime).waitUntil(dropOlderFiles()));
addEventListener("fetch", (event) => (event as Lifetime).respondWith(answer((event as Lifetime).request)));

export {};
