/**
 * A tap often puts a new control under the finger, and a double tap would press that too. So for a moment after each
 * tap, the style sheet lays a small cover over that spot. A control that is meant to be tapped twice has `data-repeats`.
 */

const COVER_MS = 450;
const COVERED = "tapped";

export const isCovered = (): boolean => document.documentElement.classList.contains(COVERED);

export function coverTaps(): void {
  const { classList, style } = document.documentElement;
  let timer: ReturnType<typeof setTimeout> | undefined;
  const cover = ({ target, detail, clientX, clientY }: MouseEvent): void => {
    const control = (target as Element).closest("button, a, label, summary, dialog");
    // The keyboard's clicks have no detail.
    if (detail === 0 || !control || (target as Element).closest("select, [type=text]")) return;
    if (control.matches("dialog") && (target !== control || isCovered())) return;
    clearTimeout(timer);
    classList.toggle(COVERED, !control.hasAttribute("data-repeats"));
    style.setProperty("--tap", `${clientX}px ${clientY}px`);
    timer = setTimeout(() => classList.remove(COVERED), COVER_MS);
  };
  addEventListener("click", cover, { capture: true });
}
