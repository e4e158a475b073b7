/** The dialog in which a player is renamed, or leaves. */

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { messageOf } from "../common/errors.js";
import { LONGEST_NAME } from "../play/seats.js";
import type { Controller } from "./controller.js";
import { Dialog } from "./dialog.js";
import { Button } from "./parts.js";

export function PeopleSheet({ controller, onClose }: { controller: Controller; onClose(): void }): JSX.Element {
  const { record, game, names } = controller.session;
  const { people } = record;
  const [seat, setSeat] = useState(people.includes(controller.shown) ? controller.shown : people[0]);
  const [typed, setTyped] = useState<string>();
  const [problem, setProblem] = useState("");
  const attempt = (change: () => void): void => {
    try {
      change();
      onClose();
    } catch (error) {
      setProblem(messageOf(error));
    }
  };
  const rename = (event: Event): void => {
    event.preventDefault();
    attempt(() => typed !== undefined && controller.rename(seat, typed));
  };
  return (
    <Dialog title="Players" onClose={onClose}>
      {people.length > 1 && (
        <select
          aria-label="Player"
          value={seat}
          onChange={({ currentTarget }) => {
            setSeat(Number(currentTarget.value));
            setTyped(undefined);
          }}
        >
          {people.map((each) => (
            <option key={each} value={each}>
              {names[each - 1]}
            </option>
          ))}
        </select>
      )}
      <form class="row" onSubmit={rename}>
        <input
          type="text"
          aria-label="New name"
          maxLength={LONGEST_NAME}
          autocomplete="off"
          value={typed ?? names[seat - 1]}
          onInput={({ currentTarget }) => setTyped(currentTarget.value)}
        />
        <button type="submit" class="fixed">
          Rename
        </button>
      </form>
      <p class="fine">Their earlier games follow the new name.</p>
      <div role="alert">{problem && <p class="message error">{problem}</p>}</div>
      {people.length > 1 && !game.over && (
        <Button onClick={() => attempt(() => controller.leave(seat))}>Leave this game</Button>
      )}
    </Dialog>
  );
}
