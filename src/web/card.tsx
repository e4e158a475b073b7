import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { hasBox } from "../engine/rule-tables.js";
import { hasUpperBonus } from "../engine/rules.js";
import type { Scorecard } from "../engine/scorecard.js";
import { titleOf } from "../notation/box-names.js";
import { boxColumns, upperNeeded } from "../play/news.js";
import { bonusTurnPoints, mayEarnBonus } from "../play/score-pad.js";
import type { Controller } from "./controller.js";
import { Button, Dialog, Switch } from "./parts.js";

interface CardProps {
  controller: Controller;
  /** Whose card is shown, from 1. */
  seat: number;
}

function Box({ controller, seat, box, onWrite }: CardProps & { box: number; onWrite(): void }): JSX.Element {
  const { session, stage, hints } = controller;
  const { tables, sheet, points } = session.game.cards[seat - 1];
  const name = tables.names[box];
  const own = seat === session.game.seat;
  const choice = own && stage === "choosing" ? session.choices.find(({ category }) => category === name) : undefined;
  const writable = own && stage === "tapping" && hasBox(tables.offered(sheet), box);
  const best = Array.isArray(hints) && "score" in hints[0].action && hints[0].action.score === name;
  const [look, shown, said] = hasBox(sheet, box)
    ? ["filled", points[box], ", filled"]
    : choice
      ? [choice.points > 0 ? "pays" : "zero", choice.points > 0 ? `+${choice.points}` : 0, ", score it"]
      : ["open", "", writable ? "write points" : "open"];
  return (
    <Button
      class={`box ${look}${own && best ? " best" : ""}`}
      aria-label={`${titleOf(name)}: ${shown}${said}`}
      off={!choice && !writable}
      onClick={() => (choice ? controller.take({ score: name }) : onWrite())}
    >
      <span>{titleOf(name)}</span> <b>{shown}</b>
    </Button>
  );
}

function UpperBonus({ card }: { card: Scorecard }): JSX.Element {
  const { upperBonus, upperThreshold } = card.tables.rules;
  const needed = upperNeeded(card);
  const state = needed ? `${needed} to go` : card.upperTotal >= upperThreshold ? "earned" : "missed";
  return (
    <div class="sum">
      <span>
        Bonus {upperBonus}: <b>{state}</b>
      </span>
      <progress
        max={upperThreshold}
        value={card.upperTotal}
        aria-label={`Upper total ${card.upperTotal} of ${upperThreshold}`}
      />
    </div>
  );
}

/** For a turn whose dice are not tapped in. */
function ScorePad({ controller, box, onClose }: { controller: Controller; box: number; onClose(): void }): JSX.Element {
  const { card, tables } = controller.session.game;
  const [bonus, setBonus] = useState(false);
  const write = (points: number): void => {
    if (bonus) controller.take({ yahtzeeBonus: true });
    controller.take({ write: tables.names[box], points });
  };
  return (
    <Dialog title={`Points in ${titleOf(tables.names[box])}`} onClose={onClose}>
      {(close) => (
        <>
          <p class="fine">Without the dice, the review skips this turn.</p>
          {mayEarnBonus(card) && !controller.session.record.bonusWritten && (
            <Switch on={bonus} onChange={setBonus}>
              Another Yahtzee: add {tables.rules.yahtzeeBonus}
            </Switch>
          )}
          <div class="points">
            {(bonus || controller.session.record.bonusWritten
              ? bonusTurnPoints(tables, box)
              : tables.possiblePoints(box)
            ).map((points) => (
              <Button
                key={points}
                onClick={() => {
                  close();
                  write(points);
                }}
              >
                {points}
              </Button>
            ))}
          </div>
        </>
      )}
    </Dialog>
  );
}

export function CardView({ controller, seat }: CardProps): JSX.Element {
  const { game, names } = controller.session;
  const card = game.cards[seat - 1];
  const [writing, setWriting] = useState<number>();
  const [left, right] = boxColumns(game).map((boxes) =>
    boxes.map((box) => <Box key={box} controller={controller} seat={seat} box={box} onWrite={() => setWriting(box)} />),
  );
  return (
    <section class="card" aria-label={`${names[seat - 1]}'s card`}>
      <div>
        {left}
        {hasUpperBonus(game.tables.rules) && <UpperBonus card={card} />}
      </div>
      <div>
        {right}
        {card.yahtzeeBonus > 0 && (
          <div class="sum">
            <span>
              Yahtzee bonus: <b>{card.yahtzeeBonus}</b>
            </span>
          </div>
        )}
      </div>
      {writing !== undefined && (
        <ScorePad controller={controller} box={writing} onClose={() => setWriting(undefined)} />
      )}
    </section>
  );
}
