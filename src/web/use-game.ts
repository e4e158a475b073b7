/** Runs a game, draws it again whenever it changes, and gives it the keyboard. */

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Controller, Stage } from "./controller.js";

export const keysText = (dice: number): string =>
  `Keys: 1 to 6 tap in a face, or 1 to ${dice} keep a die. R rolls, H hints, U or Backspace undoes, Y redoes.`;

function press(controller: Controller, { key, ctrlKey, metaKey, altKey, repeat }: KeyboardEvent): void {
  if (ctrlKey || metaKey || altKey || repeat) return;
  if (!document.querySelector(".game") || document.querySelector("dialog")) return;
  if (/^[1-6]$/.test(key) && controller.stage === "tapping") controller.tapFace(Number(key));
  else if (Number(key) - 1 in controller.faces) controller.tapDie(Number(key) - 1);
  else if (/^r$/i.test(key)) controller.roll();
  else if (/^h$/i.test(key)) controller.hint();
  else if (/^(u|backspace)$/i.test(key)) controller.undo();
  else if (/^y$/i.test(key)) controller.redo();
}

/** The tray swaps its buttons as a turn goes on. The keyboard's focus must not fall out with them. */
function useFocusInTray(stage: Stage): void {
  const first = useRef(stage);
  useLayoutEffect(() => {
    const lost = stage !== first.current && document.activeElement === document.body;
    first.current = stage;
    if (lost) document.querySelector<HTMLElement>(".keypad button, .tray .primary")?.focus();
  }, [stage]);
}

/** A game that is not `inView` goes on, but takes no keys. */
export function useGame(controller: Controller, inView = true): void {
  const [, redraw] = useState({});
  const takesKeys = useRef(inView);
  takesKeys.current = inView;
  useLayoutEffect(() => {
    const listener = (event: KeyboardEvent): void => void (takesKeys.current && press(controller, event));
    controller.onChange = () => redraw({});
    controller.start();
    addEventListener("keydown", listener);
    return () => {
      controller.stop();
      removeEventListener("keydown", listener);
    };
  }, [controller]);
  useFocusInTray(controller.stage);
}
