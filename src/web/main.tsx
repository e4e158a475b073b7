/** The written point of the page. The address names the open game, so a reload comes back to it. */

import { type JSX, render } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { GameSetup } from "../play/session.js";
import { Session } from "../play/session.js";
import { Controller } from "./controller.js";
import { GameScreen } from "./game-screen.js";
import { Home } from "./home.js";
import { SolverClient } from "./solver-client.js";
import { keyOfGame, newGameId, storedGame } from "./storage.js";

const idInAddress = (): string => location.hash.slice(1).split("/")[0];
const isReview = (): boolean => location.hash.endsWith("/review");

function openedBy(solver: SolverClient): Controller | undefined {
  const stored = storedGame(idInAddress());
  return stored && "session" in stored ? new Controller(stored.id, stored.session, solver) : undefined;
}

function App({ solver }: { solver: SolverClient }): JSX.Element {
  const [controller, setController] = useState(() => openedBy(solver));
  const [reviewing, setReviewing] = useState(isReview);
  useLayoutEffect(() => {
    const follow = (): void => {
      setController((open) => (open?.id === idInAddress() ? open : openedBy(solver)));
      setReviewing(isReview());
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
  const start = (setup: GameSetup): void => {
    const started = new Controller(newGameId(), new Session(setup), solver);
    started.save();
    setController(started);
    location.hash = started.id;
  };
  return controller ? (
    <GameScreen key={controller.id} controller={controller} reviewing={reviewing} onStart={start} />
  ) : (
    <Home onStart={start} />
  );
}

const solver = new SolverClient(document.getElementById("worker")?.textContent ?? "");
render(<App solver={solver} />, document.getElementById("app") as HTMLElement);
