import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Action } from "../engine/agent.js";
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

/** `named` puts the player in its label, where several cards show. */
export function Box({
  controller,
  seat,
  box,
  onWrite,
  named,
}: CardProps & { box: number; onWrite(): void; named?: boolean }): JSX.Element {
  const { session, stage, hints, marks } = controller;
  const { tables, sheet, points } = session.game.cards[seat - 1];
  const name = tables.names[box];
  const own = seat === session.game.seat && !session.game.over;
  const choosing = own && stage === "choosing";
  const choice = choosing || (own && marks) ? session.choices.find(({ category }) => category === name) : undefined;
  const writable = own && stage === "tapping" && hasBox(tables.offered(sheet), box);
  const correctable = hasBox(sheet, box) && controller.mayCorrect(seat);
  // A tap on another player's open box leads back to the card in play.
  const leadsBack = !own && !named && !hasBox(sheet, box) && stage !== "over";
  const scores = (action: Action | undefined): boolean =>
    own && action !== undefined && "score" in action && action.score === name;
  const best = scores(marks?.best ?? (Array.isArray(hints) ? hints[0].action : undefined));
  const mark = marks && [scores(marks.made) && "yours", best && "best"].filter(Boolean).join(", ");
  const [look, shown, said] = hasBox(sheet, box)
    ? ["filled", points[box], correctable ? ", filled, correct it" : ", filled"]
    : choice
      ? [choice.points > 0 ? "pays" : "zero", choice.points > 0 ? `+${choice.points}` : 0, choosing ? ", score it" : ""]
      : [own ? "open" : "waiting", "", writable ? "write points" : "open"];
  const press = (): void => {
    if (leadsBack) controller.lookAt(undefined);
    else if (choice) controller.take({ score: name });
    else onWrite();
  };
  return (
    <Button
      class={`box ${look}${best ? " best" : ""}${scores(marks?.made) ? " made" : ""}`}
      aria-label={`${named && !own ? `${session.names[seat - 1]}, ` : ""}${titleOf(name)}: ${shown}${said}${mark ? `, ${mark}` : ""}`}
      off={!(choice && choosing) && !writable && !correctable && !leadsBack}
      onClick={press}
    >
      <span>
        {titleOf(name)}
        {mark && <em> {mark}</em>}
      </span>{" "}
      <b>{shown}</b>
    </Button>
  );
}

/** The dialog for the points of a box, and the way to open it. */
export function usePointsSheet(controller: Controller): [JSX.Element | undefined, (seat: number, box: number) => void] {
  const [sheet, setSheet] = useState<{ seat: number; box: number; Kind: typeof ScorePad }>();
  const open = (seat: number, box: number): void =>
    setSheet({
      seat,
      box,
      Kind: hasBox(controller.session.game.cards[seat - 1].sheet, box) ? CorrectionSheet : ScorePad,
    });
  return [
    sheet && (
      <sheet.Kind controller={controller} seat={sheet.seat} box={sheet.box} onClose={() => setSheet(undefined)} />
    ),
    open,
  ];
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
  const [sheet, open] = usePointsSheet(controller);
  const [left, right] = boxColumns(game).map((boxes) =>
    boxes.map((box) => <Box key={box} controller={controller} seat={seat} box={box} onWrite={() => open(seat, box)} />),
  );
  return (
    <section class="card" aria-label={`${names[seat - 1]}'s card`}>
      {names.length > 1 && (
        <h2>
          <bdi>{names[seat - 1]}</bdi>'s card{game.hasLeft(seat) && " (has left)"}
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
      {sheet}
    </section>
  );
}
