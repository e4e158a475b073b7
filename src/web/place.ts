/** Keeps the reader's place on a long screen, for when Back returns to it. */

import { useEffect } from "preact/hooks";
import { recall, remember } from "./storage.js";

/** The screen's address, without the person that it may name. */
const key = (): string => `place:${location.hash.replace(/\/name=[^/]*/, "")}`;

export const keepPlace = (): void => remember(key(), scrollY);

/** `ready` is whether the screen is in view with all that it will hold. */
export function useKeptPlace(ready: boolean): void {
  useEffect(() => {
    const top = ready ? recall<number>(key()) : undefined;
    if (top === undefined) return;
    scrollTo({ top });
    remember(key(), undefined);
  }, [ready]);
}
