import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { hasBox } from "../engine/rule-tables.js";
import { hasUpperBonus } from "../engine/rules.js";
import type { Scorecard } from "../engine/scorecard.js";
import { titleOf } from "../notation/box-names.js";
import { boxColumns, upperNeeded } from "../play/news.js";
import type { Controller } from "./controller.js";
import { Button } from "./parts.js";
import { CorrectionSheet, ScorePad } from "./points-sheets.js";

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
  const correctable = hasBox(sheet, box) && controller.mayCorrect(seat);
  const best = Array.isArray(hints) && "score" in hints[0].action && hints[0].action.score === name;
  const [look, shown, said] = hasBox(sheet, box)
    ? ["filled", points[box], correctable ? ", filled, correct it" : ", filled"]
    : choice
      ? [choice.points > 0 ? "pays" : "zero", choice.points > 0 ? `+${choice.points}` : 0, ", score it"]
      : ["open", "", writable ? "write points" : "open"];
  return (
    <Button
      class={`box ${look}${own && best ? " best" : ""}`}
      aria-label={`${titleOf(name)}: ${shown}${said}`}
      off={!choice && !writable && !correctable}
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
    <div class="sum upper">
      <span>
        Upper <b>{card.upperTotal}</b>
      </span>
      <span>
        +{upperBonus}: <b>{state}</b>
      </span>
      <progress
        max={upperThreshold}
        value={card.upperTotal}
        aria-label={`Upper total ${card.upperTotal} of ${upperThreshold}`}
      />
    </div>
  );
}

export function CardView({ controller, seat }: CardProps): JSX.Element {
  const { game, names } = controller.session;
  const card = game.cards[seat - 1];
  const [sheet, setSheet] = useState<{ box: number; Kind: typeof ScorePad }>();
  const open = (box: number): void => setSheet({ box, Kind: hasBox(card.sheet, box) ? CorrectionSheet : ScorePad });
  const [left, right] = boxColumns(game).map((boxes) =>
    boxes.map((box) => <Box key={box} controller={controller} seat={seat} box={box} onWrite={() => open(box)} />),
  );
  return (
    <section class="card" aria-label={`${names[seat - 1]}'s card`}>
      {names.length > 1 && (
        <h2>
          <bdi>{names[seat - 1]}</bdi>'s card
        </h2>
      )}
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
      {sheet && <sheet.Kind controller={controller} seat={seat} box={sheet.box} onClose={() => setSheet(undefined)} />}
    </section>
  );
}
