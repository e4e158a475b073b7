import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { range } from "../common/numbers.js";
import { turnName } from "../play/news.js";
import type { GameSetup } from "../play/session.js";
import { Button, Face, Heading, Icon } from "./parts.js";
import { SetupForm } from "./setup-form.js";
import type { StoredGame } from "./storage.js";
import { download, gameIds, removeGame, storedGame } from "./storage.js";

const SHOWN_AT_FIRST = 10;

function GameRow({ stored, onRemove }: { stored: StoredGame; onRemove(): void }): JSX.Element {
  const title =
    "session" in stored
      ? stored.session.names.map((name, at) => `${name} ${stored.session.game.cards[at].total}`).join(" · ")
      : `A game that ${stored.problem}`;
  const when = (savedAt: string): string =>
    new Date(savedAt).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  return (
    <li class="row">
      {"session" in stored ? (
        <a class="saved" href={`#${stored.id}`}>
          <b>{title}</b>
          <small>
            {stored.session.game.over ? "Finished" : turnName(stored.session.game)} · {when(stored.savedAt)}
          </small>
        </a>
      ) : (
        <Button class="saved" onClick={() => download(stored.id, stored.text)}>
          <b>{title}</b>
          <small>It is kept as it is. Tap to export it.</small>
        </Button>
      )}
      <Button
        class="plain"
        aria-label={`Delete ${title}`}
        onClick={() => confirm(`Delete this game?\n${title}`) && onRemove()}
      >
        <Icon name="close" />
      </Button>
    </li>
  );
}

function GameList({
  title,
  games,
  onRemove,
}: {
  title: string;
  games: StoredGame[];
  onRemove(id: string): void;
}): JSX.Element | null {
  return games.length === 0 ? null : (
    <section class="panel stack">
      <h2>{title}</h2>
      <ul class="stack">
        {games.map((stored) => (
          <GameRow key={stored.id} stored={stored} onRemove={() => onRemove(stored.id)} />
        ))}
      </ul>
    </section>
  );
}

export function Home({ onStart }: { onStart(setup: GameSetup): void }): JSX.Element {
  const [ids, setIds] = useState(gameIds);
  const [shown, setShown] = useState(SHOWN_AT_FIRST);
  const games = useMemo(() => ids.flatMap((id) => storedGame(id) ?? []), [ids]);
  const [last] = games.flatMap((stored) => ("session" in stored ? [stored.session.setup] : []));
  const unfinished = games.filter((stored) => "session" in stored && !stored.session.game.over);
  const earlier = games.filter((stored) => !unfinished.includes(stored));
  const remove = (id: string): void => {
    removeGame(id);
    setIds(gameIds());
  };
  return (
    <main class="page stack">
      <div class="masthead">
        <div class="row">
          {range(5).map((die) => (
            <Face key={die} face={die + 2} />
          ))}
        </div>
        <Heading>Yahtzee score card</Heading>
        <p>It keeps score, knows the best move, and tells luck from skill.</p>
      </div>
      <GameList title="Go on playing" games={unfinished} onRemove={remove} />
      <SetupForm last={last} onStart={onStart} />
      <GameList title="Earlier games" games={earlier.slice(0, shown)} onRemove={remove} />
      {earlier.length > shown && <Button onClick={() => setShown(shown + 50)}>Show older games</Button>}
      <p class="fine">Games stay in this browser. Yahtzee is a trademark of Hasbro, which has no part in this page.</p>
    </main>
  );
}
