import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Puzzle } from "../play/why.js";
import type { Controller } from "./controller.js";
import { Dialog } from "./dialog.js";
import { Button, Sentence, useAnswer } from "./parts.js";

interface Props {
  controller: Controller;
  puzzle: Puzzle;
}

function Reasons({ controller: { solver, session }, puzzle }: Props): JSX.Element {
  const answer = useAnswer(() => solver.ask("why", session.setup.rules, puzzle), "Working it out…");
  return (
    <div class="stack" role="status">
      {[answer].flat().map((text, at) => (
        <p key={text} class={at === 0 ? undefined : at === 1 ? "message coach" : "message"}>
          <Sentence text={text} />
        </p>
      ))}
    </div>
  );
}

/** A button that compares two moves. */
export function Why(props: Props): JSX.Element {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button class="why" onClick={() => setOpen(true)}>
        Why?
      </Button>
      {open && (
        <Dialog title="Why" onClose={() => setOpen(false)}>
          <Reasons {...props} />
        </Dialog>
      )}
    </>
  );
}
