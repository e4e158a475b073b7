import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { describeRules, type Rules } from "../engine/rules.js";
import { titleOf } from "../notation/box-names.js";
import { eveningOf } from "../play/history.js";
import { outcomeText, tallyText } from "../play/news.js";
import type { GameSetup } from "../play/seats.js";
import { boxRow } from "../report/box-words.js";
import { CardView } from "./card.js";
import type { Controller } from "./controller.js";
import { Dialog } from "./dialog.js";
import { DicePanel } from "./dice-panel.js";
import { Messages } from "./messages.js";
import { Button, Heading, Icon, Switch } from "./parts.js";
import { PeopleSheet } from "./people-sheet.js";
import { Players } from "./players.js";
import { ReviewScreen } from "./review-screen.js";
import { download, gameText, pastGames } from "./storage.js";
import { backupText } from "./transfer.js";
import { keysText, useGame } from "./use-game.js";
import { usePrefersSheet, WholeSheet } from "./whole-sheet.js";

interface Props {
  controller: Controller;
  /** Whether the browser has promised to keep the games. */
  lasting: boolean;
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

function Menu(props: { controller: Controller; onReview(): void; onPeople(): void; onClose(): void }): JSX.Element {
  const { session, id } = props.controller;
  return (
    <Dialog title="This game" onClose={props.onClose}>
      <p class="fine">{describeRules(session.setup.rules)}</p>
      <Boxes rules={session.setup.rules} />
      <Switch on={session.setup.coach} onChange={(on) => props.controller.setCoach(on)}>
        Coach
      </Switch>
      <Button onClick={props.onPeople}>Rename a player, join or leave</Button>
      <Button onClick={props.onReview}>Review so far</Button>
      <Button onClick={() => download(id, gameText(session))}>Export the game</Button>
      {session.setup.realDice && <p class="fine">To correct an entry, tap its box.</p>}
      <p class="fine">{keysText(session.setup.rules.dice)}</p>
    </Dialog>
  );
}

function Outcome({ controller, lasting, onStart, onReview }: Props & { onReview(): void }): JSX.Element {
  const { session } = controller;
  const totals = session.countedTotals;
  const places = [...totals.keys()].filter((at) => totals[at] >= 0).sort((a, b) => totals[b] - totals[a]);
  const tally = useMemo(() => tallyText(eveningOf(pastGames(), session)), [session.record, controller.messages]);
  return (
    <>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <div class="ending" role="alert" tabIndex={0}>
        <p class="outcome">{outcomeText(session)}</p>
        {tally && <p class="tally">{tally}</p>}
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
        <Button onClick={() => onStart(session.nextSetup)}>Play again</Button>
        {!lasting && (
          <Button
            aria-label="Back up all games, which this browser may erase"
            onClick={() => download("games", backupText())}
          >
            Back up
          </Button>
        )}
      </div>
      <Button class="primary" onClick={onReview}>
        Luck or skill? See the review
      </Button>
    </>
  );
}

export function GameScreen({ controller, lasting, reviewing, onStart }: Props & { reviewing: boolean }): JSX.Element {
  useGame(controller, !reviewing);
  const [dialog, setDialog] = useState<"menu" | "people">();
  const close = (): void => setDialog(undefined);
  const { session, cheer } = controller;
  const prefersSheet = usePrefersSheet(session);
  // A choice of view holds until the game ends.
  const [chosen, choose] = useState<{ whole: boolean; over: boolean }>();
  const whole = chosen?.over === session.game.over ? chosen.whole : prefersSheet;
  const show = (all: boolean): void => choose({ whole: all, over: session.game.over });
  const review = (): void => {
    close();
    location.assign(`#${controller.id}/review`);
  };
  if (reviewing) return <ReviewScreen controller={controller} />;
  return (
    <main class={whole ? "game with-sheet" : "game"}>
      <Heading hidden>Yahtzee game</Heading>
      <div class="bar">
        <Button class="plain" aria-label="All games" onClick={() => location.assign("#")}>
          <Icon name="back" />
        </Button>
        {whole ? <span class="players" /> : <Players controller={controller} />}
        {session.names.length > 1 && (
          <Button class="plain" aria-label="Whole sheet" aria-pressed={whole} onClick={() => show(!whole)}>
            <Icon name="sheet" />
          </Button>
        )}
        <Button class="plain" aria-label="Menu" onClick={() => setDialog("menu")}>
          <Icon name="menu" />
        </Button>
      </div>
      {whole ? (
        <WholeSheet controller={controller} />
      ) : (
        <CardView key={controller.shown} controller={controller} seat={controller.shown} />
      )}
      <Messages controller={controller} />
      <section class="tray stack" aria-label="Turn">
        {controller.session.game.over ? (
          <Outcome controller={controller} lasting={lasting} onStart={onStart} onReview={review} />
        ) : (
          <DicePanel controller={controller} />
        )}
      </section>
      {dialog === "menu" && (
        <Menu controller={controller} onReview={review} onPeople={() => setDialog("people")} onClose={close} />
      )}
      {dialog === "people" && <PeopleSheet controller={controller} onClose={close} />}
      {cheer && (
        <p key={cheer.key} class="cheer" aria-hidden="true">
          {cheer.text}
        </p>
      )}
    </main>
  );
}
