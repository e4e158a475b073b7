/** What is said between the card and the dice: news, the coach and hints. */

import type { JSX } from "preact";
import { titleOf } from "../notation/box-names.js";
import type { RankedMove } from "../play/grading.js";
import { winText } from "../play/move-words.js";
import { offerText } from "../play/new-name.js";
import { extraYahtzeeText } from "../play/news.js";
import type { Session } from "../play/session.js";
import { fixed, moveText } from "../report/format.js";
import type { Controller, Message } from "./controller.js";
import { Button, Sentence } from "./parts.js";
import { Why } from "./why.js";

type Props = { controller: Controller };

function worthText({ chance, expected, loss }: RankedMove, at: number): string {
  if (chance !== undefined) return `wins ${winText(chance)}`;
  return at === 0 ? `expect ${fixed(expected, 1)}` : `costs ${fixed(loss, 1)}`;
}

function labelOf({ action, points }: RankedMove, { choices }: Session): string {
  if ("keep" in action) return titleOf(moveText(action, choices));
  return `${points} in ${titleOf(action.score)}`;
}

function Hints({ controller }: Props): JSX.Element | null {
  const { hints, session } = controller;
  if (!Array.isArray(hints)) return hints ? <p class="message note">Working out the best moves…</p> : null;
  return (
    <div class="row">
      <ol class="hints" aria-label="Best moves">
        {hints.map((hint, at) => (
          <li key={at}>
            <Button onClick={() => controller.follow(hint.action)}>
              <b>
                <Sentence text={labelOf(hint, session)} />
              </b>{" "}
              <span>{worthText(hint, at)}</span>
            </Button>
          </li>
        ))}
      </ol>
      <Why controller={controller} puzzle={controller.hinted} />
    </div>
  );
}

/** Where there is room for only some, the first are seen. */
function messagesOf({ messages, session, stage, stored, hints }: Controller): Message[] {
  const said = (kind: Message["kind"], ...texts: (string | false)[]): Message[] =>
    texts.flatMap((text) => (text ? [{ kind, text }] : []));
  const starting = stage === "tapping" && session.record.steps.length === 0;
  const current = hints ? [] : messages;
  return [
    ...said("error", !stored && "This browser cannot keep the game. Export it from the menu."),
    ...said("coach", ...(stage === "choosing" ? extraYahtzeeText(session) : [])),
    ...current.filter(({ kind }) => kind !== "score").reverse(),
    ...current.filter(({ kind }) => kind === "score").reverse(),
    ...said("note", starting && "Roll your dice and tap their faces below. For just a score pad, tap a box."),
  ];
}

export const Messages = ({ controller }: Props): JSX.Element => (
  // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
  <div class="messages" role="log" aria-label="Messages" tabIndex={0}>
    {controller.offer && (
      <div class="message row coach offer">
        <p>{offerText(controller.offer)}</p>
        {[true, false].map((yes) => (
          <Button key={yes} class="why" onClick={() => controller.answerOffer(yes)}>
            {yes ? "Yes" : "No"}
          </Button>
        ))}
      </div>
    )}
    <Hints controller={controller} />
    {controller.redoNote && (
      <div class="message row">
        <p>
          <Sentence text={controller.redoNote} />
        </p>
        <Button class="why" onClick={() => controller.redo()}>
          Redo
        </Button>
      </div>
    )}
    {messagesOf(controller).map(({ kind, text, played }) => (
      <div key={text} class={`message row ${kind}`}>
        <p>
          <Sentence text={text} />
        </p>
        {played && <Why controller={controller} puzzle={played} />}
      </div>
    ))}
  </div>
);
