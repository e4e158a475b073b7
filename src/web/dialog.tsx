/** A dialog at the bottom of the screen, within the thumb's reach. The browser's Back closes it. */

import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Button, Icon } from "./parts.js";
import { isCovered } from "./taps.js";

const FOR_DIALOG = "dialog";

/** A dialog leaves its entry in the history, for the next to use. Back then goes on past it. */
export function closeDialogsOnBack(): void {
  let address = location.href;
  addEventListener("popstate", ({ state }) => {
    const dialog = document.querySelector("dialog");
    if (dialog) dialog.close();
    else if (location.href === address && state !== FOR_DIALOG) history.back();
    address = location.href;
  });
}

export function Dialog(props: { title: string; onClose(): void; children: ComponentChildren }): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const pressedOutside = useRef(false);
  const close = (): void => dialog.current?.close();
  useLayoutEffect(() => {
    dialog.current?.showModal();
    if (history.state !== FOR_DIALOG) history.pushState(FOR_DIALOG, "");
  }, []);
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: Escape closes a modal dialog by itself
    <dialog
      ref={dialog}
      aria-label={props.title}
      onClose={props.onClose}
      onPointerDown={({ target }) => {
        pressedOutside.current = target === dialog.current && !isCovered();
      }}
      onClick={() => pressedOutside.current && close()}
    >
      <div class="stack">
        <div class="row">
          <h2>{props.title}</h2>
          <Button class="plain" aria-label="Close" onClick={close}>
            <Icon name="close" />
          </Button>
        </div>
        {props.children}
      </div>
    </dialog>
  );
}
