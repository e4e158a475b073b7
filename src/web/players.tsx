/** Everyone's name and total, each of which shows that player's card. */

import type { JSX } from "preact";
import { scoreText } from "../play/news.js";
import type { Controller } from "./controller.js";
import { Button } from "./parts.js";

/** Up to this many fit in one row. */
const IN_A_ROW = 3;
/** This many letters of a name always show. */
const ALWAYS_SEEN = 2;

/** Where room is short, a name keeps the letters at which it parts from the one most like it, as in Gra…ma. */
export function Name({ name, others }: { name: string; others: string[] }): JSX.Element {
  const letters = [...name];
  const shared = Math.max(0, ...others.map((other) => letters.findIndex((letter, at) => letter !== [...other][at])));
  const from = shared < ALWAYS_SEEN ? letters.length : shared;
  return (
    <bdi class="name">
      <span class="start">{letters.slice(0, from).join("")}</span>
      <span class="own">{letters.slice(from, from + 2).join("")}</span>
      <span class="rest">{letters.slice(from + 2).join("")}</span>
    </bdi>
  );
}

export function Players({ controller }: { controller: Controller }): JSX.Element {
  const { game, names } = controller.session;
  return (
    <nav class={names.length > IN_A_ROW ? "players many" : "players"} aria-label="Cards">
      {names.map((name, at) => (
        <Button
          key={at}
          aria-label={`${name} ${scoreText({ total: game.cards[at].total, left: game.hasLeft(at + 1) })}`}
          aria-pressed={controller.shown === at + 1}
          onClick={() => controller.lookAt(at + 1)}
        >
          <Name name={name} others={names} /> <b>{game.hasLeft(at + 1) ? "left" : game.cards[at].total}</b>
        </Button>
      ))}
    </nav>
  );
}
