import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { getRules } from "../engine/get-rules.js";
import { titleOf } from "../notation/box-names.js";
import { rollName, turnName } from "../play/news.js";
import { type Asked, NO_QUESTIONS, scoreWords } from "../play/practice.js";
import { CardView } from "./card.js";
import { Dice, RollButton } from "./dice-panel.js";
import { Messages } from "./messages.js";
import { Button, Heading, Icon, Title, useAnswer } from "./parts.js";
import { Players } from "./players.js";
import { PracticeController } from "./practice-controller.js";
import { type Person, textsOf, usePerson } from "./progress-screen.js";
import type { SolverClient } from "./solver-client.js";
import { recall, remember, storedAnswers } from "./storage.js";
import { useGame } from "./use-game.js";

interface Round {
  questions: Asked[];
  answers: boolean[];
}

const goHome = (): void => location.assign("#");

export function QuestionScreen(props: {
  controller: PracticeController;
  place: string;
  /** Where Back leads, if not to all the games. */
  onBack?(): void;
  onNext(right: boolean): void;
}): JSX.Element {
  const { controller } = props;
  const { session, right, shown } = controller;
  useGame(controller);
  useEffect(
    () => void (right !== undefined && document.querySelector<HTMLElement>(".tray .primary")?.focus()),
    [right],
  );
  return (
    <main class="game">
      <Heading hidden>{`Question ${props.place}`}</Heading>
      <div class="bar">
        <Button
          class="plain"
          aria-label={props.onBack ? "Back to the review" : "All games"}
          onClick={props.onBack ?? goHome}
        >
          <Icon name="back" />
        </Button>
        <Players controller={controller} />
        <small class="place">{props.place}</small>
      </div>
      <CardView key={shown} controller={controller} seat={shown} />
      <Messages controller={controller} />
      <section class="tray stack" aria-label="Turn">
        <p>
          <b>{rollName(session.game)}</b>{" "}
          <small>
            {turnName(session.game)} · {titleOf(session.setup.rules.name)}
          </small>
        </p>
        <Dice controller={controller} />
        {controller.stage === "over" ? (
          <Button class="primary" off={right === undefined} onClick={() => props.onNext(Boolean(right))}>
            Next
          </Button>
        ) : (
          <RollButton controller={controller} />
        )}
      </section>
    </main>
  );
}

function questionsOf(solver: SolverClient, person: Person): Promise<Asked[]> {
  const rules = person.games.at(-1)?.session.setup.rules ?? getRules();
  return solver.ask(
    "questions",
    { name: person.name, formerly: person.formerly, rules, answers: storedAnswers() },
    textsOf(person),
  );
}

export function PracticeScreen({ solver }: { solver: SolverClient }): JSX.Element {
  const person = usePerson();
  const [rounds, setRounds] = useState<boolean[][]>([]);
  /** The round under way, if one is. It outlasts a reload. */
  const [round, setRound] = useState(() => recall<Round>("practice"));
  useEffect(() => remember("practice", round), [round]);
  const questions = useAnswer(
    () => questionsOf(solver, person),
    "Choosing questions…",
    `${rounds.length} ${person.name}`,
  );
  const asked = round?.questions[round.answers.length];
  const controller = useMemo(() => asked && new PracticeController(asked, solver), [asked, solver]);
  if (controller && round) {
    const next = (right: boolean): void => {
      const answers = [...round.answers, right];
      const done = answers.length === round.questions.length;
      setRound(done ? undefined : { ...round, answers });
      if (done) setRounds([...rounds, answers]);
    };
    const place = `${round.answers.length + 1} of ${round.questions.length}`;
    return <QuestionScreen key={place} controller={controller} place={place} onNext={next} />;
  }
  const last = rounds.at(-1);
  return (
    <main class="page stack">
      <Title back="All games" onBack={goHome}>
        Practice
      </Title>
      {last && <p class="outcome">{scoreWords(last.filter(Boolean).length, last.length)}</p>}
      <p>Find the best move in positions where you went wrong, or where the obvious move is costly.</p>
      {person.menu}
      <p role="status">{typeof questions === "string" ? questions : questions.length === 0 && NO_QUESTIONS}</p>
      <Button
        class="primary"
        off={typeof questions === "string" || questions.length === 0}
        onClick={() => typeof questions !== "string" && setRound({ questions, answers: [] })}
      >
        {last ? "Practise more" : "Start"}
      </Button>
    </main>
  );
}
