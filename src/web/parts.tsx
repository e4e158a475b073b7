/** Small parts that several screens use. */

import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";

/** By face, the cells of a three by three grid that have a pip. */
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

export const Face = ({ face }: { face: number }): JSX.Element => (
  <svg class={face ? "face" : "face blank"} viewBox="0 0 60 60" aria-hidden="true">
    <rect x="1" y="1" width="58" height="58" rx="12" />
    {PIPS[face].map((cell) => (
      <circle key={cell} cx={16 + 14 * (cell % 3)} cy={16 + 14 * Math.floor(cell / 3)} r="5.4" />
    ))}
  </svg>
);

const ICONS = { back: "M15 5l-7 7 7 7", menu: "M5 7h14M5 12h14M5 17h14", close: "M6 6l12 12M18 6L6 18" };

export const Icon = ({ name }: { name: keyof typeof ICONS }): JSX.Element => (
  <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
    <path d={ICONS[name]} />
  </svg>
);

type ButtonProps = Omit<JSX.IntrinsicElements["button"], "onClick"> & { off?: boolean; onClick(): void };

/** A button that is `off` keeps the keyboard's focus, which a disabled one would drop. */
export const Button = ({ off, onClick, ...rest }: ButtonProps): JSX.Element => (
  <button type="button" {...rest} aria-disabled={off} onClick={() => off || onClick()} />
);

/** A screen's heading, which takes the focus so that a screen reader starts there. */
export function Heading({ hidden, children }: { hidden?: boolean; children: ComponentChildren }): JSX.Element {
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => heading.current?.focus(), []);
  return (
    <h1 ref={heading} tabIndex={-1} class={hidden ? "unseen" : undefined}>
      {children}
    </h1>
  );
}

/** A dialog at the bottom of the screen, within the thumb's reach. Its children get the way to close it. */
export function Dialog(props: {
  title: string;
  onClose(): void;
  children(close: () => void): ComponentChildren;
}): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const close = (): void => dialog.current?.close();
  useEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog
      ref={dialog}
      aria-label={props.title}
      onClose={props.onClose}
      onPointerDown={({ target }) => target === dialog.current && close()}
    >
      <div class="stack">
        <div class="row">
          <h2>{props.title}</h2>
          <Button class="plain" aria-label="Close" onClick={close}>
            <Icon name="close" />
          </Button>
        </div>
        {props.children(close)}
      </div>
    </dialog>
  );
}

export const Switch = ({
  on,
  onChange,
  children,
}: {
  on: boolean;
  onChange(on: boolean): void;
  children: ComponentChildren;
}): JSX.Element => (
  <label class="switch">
    <input type="checkbox" checked={on} onChange={({ currentTarget }) => onChange(currentTarget.checked)} />
    <span>{children}</span>
  </label>
);
