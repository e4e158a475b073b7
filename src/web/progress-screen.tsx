/** A person's points lost over all their games, and the way into practice. */

import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { GameText } from "../play/collection.js";
import { barsOf, type History, historyWords, type PastGame, peopleIn, seatOf } from "../play/history.js";
import { formerNames } from "../play/new-name.js";
import { fixed } from "../report/format.js";
import { Button, Sentence, Title, useAnswer } from "./parts.js";
import { keepPlace, useKeptPlace } from "./place.js";
import type { SolverClient } from "./solver-client.js";
import { pastGames } from "./storage.js";

const MOST_BARS = 15;

export interface Person {
  name: string;
  formerly: string[];
  /** Theirs, the earliest first. */
  games: (GameText & PastGame)[];
  /** A menu of the people who have played here, if there are several. */
  menu: JSX.Element | false;
}

const addressOf = (name: string): string => String(new URLSearchParams({ name }));

/** The address may name a person after its first slash. */
export function usePerson(): Person {
  const all = useMemo(pastGames, []);
  const people = useMemo(() => peopleIn(all), [all]);
  const asked = new URLSearchParams(location.hash.split("/")[1]).get("name");
  const name = asked && people.includes(asked) ? asked : (people[0] ?? "Player 1");
  const setName = (chosen: string): void => location.replace(`${location.hash.split("/")[0]}/${addressOf(chosen)}`);
  const menu = people.length > 1 && (
    <select aria-label="Player" value={name} onChange={({ currentTarget }) => setName(currentTarget.value)}>
      {people.map((each) => (
        <option key={each}>{each}</option>
      ))}
    </select>
  );
  return {
    name,
    formerly: formerNames(name, all),
    games: all.filter(({ session }) => seatOf(session, name) > 0),
    menu,
  };
}

export const textsOf = ({ games }: Person): GameText[] => games.map(({ id, text }) => ({ id, text }));

function Bars({ history }: { history: History }): JSX.Element {
  const bars = barsOf(history, MOST_BARS);
  return (
    <table class="bars">
      <tr>
        <th>Game</th>
        <th colSpan={2}>Points lost</th>
      </tr>
      {bars.map(({ label, id, pointsLost, length }) => (
        <tr key={label}>
          <td>{label}</td>
          <td>{fixed(pointsLost, 1)}</td>
          <td>
            <a
              href={`#${id}/review/${addressOf(history.name)}`}
              onClick={keepPlace}
              aria-label={`Review game ${label}`}
            >
              <div style={{ width: `${100 * length}%` }} />
            </a>
          </td>
        </tr>
      ))}
    </table>
  );
}

/** One kind of game, or the words that stand in while it is worked out. */
function Progress({ history }: { history: History | string }): JSX.Element {
  const [headline, ...rest] = typeof history === "string" ? [history] : historyWords(history);
  return (
    <section class="panel stack">
      <p>
        <b>{headline}</b>
      </p>
      {typeof history !== "string" && history.games.length > 0 && <Bars history={history} />}
      {rest.map((text) => (
        <p key={text}>
          <Sentence text={text} />
        </p>
      ))}
    </section>
  );
}

export function ProgressScreen({ solver }: { solver: SolverClient }): JSX.Element {
  const person = usePerson();
  const { name, menu } = person;
  const histories = useAnswer(() => solver.ask("history", name, textsOf(person)), "Going through the games…", name);
  useKeptPlace(typeof histories !== "string");
  return (
    <main class="page stack">
      <Title back="All games" onBack={() => location.assign("#")}>
        Your progress
      </Title>
      {menu}
      <div class="stack" aria-live="polite">
        {(typeof histories === "string" ? [histories] : histories).map((history, at) => (
          <Progress key={at} history={history} />
        ))}
      </div>
      <Button class="primary" onClick={() => location.assign(`#practice/${addressOf(name)}`)}>
        Practice
      </Button>
    </main>
  );
}
