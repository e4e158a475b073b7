/** The bottom of the game's screen: the dice, and the buttons of a turn. */

import type { JSX } from "preact";
import { range } from "../common/numbers.js";
import { FACES } from "../engine/dice.js";
import { rollName, turnName } from "../play/news.js";
import type { Controller } from "./controller.js";
import { Button, Face } from "./parts.js";
import { Name } from "./players.js";
import { isScorePad } from "./whole-sheet.js";

type Props = { controller: Controller };

export function Dice({ controller }: Props): JSX.Element {
  const { faces, stage, session } = controller;
  const { hand, game } = session;
  const best = controller.marks?.best;
  const bestKept = best && "keep" in best ? hand.positionsOf(best.keep) : [];
  const rerolled = controller.marks && "keep" in controller.marks.made;
  const mayHold = stage === "choosing" && game.rollsLeft > 0;
  return (
    <fieldset class="dice" aria-label="Dice">
      {faces.map((face, die) => {
        const held = Boolean(hand.held[die]) && (game.rollsLeft > 0 || stage === "tapping");
        const removable = stage === "tapping" && face > 0 && !held;
        return (
          <Button
            key={die}
            class={`die${bestKept.includes(die + 1) ? " best" : ""}${hand.thrown[die] ? " thrown" : ""}`}
            data-repeats={mayHold || undefined}
            aria-label={`Die ${die + 1}: ${face || "not rolled"}${removable ? ", remove" : ""}`}
            aria-pressed={held}
            off={!mayHold && !removable}
            onClick={() => controller.tapDie(die)}
          >
            <Face key={`${hand.move} ${face}`} face={face} />
            <small aria-hidden="true">
              {bestKept.includes(die + 1) ? "best" : held ? "kept" : rerolled ? "reroll" : ""}
            </small>
          </Button>
        );
      })}
    </fieldset>
  );
}

function rollLabel({ stage, session: { game, hand, mover } }: Controller): string {
  const { count, word } = game.tables.dice;
  const loose = count - hand.kept.length;
  if (stage === "bot") return `${mover.name} is playing…`;
  if (stage === "unthrown") return "Roll the dice";
  if (game.rollsLeft === 0 || loose === 0) return "Choose a box";
  return loose === count ? `Reroll all ${word}` : `Reroll the other ${loose === 1 ? "die" : loose}`;
}

function advice({ stage, session: { game, hand } }: Controller): string {
  if (stage === "tapping") return hand.kept.length > 0 ? "tap new dice" : "tap your dice";
  if (stage !== "choosing") return "";
  return game.rollsLeft > 0 ? "keep or score" : "";
}

/** Two dice may show one face, so a key can be tapped twice, until the roll is whole. */
function Keypad({ controller }: Props): JSX.Element {
  const repeats = controller.faces.filter((face) => face === 0).length > 1 || undefined;
  return (
    <fieldset class="keypad" aria-label="Tap in the dice that you rolled">
      {range(FACES).map((at) => (
        <Button
          key={at}
          aria-label={`Add a ${at + 1}`}
          data-repeats={repeats}
          onClick={() => controller.tapFace(at + 1)}
        >
          <Face face={at + 1} />
        </Button>
      ))}
    </fieldset>
  );
}

export function RollButton({ controller }: Props): JSX.Element {
  const mayRoll = controller.mayReroll || controller.stage === "unthrown";
  return (
    <Button
      class={mayRoll ? "primary" : "primary idle"}
      off={!mayRoll || controller.settling}
      onClick={() => controller.roll()}
    >
      {rollLabel(controller)}
    </Button>
  );
}

export function DicePanel({ controller }: Props): JSX.Element {
  const { stage, session, faces, hints } = controller;
  const { game, mover } = session;
  return (
    <>
      <div class="row turn">
        <p role="status">
          <span class="who">
            <b>
              <Name name={mover.name} others={session.names} />
            </b>{" "}
            <small>{turnName(game).replace(" of ", "/")}</small>
          </span>
          <small>
            {stage === "unthrown" ? "Your turn" : [rollName(game), advice(controller)].filter(Boolean).join(": ")}
          </small>
          <span class="unseen">{stage === "choosing" && `Dice ${faces.join(", ")}`}</span>
        </p>

        <Button off={!controller.mayUndo} onClick={() => controller.undo()}>
          Undo
        </Button>
        <Button off={stage !== "choosing"} aria-pressed={Boolean(hints)} onClick={() => controller.hint()}>
          Hint
        </Button>
      </div>
      {!isScorePad(session) && <Dice controller={controller} />}
      {stage === "tapping" ? <Keypad controller={controller} /> : <RollButton controller={controller} />}
    </>
  );
}
