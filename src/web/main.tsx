/** The entry point of the page. The address names the open game, so a reload comes back to it. */

import { type JSX, render } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { GameSetup } from "../play/seats.js";
import { Session } from "../play/session.js";
import { Controller } from "./controller.js";
import { closeDialogsOnBack } from "./dialog.js";
import { GameScreen } from "./game-screen.js";
import { Home } from "./home.js";
import { askForLastingStorage, isLasting, workOffline } from "./lasting.js";
import { PracticeScreen } from "./practice-screen.js";
import { ProgressScreen } from "./progress-screen.js";
import { SolverClient } from "./solver-client.js";
import { isReadable, keyOfGame, newGameId, remember, replaceUnplayed, storedGame } from "./storage.js";
import { coverTaps } from "./taps.js";

const idInAddress = (): string => location.hash.slice(1).split("/")[0];

function openedBy(solver: SolverClient): Controller | undefined {
  const stored = storedGame(idInAddress());
  return stored && isReadable(stored) ? new Controller(stored.id, stored.session, solver, stored.text) : undefined;
}

function App({ solver }: { solver: SolverClient }): JSX.Element {
  const [controller, setController] = useState(() => openedBy(solver));
  const [address, setAddress] = useState(location.hash);
  // This is known ahead of a game's end, where a late answer would move the buttons under a finger.
  const [lasting, setLasting] = useState(true);
  useLayoutEffect(() => void isLasting().then(setLasting), []);
  const current = useRef(controller);
  current.current = controller;
  useLayoutEffect(() => {
    const follow = (): void => {
      // Only a reload comes back to a round of practice.
      remember("practice", undefined);
      const open = current.current;
      const wouldLose = open && !open.stored && open.id !== idInAddress();
      if (wouldLose && !confirm("This browser cannot keep the game. Leave it all the same?")) location.hash = open.id;
      else setController(open?.id === idInAddress() ? open : openedBy(solver));
      setAddress(location.hash);
    };
    // Another tab has moved in this game.
    const reread = ({ key }: StorageEvent): void =>
      setController((open) => (open && key === keyOfGame(open.id) ? openedBy(solver) : open));
    addEventListener("hashchange", follow);
    addEventListener("storage", reread);
    // A page that Back brings out of the browser's cache has heard nothing meanwhile.
    addEventListener("pageshow", ({ persisted }) => {
      if (persisted) setController((open) => (open && !open.stored ? open : openedBy(solver)));
    });
  }, [solver]);
  if (controller) controller.onOutdated = () => setController(openedBy(solver));
  const start = (setup: GameSetup): void => {
    const started = new Controller(newGameId(), new Session(setup), solver);
    replaceUnplayed(started.id);
    void askForLastingStorage().then(setLasting);
    started.save();
    current.current = started;
    setController(started);
    location.hash = started.id;
  };
  if (address.startsWith("#practice")) return <PracticeScreen solver={solver} />;
  if (address.startsWith("#progress")) return <ProgressScreen solver={solver} />;
  // A game that is read again gets a new screen, since a sheet that was left open may be about a box that has changed.
  return controller ? (
    <GameScreen
      key={controller}
      controller={controller}
      reviewing={address.split("/")[1] === "review"}
      lasting={lasting}
      onStart={start}
    />
  ) : (
    <Home onStart={start} />
  );
}

// An older browser keeps the notice that the page starts with.
if ("toSpliced" in Array.prototype) {
  coverTaps();
  closeDialogsOnBack();
  const app = document.getElementById("app") as HTMLElement;
  app.replaceChildren();
  render(<App solver={new SolverClient(document.getElementById("worker")?.textContent ?? "")} />, app);
  workOffline();
}
