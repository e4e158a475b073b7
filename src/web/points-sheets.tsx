/** The dialogs in which a box's points are chosen: the score pad, and a correction. */

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { messageOf } from "../common/errors.js";
import { boxesIn, type RuleTables } from "../engine/rule-tables.js";
import { titleOf } from "../notation/box-names.js";
import { earnedBonus, pointsByDice } from "../play/correction.js";
import { bonusTurnPoints, bonusTurnPointsOn, FORCED_JOKER, mayEarnBonus } from "../play/score-pad.js";
import { boxRow } from "../report/box-words.js";
import type { Controller } from "./controller.js";
import { Dialog } from "./dialog.js";
import { Button, Switch } from "./parts.js";

interface Props {
  controller: Controller;
  seat: number;
  box: number;
  onClose(): void;
}

function aboutBox({ rules, names }: RuleTables, box: number): string {
  const [, needs, pays] = boxRow(rules, names[box]);
  return `Needs: ${needs}. Pays: ${pays}.`;
}

const Points = (props: { all: readonly number[]; marked?: number; onChoose(points: number): void }): JSX.Element => (
  <div class="points">
    {props.all.map((points) => (
      <Button key={points} class={points === props.marked ? "pays" : undefined} onClick={() => props.onChoose(points)}>
        {points}
      </Button>
    ))}
  </div>
);

/** For a turn whose dice are not tapped in. */
export function ScorePad({ controller, box, onClose }: Props): JSX.Element {
  const { card, tables } = controller.session.game;
  const { bonusWritten } = controller.session.record;
  const [bonus, setBonus] = useState(false);
  const all = bonus || bonusWritten ? bonusTurnPointsOn(card, box) : tables.possiblePoints(box);
  const write = (points: number): void => {
    onClose();
    if (bonus) controller.take({ yahtzeeBonus: true });
    controller.take({ write: tables.names[box], points });
  };
  return (
    <Dialog title={`Points in ${titleOf(tables.names[box])}`} onClose={onClose}>
      <p class="fine">{aboutBox(tables, box)} Without the dice, the review skips this turn.</p>
      {mayEarnBonus(card) && !bonusWritten && (
        <Switch on={bonus} onChange={setBonus}>
          Another Yahtzee: add {tables.rules.yahtzeeBonus}
        </Switch>
      )}
      {all.length === 0 && <p class="message error">{FORCED_JOKER}</p>}
      <Points all={all} onChoose={write} />
    </Dialog>
  );
}

export function CorrectionSheet({ controller, seat, box, onClose }: Props): JSX.Element {
  const { game, names, record } = controller.session;
  const { tables, sheet, points: written } = game.cards[seat - 1];
  const [to, setTo] = useState(box);
  const [problem, setProblem] = useState("");
  const change = { seat, box: tables.names[box], to: tables.names[to] };
  const earned = earnedBonus(record, seat, change.box);
  const [bonus, setBonus] = useState(earned);
  const correct = (points: number): void => {
    try {
      if (to !== box || points !== written[box] || bonus !== earned)
        controller.correct({ ...change, points, ...(bonus !== undefined && { yahtzeeBonus: bonus }) });
      onClose();
    } catch (error) {
      setProblem(messageOf(error));
    }
  };
  return (
    <Dialog title={`Correct ${names[seat - 1]}'s ${written[box]} in ${titleOf(change.box)}`} onClose={onClose}>
      <label class="field">
        <b>The right box</b>
        <select value={to} onChange={({ currentTarget }) => setTo(Number(currentTarget.value))}>
          {boxesIn(tables.unfilled(sheet) | (1 << box)).map((each) => (
            <option key={each} value={each}>
              {titleOf(tables.names[each])}
            </option>
          ))}
        </select>
      </label>
      <p class="fine">{aboutBox(tables, to)} Tap the right points.</p>
      {bonus !== undefined && (
        <Switch on={bonus} onChange={setBonus}>
          Another Yahtzee: add {tables.rules.yahtzeeBonus}
        </Switch>
      )}
      <div role="alert">{problem && <p class="message error">{problem}</p>}</div>
      <Points
        all={bonus ? bonusTurnPoints(tables, to) : tables.possiblePoints(to)}
        marked={pointsByDice(record, change)}
        onChoose={correct}
      />
    </Dialog>
  );
}
