import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { messageOf } from "../common/errors.js";
import { range } from "../common/numbers.js";
import { scoreText, turnName } from "../play/news.js";
import type { GameSetup } from "../play/seats.js";
import type { Session } from "../play/session.js";
import { Button, Face, FileField, Heading, Icon } from "./parts.js";
import { SetupForm } from "./setup-form.js";
import type { StoredGame } from "./storage.js";
import { download, isReadable, removeGame, storedAnswers, storedGames } from "./storage.js";
import { backupText, COPY, importFile } from "./transfer.js";

const SHOWN_AT_FIRST = 10;

function titleOfGame({ names, game, leaders }: Session): string {
  const mark = (seat: number): string => (game.over && names.length > 1 && leaders.includes(seat) ? "★ " : "");
  const score = (seat: number): string => scoreText({ total: game.cards[seat - 1].total, left: game.hasLeft(seat) });
  return names.map((name, at) => `${mark(at + 1)}${name} ${score(at + 1)}`).join(" · ");
}

function GameRow({ stored, isCopy, onRemove }: { stored: StoredGame; isCopy: boolean; onRemove(): void }): JSX.Element {
  const title = isReadable(stored) ? titleOfGame(stored.session) : `A game that ${stored.problem}`;
  const when = (savedAt: string): string =>
    new Date(savedAt).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  return (
    <li class="row">
      {isReadable(stored) ? (
        <a class="saved" href={`#${stored.id}`}>
          <b>{title}</b>
          <small>
            {stored.session.game.over ? "Finished" : turnName(stored.session.game)} · {when(stored.savedAt)}
            {isCopy && " · an imported copy"}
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
          <GameRow
            key={stored.id}
            stored={stored}
            isCopy={stored.id.endsWith(COPY)}
            onRemove={() => onRemove(stored.id)}
          />
        ))}
      </ul>
    </section>
  );
}

const Learning = (): JSX.Element => (
  <section class="panel stack">
    <h2>Play better</h2>
    <div class="row halves">
      <Button onClick={() => location.assign("#practice")}>Practice</Button>
      <Button onClick={() => location.assign("#progress")}>Your progress</Button>
    </div>
  </section>
);

function Keeping({ count, onImport }: { count: number; onImport(): void }): JSX.Element {
  const [outcome, setOutcome] = useState("");
  const status = useRef<HTMLDivElement>(null);
  useEffect(() => void (outcome && status.current?.scrollIntoView({ block: "center" })), [outcome, count]);
  const take = (file: File): void => void importFile(file).catch(messageOf).then(setOutcome).then(onImport);
  return (
    <section class="panel stack">
      <h2>Keep your games</h2>
      <p class="fine">
        Games are kept only in this browser, and Safari erases them after seven days without a visit. Export them to
        keep them, or to move them to another device. On an iPhone, a copy on the home screen starts with no games, so
        export them first and import them there.
      </p>
      <Button off={count === 0 && storedAnswers().length === 0} onClick={() => download("games", backupText())}>
        Export all games
      </Button>
      <FileField label="Import games" onPick={take} />
      <div role="status" ref={status}>
        {outcome && <p class="message coach">{outcome}</p>}
      </div>
    </section>
  );
}

export function Home({ onStart }: { onStart(setup: GameSetup): void }): JSX.Element {
  const [all, setAll] = useState(storedGames);
  const [shown, setShown] = useState(SHOWN_AT_FIRST);
  const games = all.toReversed();
  const [last] = games.flatMap((stored) => (isReadable(stored) ? [stored.session.nextSetup] : []));
  const unfinished = games.filter((stored) => isReadable(stored) && !stored.session.game.over);
  const earlier = games.filter((stored) => !unfinished.includes(stored));
  const remove = (id: string): void => {
    removeGame(id);
    setAll(all.filter((stored) => stored.id !== id));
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
      <Learning />
      <GameList title="Earlier games" games={earlier.slice(0, shown)} onRemove={remove} />
      {earlier.length > shown && <Button onClick={() => setShown(shown + 50)}>Show older games</Button>}
      <Keeping count={games.length} onImport={() => setAll(storedGames())} />
      <p class="fine">Yahtzee is a trademark of Hasbro, which has no part in this page.</p>
    </main>
  );
}
