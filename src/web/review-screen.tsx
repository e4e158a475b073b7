import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { TableMove } from "../play/game-record.js";
import { costliest, type GameReview, movesOfSeat, type PlayerReview } from "../play/game-review.js";
import { scoreText } from "../play/news.js";
import { ownQuestion } from "../play/practice.js";
import { decisionWords, reviewWords, turnsOf, yardstickWords } from "../play/review-words.js";
import { savedForm } from "../play/saved-form.js";
import { signed } from "../report/format.js";
import { Chart } from "./chart.js";
import type { Controller } from "./controller.js";
import { Button, Sentence, Title, useAnswer } from "./parts.js";
import { keepPlace, useKeptPlace } from "./place.js";
import { PracticeController } from "./practice-controller.js";
import { QuestionScreen } from "./practice-screen.js";
import { download, gameText } from "./storage.js";
import { Why } from "./why.js";

interface Props {
  controller: Controller;
  review: GameReview;
  player: PlayerReview;
  onRetry(played: TableMove): void;
}

const Figure = ({ label, points, words }: { label: string; points: number; words?: string }): JSX.Element => (
  <div class="figure">
    <dt>
      {label}
      <b class={points <= -0.5 ? "down" : "up"}>{signed(points, 0).replace("-", "−").replace("+0", "0")}</b>
    </dt>
    <dd>{words}</dd>
  </div>
);

function Turns({ controller, review, player }: Props): JSX.Element[] {
  const played = movesOfSeat(controller.session, player.seat);
  return turnsOf(player, review.rules).map(({ heading, card, decisions }) => (
    <div key={heading} class="judged">
      <h3>{heading}</h3>
      <p class="fine">{card}</p>
      {decisions.map((decision) => (
        <div key={decision.rollsLeft} class="row">
          <p>
            <b class={`grade ${decision.grading.grade}`}>{decision.grading.grade}</b>{" "}
            <Sentence text={decisionWords(decision)} />
          </p>
          {decision.grading.grade !== "best" && (
            <Why controller={controller} puzzle={played[player.decisions.indexOf(decision)]} />
          )}
        </div>
      ))}
    </div>
  ));
}

function EveryMove(props: Props): JSX.Element {
  const [open, setOpen] = useState(false);
  return (
    <details onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>Every move</summary>
      {open && <Turns {...props} />}
    </details>
  );
}

function Player(props: Props): JSX.Element {
  const {
    player,
    controller: { session },
  } = props;
  const played = movesOfSeat(session, player.seat);
  const isPerson = session.seats[player.seat - 1].bot === undefined;
  const { luck, skill, mistakes, notes } = reviewWords(player);
  return (
    <section class="panel stack">
      <h2 class="row">
        <bdi>{player.name}</bdi> <span>{scoreText(player)}</span>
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
          {mistakes.map((text, at) => (
            <li key={text}>
              <Sentence text={text} />{" "}
              {isPerson && (
                <Button
                  class="why"
                  onClick={() => props.onRetry(played[player.decisions.indexOf(costliest(player)[at])])}
                >
                  Try again
                </Button>
              )}
            </li>
          ))}
        </ol>
      )}
      {notes.map((text) => (
        <p key={text} class="fine">
          {text}
        </p>
      ))}
      {player.decisions.length > 0 && <EveryMove {...props} />}
    </section>
  );
}

const AGAIN = "/again";

/** A review that was opened from someone's progress has them in its address, and leads back there. */
function Review({
  controller,
  inView,
  onRetry,
}: Pick<Props, "controller" | "onRetry"> & { inView: boolean }): JSX.Element {
  const { solver, session, id } = controller;
  const review = useAnswer(() => solver.ask("review", savedForm(session)), "Working out the review…");
  useKeptPlace(inView && typeof review !== "string");
  const person = location.hash.split("/").find((part) => part.startsWith("name="));
  const toCard = (): void => location.replace(`#${id}`);
  return (
    <main class="page stack" hidden={!inView}>
      <Title
        back={person ? "Back to your progress" : "Back to the game"}
        onBack={person ? () => location.replace(`#progress/${person}`) : toCard}
      >
        Review
      </Title>
      <p role="status">{typeof review === "string" ? review : yardstickWords(review)}</p>
      {typeof review !== "string" && [
        <Chart key="chart" players={review.players} />,
        ...review.players.map((player) => (
          <Player key={player.seat} controller={controller} review={review} player={player} onRetry={onRetry} />
        )),
      ]}
      <div class="row halves">
        <Button onClick={toCard}>{person ? "See the card" : "Back to the card"}</Button>
        <Button onClick={() => download(id, gameText(session))}>Export the game</Button>
      </div>
    </main>
  );
}

/** A move that is tried again has an address of its own, so that the browser's Back returns to the review as it was. */
export function ReviewScreen({ controller }: { controller: Controller }): JSX.Element {
  const { solver, session } = controller;
  const [retry, setRetry] = useState<PracticeController>();
  const onRetry = (played: TableMove): void => {
    keepPlace();
    setRetry(new PracticeController({ question: ownQuestion(session, played), source: "own" }, solver, true));
    location.assign(location.hash.replace(AGAIN, "") + AGAIN);
  };
  const trying = location.hash.endsWith(AGAIN) ? retry : undefined;
  const back = (): void => history.back();
  return (
    <>
      {trying && <QuestionScreen controller={trying} place="Again" onNext={back} onBack={back} />}
      <Review controller={controller} inView={!trying} onRetry={onRetry} />
    </>
  );
}
