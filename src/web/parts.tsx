/** Small parts that several screens use. */

import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { messageOf } from "../common/errors.js";
import { PIPS, splitAtDice } from "../report/dice.js";

export const Face = ({ face }: { face: number }): JSX.Element => (
  <svg class={face ? "face" : "face blank"} viewBox="0 0 60 60" aria-hidden="true">
    <rect x="1" y="1" width="58" height="58" rx="12" />
    {PIPS[face].map(({ x, y }) => (
      <circle key={`${x} ${y}`} cx={x} cy={y} r="5.4" />
    ))}
  </svg>
);

/** Words, with their dice drawn. */
export const Sentence = ({ text }: { text: string }): JSX.Element => (
  <>
    {splitAtDice(text).map((part, at) =>
      typeof part === "string" ? (
        part
      ) : (
        <span key={at} class="pips">
          <span class="unseen">{part.join(" ")}</span>
          {part.map((face, die) => (
            <Face key={die} face={face} />
          ))}
        </span>
      ),
    )}
  </>
);

const ICONS = {
  back: "M15 5l-7 7 7 7",
  menu: "M5 7h14M5 12h14M5 17h14",
  sheet: "M4 5h16v14H4zM4 10h16M10 5v14M15 5v14",
  close: "M6 6l12 12M18 6L6 18",
};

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

/** The heading of a screen that is not the game, beside the way back. */
export const Title = ({ back, onBack, children }: { back: string; onBack(): void; children: string }): JSX.Element => (
  <div class="row title">
    <Button class="plain" aria-label={back} onClick={onBack}>
      <Icon name="back" />
    </Button>
    <Heading>{children}</Heading>
  </div>
);

/** What the solver answers to `ask`, which is called again when `key` changes. Until then, words to show instead. */
export function useAnswer<T extends object>(ask: () => Promise<T>, waiting: string, key?: unknown): T | string {
  const [answer, setAnswer] = useState<{ key: unknown; value: T | string }>();
  useEffect(
    () =>
      void ask()
        .catch(messageOf)
        .then((value) => setAnswer({ key, value })),
    [key],
  );
  return answer && answer.key === key ? answer.value : waiting;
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

/** It forgets its file, so that the same one can be picked again. */
export const FileField = ({ label, onPick }: { label: string; onPick(file: File): void }): JSX.Element => (
  <label class="field">
    <b>{label}</b>
    <input
      type="file"
      onChange={({ currentTarget }) => {
        const [file] = currentTarget.files ?? [];
        if (file) onPick(file);
        currentTarget.value = "";
      }}
    />
  </label>
);
