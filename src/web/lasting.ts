/** What keeps games from being erased, and the page at hand: lasting storage, and a site's service worker. */

/** Both give whether the storage is lasting. Only a secure page has `navigator.storage`. */
export const askForLastingStorage = async (): Promise<boolean> =>
  (await navigator.storage?.persist?.().catch(() => false)) ?? false;
export const isLasting = async (): Promise<boolean> =>
  (await navigator.storage?.persisted?.().catch(() => false)) ?? false;

/** The single file has no manifest, and no worker beside it. A page that is not secure may have none either. */
export function workOffline(): void {
  if (document.querySelector("link[rel=manifest]"))
    navigator.serviceWorker?.register("service-worker.js").catch(() => {});
}
