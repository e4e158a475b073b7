import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { describeRules, type Rules } from "../engine/rules.js";
import { titleOf } from "../notation/box-names.js";
import { outcomeText } from "../play/news.js";
import type { GameSetup } from "../play/seats.js";
import { boxRow } from "../report/box-words.js";
import { CardView } from "./card.js";
import type { Controller } from "./controller.js";
import { Dialog } from "./dialog.js";
import { DicePanel } from "./dice-panel.js";
import { Messages } from "./messages.js";
import { Button, Heading, Icon, Switch } from "./parts.js";
import { Players } from "./players.js";
import { ReviewScreen } from "./review-screen.js";
import { download, gameText } from "./storage.js";
import { KEYS, useGame } from "./use-game.js";

interface Props {
  controller: Controller;
  onStart(setup: GameSetup): void;
}

const Boxes = ({ rules }: { rules: Rules }): JSX.Element => (
  <details>
    <summary>What each box needs and pays</summary>
    <table>
      <tr>
        <th>Box</th>
        <th>Needs</th>
        <th>Pays</th>
      </tr>
      {rules.boxes.map((name) => (
        <tr key={name}>
          {boxRow(rules, name).map((cell, at) => (
            <td key={at}>{at === 0 ? titleOf(cell) : cell}</td>
          ))}
        </tr>
      ))}
    </table>
  </details>
);

function Menu(props: { controller: Controller; onReview(): void; onClose(): void }): JSX.Element {
  const { session, id } = props.controller;
  return (
    <Dialog title="This game" onClose={props.onClose}>
      <p class="fine">{describeRules(session.setup.rules)}</p>
      <Boxes rules={session.setup.rules} />
      <Switch on={session.setup.coach} onChange={(on) => props.controller.setCoach(on)}>
        Coach
      </Switch>
      <Button onClick={props.onReview}>Review so far</Button>
      <Button onClick={() => download(id, gameText(session))}>Export the game</Button>
      {session.setup.realDice && <p class="fine">To correct an entry, tap its box.</p>}
      <p class="fine">{KEYS}</p>
    </Dialog>
  );
}

function Outcome({ controller, onStart, onReview }: Props & { onReview(): void }): JSX.Element {
  const { session } = controller;
  const totals = session.game.cards.map(({ total }) => total);
  const places = [...totals.keys()].sort((a, b) => totals[b] - totals[a]);
  return (
    <>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <div class="ending" role="alert" tabIndex={0}>
        <p class="outcome">{outcomeText(session)}</p>
        <ol class="places">
          {(places.length > 2 ? places : []).map((at) => (
            <li key={at}>
              {1 + totals.filter((total) => total > totals[at]).length}. <bdi>{session.names[at]}</bdi>{" "}
              <b>{totals[at]}</b>
            </li>
          ))}
        </ol>
      </div>
      <div class="row halves">
        {controller.mayUndo && <Button onClick={() => controller.undo()}>Undo</Button>}
        <Button onClick={() => onStart({ ...session.setup, game: session.setup.game + 1 })}>Play again</Button>
      </div>
      <Button class="primary" onClick={onReview}>
        Luck or skill? See the review
      </Button>
    </>
  );
}

function leave({ stored }: Controller): void {
  if (stored || confirm("This browser cannot keep the game. Leave it all the same?")) location.assign("#");
}

export function GameScreen({ controller, reviewing, onStart }: Props & { reviewing: boolean }): JSX.Element {
  useGame(controller);
  const [menu, setMenu] = useState(false);
  const review = (): void => {
    setMenu(false);
    location.assign(`#${controller.id}/review`);
  };
  if (reviewing) return <ReviewScreen controller={controller} onClose={() => location.replace(`#${controller.id}`)} />;
  return (
    <main class="game">
      <Heading hidden>Yahtzee game</Heading>
      <div class="bar">
        <Button class="plain" aria-label="All games" onClick={() => leave(controller)}>
          <Icon name="back" />
        </Button>
        <Players controller={controller} />
        <Button class="plain" aria-label="Menu" onClick={() => setMenu(true)}>
          <Icon name="menu" />
        </Button>
      </div>
      <CardView key={controller.shown} controller={controller} seat={controller.shown} />
      <Messages controller={controller} />
      <section class="tray stack" aria-label="Turn">
        {controller.session.game.over ? (
          <Outcome controller={controller} onStart={onStart} onReview={review} />
        ) : (
          <DicePanel controller={controller} />
        )}
      </section>
      {menu && <Menu controller={controller} onReview={review} onClose={() => setMenu(false)} />}
    </main>
  );
}
