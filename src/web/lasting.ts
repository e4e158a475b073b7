/** What keeps games from being erased: lasting storage, and a place on a phone's home screen. */

import { PIPS } from "../report/dice.js";

const ICON_SIZE = 512;
const FELT = "#17594a";

/** Both give whether the storage is lasting. Only a secure page has `navigator.storage`. */
export const askForLastingStorage = async (): Promise<boolean> =>
  (await navigator.storage?.persist?.().catch(() => false)) ?? false;
export const isLasting = async (): Promise<boolean> =>
  (await navigator.storage?.persisted?.().catch(() => false)) ?? false;

/** A phone wants a bitmap, and drawing one is smaller than carrying it. */
function icon(): string {
  const canvas = Object.assign(document.createElement("canvas"), { width: ICON_SIZE, height: ICON_SIZE });
  const pen = canvas.getContext("2d") as CanvasRenderingContext2D;
  pen.scale(ICON_SIZE / 60, ICON_SIZE / 60);
  pen.fillStyle = FELT;
  pen.fillRect(0, 0, 60, 60);
  pen.fillStyle = "#fff";
  for (const { x, y } of PIPS[5]) pen.fill(new Path2D(`M${x - 5} ${y}a5 5 0 1 0 10 0a5 5 0 1 0 -10 0`));
  return canvas.toDataURL();
}

/** The page is one file with any address, so it makes its own manifest. */
export function offerHomeScreen(): void {
  const src = icon();
  const manifest = {
    name: "Yahtzee score card",
    short_name: "Yahtzee",
    start_url: location.href.split("#")[0],
    display: "standalone",
    theme_color: FELT,
    icons: [{ src, sizes: `${ICON_SIZE}x${ICON_SIZE}`, type: "image/png" }],
  };
  const links = {
    "apple-touch-icon": src,
    manifest: `data:application/manifest+json,${encodeURIComponent(JSON.stringify(manifest))}`,
  };
  for (const [rel, href] of Object.entries(links))
    document.head.append(Object.assign(document.createElement("link"), { rel, href }));
}
