/** The dialog in which a player is renamed, joins or leaves. */

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { messageOf } from "../common/errors.js";
import { leavingQuestion } from "../play/news.js";
import { LONGEST_NAME } from "../play/seats.js";
import type { Controller } from "./controller.js";
import { Dialog } from "./dialog.js";
import { Button } from "./parts.js";

function NameForm(props: { label: string; start: string; button: string; onName(name: string): void }): JSX.Element {
  const [typed, setTyped] = useState(props.start);
  const submit = (event: Event): void => {
    event.preventDefault();
    props.onName(typed);
  };
  return (
    <form class="row" onSubmit={submit}>
      <input
        type="text"
        aria-label={props.label}
        placeholder={props.label}
        maxLength={LONGEST_NAME}
        autocomplete="off"
        value={typed}
        onInput={({ currentTarget }) => setTyped(currentTarget.value)}
      />
      <button type="submit" class="fixed">
        {props.button}
      </button>
    </form>
  );
}

export function PeopleSheet({ controller, onClose }: { controller: Controller; onClose(): void }): JSX.Element {
  const { session } = controller;
  const { record, game, names } = session;
  const { people } = record;
  const [seat, setSeat] = useState(people.includes(controller.shown) ? controller.shown : people[0]);
  const [problem, setProblem] = useState("");
  const attempt = (change: () => void): void => {
    try {
      change();
      onClose();
    } catch (error) {
      setProblem(messageOf(error));
    }
  };
  const leave = (): void => {
    const question = leavingQuestion(session, seat);
    if (!question || confirm(question)) attempt(() => controller.leave(seat));
  };
  return (
    <Dialog title="Players" onClose={onClose}>
      {people.length > 1 && (
        <select aria-label="Player" value={seat} onChange={({ currentTarget }) => setSeat(Number(currentTarget.value))}>
          {people.map((each) => (
            <option key={each} value={each}>
              {names[each - 1]}
            </option>
          ))}
        </select>
      )}
      <NameForm
        key={seat}
        label="New name"
        start={names[seat - 1]}
        button="Rename"
        onName={(name) => attempt(() => controller.rename(seat, name))}
      />
      {people.length > 1 && !game.over && (
        <Button onClick={leave}>
          <bdi>{names[seat - 1]}</bdi> leaves this game
        </Button>
      )}
      {!game.over && (
        <NameForm
          label="A latecomer's name"
          start=""
          button="Join"
          onName={(name) => attempt(() => controller.join(name))}
        />
      )}
      <div role="alert">{problem && <p class="message error">{problem}</p>}</div>
    </Dialog>
  );
}
