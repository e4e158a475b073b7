import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { describeRules } from "../engine/rules.js";
import { outcomeText } from "../play/news.js";
import type { GameSetup } from "../play/session.js";
import { CardView } from "./card.js";
import type { Controller } from "./controller.js";
import { DicePanel, Messages } from "./dice-panel.js";
import { Button, Dialog, Heading, Icon, Switch } from "./parts.js";
import { ReviewScreen } from "./review-screen.js";
import { download, gameText } from "./storage.js";

interface Props {
  controller: Controller;
  onStart(setup: GameSetup): void;
}

const KEYS = "Keys: 1 to 6 tap in a face, or 1 to 5 keep a die. R rolls, H hints, U or Backspace undoes.";

function press(controller: Controller, { key, ctrlKey, metaKey, altKey }: KeyboardEvent): void {
  if (ctrlKey || metaKey || altKey || !document.querySelector(".game") || document.querySelector("dialog")) return;
  if (/^[1-6]$/.test(key) && controller.stage === "tapping") controller.tapFace(Number(key));
  else if (/^[1-5]$/.test(key)) controller.tapDie(Number(key) - 1);
  else if (/^r$/i.test(key)) controller.roll();
  else if (/^h$/i.test(key)) controller.hint();
  else if (/^(u|backspace)$/i.test(key)) controller.undo();
}

/** Runs the game, and draws it again whenever it changes. */
function useGame(controller: Controller): void {
  const [, redraw] = useState({});
  useLayoutEffect(() => {
    const listener = (event: KeyboardEvent): void => press(controller, event);
    controller.onChange = () => redraw({});
    controller.start();
    addEventListener("keydown", listener);
    return () => {
      controller.stop();
      removeEventListener("keydown", listener);
    };
  }, [controller]);
}

function Players({
  controller,
  shown,
  onShow,
}: {
  controller: Controller;
  shown: number;
  onShow(seat: number): void;
}): JSX.Element {
  const { game, names } = controller.session;
  const list = useRef<HTMLElement>(null);
  useEffect(
    () => void list.current?.children[shown - 1].scrollIntoView({ inline: "center", block: "nearest" }),
    [shown],
  );
  return (
    <nav class="players" aria-label="Cards" ref={list}>
      {names.map((name, at) => (
        <Button key={at} aria-pressed={shown === at + 1} onClick={() => onShow(at + 1)}>
          <bdi>{name}</bdi> <b>{game.cards[at].total}</b>
        </Button>
      ))}
    </nav>
  );
}

function Menu({
  controller,
  onReview,
  onClose,
}: {
  controller: Controller;
  onReview(): void;
  onClose(): void;
}): JSX.Element {
  const { session, id } = controller;
  return (
    <Dialog title="This game" onClose={onClose}>
      {() => (
        <>
          <p class="fine">{describeRules(session.setup.rules)}</p>
          <Switch on={session.setup.coach} onChange={(on) => controller.setCoach(on)}>
            Coach
          </Switch>
          <Button onClick={onReview}>Review so far</Button>
          <Button onClick={() => download(id, gameText(session))}>Export the game</Button>
          <p class="fine">{KEYS}</p>
        </>
      )}
    </Dialog>
  );
}

function Outcome({ controller, onStart, onReview }: Props & { onReview(): void }): JSX.Element {
  const { session } = controller;
  const places = session.names
    .map((name, at) => ({ name, total: session.game.cards[at].total }))
    .sort((a, b) => b.total - a.total);
  return (
    <>
      <p class="outcome" role="alert">
        {outcomeText(session)}
      </p>
      {places.length > 3 && <p class="places">{places.map(({ name, total }) => `${name}: ${total}`).join(" · ")}</p>}
      <div class="row halves">
        <Button onClick={() => controller.undo()}>Undo</Button>
        <Button onClick={() => onStart({ ...session.setup, game: session.setup.game + 1 })}>Play again</Button>
      </div>
      <Button class="primary" onClick={onReview}>
        Luck or skill? See the review
      </Button>
    </>
  );
}

/** The tray swaps its buttons as a turn goes on. The keyboard's focus must not fall out with them. */
function useFocusInTray(stage: Controller["stage"]): void {
  const first = useRef(stage);
  useLayoutEffect(() => {
    const lost = stage !== first.current && document.activeElement === document.body;
    first.current = stage;
    if (lost) document.querySelector<HTMLElement>(".keypad button, .tray .primary")?.focus();
  }, [stage]);
}

function leave({ stored }: Controller): void {
  if (stored || confirm("This browser cannot keep the game. Leave it all the same?")) location.assign("#");
}

export function GameScreen({ controller, reviewing, onStart }: Props & { reviewing: boolean }): JSX.Element {
  useGame(controller);
  useFocusInTray(controller.stage);
  const { game, record } = controller.session;
  const [menu, setMenu] = useState(false);
  // A look at another card lasts until the next step.
  const [look, setLook] = useState({ seat: 0, steps: -1 });
  const shown = look.steps === record.steps.length ? look.seat : game.seat;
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
        <Players
          controller={controller}
          shown={shown}
          onShow={(seat) => setLook({ seat, steps: record.steps.length })}
        />
        <Button class="plain" aria-label="Menu" onClick={() => setMenu(true)}>
          <Icon name="menu" />
        </Button>
      </div>
      <CardView key={shown} controller={controller} seat={shown} />
      <Messages controller={controller} />
      <section class="tray stack" aria-label="Turn">
        {game.over ? (
          <Outcome controller={controller} onStart={onStart} onReview={review} />
        ) : (
          <DicePanel controller={controller} />
        )}
      </section>
      {menu && <Menu controller={controller} onReview={review} onClose={() => setMenu(false)} />}
    </main>
  );
}
