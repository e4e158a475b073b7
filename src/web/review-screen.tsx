import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { messageOf } from "../common/errors.js";
import type { GameReview, PlayerReview } from "../play/game-review.js";
import { reviewWords, yardstickWords } from "../play/review-words.js";
import { signed } from "../report/format.js";
import { Chart } from "./chart.js";
import type { Controller } from "./controller.js";
import { Button, Heading, Icon } from "./parts.js";
import { download, gameText } from "./storage.js";

const Figure = ({ label, points, words }: { label: string; points: number; words?: string }): JSX.Element => (
  <div class="figure">
    <dt>
      {label}
      <b class={points <= -0.5 ? "down" : "up"}>{signed(points, 0).replace("-", "−").replace("+0", "0")}</b>
    </dt>
    <dd>{words}</dd>
  </div>
);

function Player({ player }: { player: PlayerReview }): JSX.Element {
  const { luck, skill, mistakes, notes } = reviewWords(player);
  return (
    <section class="panel stack">
      <h2 class="row">
        <bdi>{player.name}</bdi> <span>{player.total}</span>
      </h2>
      {luck && (
        <dl class="stack">
          <Figure label="Luck" points={player.luck} words={luck} />
          <Figure label="Skill" points={-player.loss} words={skill} />
        </dl>
      )}
      {mistakes.length > 0 && <h3>Costliest moves</h3>}
      {mistakes.length > 0 && (
        <ol class="mistakes">
          {mistakes.map((text) => (
            <li key={text}>{text}</li>
          ))}
        </ol>
      )}
      {notes.map((text) => (
        <p key={text} class="fine">
          {text}
        </p>
      ))}
    </section>
  );
}

export function ReviewScreen({ controller, onClose }: { controller: Controller; onClose(): void }): JSX.Element {
  const { solver, session, id } = controller;
  const [review, setReview] = useState<GameReview | string>("Working out the review…");
  useEffect(
    () =>
      void solver
        .ask("review", session)
        .then(setReview, (error) => setReview(`The solver failed: ${messageOf(error)}.`)),
    [solver, session],
  );
  return (
    <main class="page stack">
      <div class="row title">
        <Button class="plain" aria-label="Back to the game" onClick={onClose}>
          <Icon name="back" />
        </Button>
        <Heading>Review</Heading>
      </div>
      <p role="status">{typeof review === "string" ? review : yardstickWords(review)}</p>
      {typeof review !== "string" && [
        <Chart key="chart" players={review.players} />,
        ...review.players.map((player) => <Player key={player.seat} player={player} />),
      ]}
      <div class="row halves">
        <Button onClick={onClose}>Back to the card</Button>
        <Button onClick={() => download(id, gameText(session))}>Export the game</Button>
      </div>
    </main>
  );
}
