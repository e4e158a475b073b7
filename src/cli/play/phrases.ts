/** Steps that are typed in words: what a hint says, a box's name, real dice, and points for the score pad. */

import { without } from "../../engine/dice.js";
import { hasBox } from "../../engine/rule-tables.js";
import { boxIn, keptIn } from "../../notation/actions.js";
import { titleOf } from "../../notation/box-names.js";
import { exampleRoll, parseFaces } from "../../notation/dice.js";
import type { Step } from "../../play/game-record.js";
import { mayEarnBonus } from "../../play/score-pad.js";
import type { Session } from "../../play/session.js";
import { parseBox } from "./keys.js";
import { InvalidInput } from "./screen.js";

const HINT_KEYS = / ?\((key|positions|hold) [^)]*\)$/;
const YAHTZEE_BONUS = /^\+? ?(?:(?:yahtzee[ _-]?)?bonus|yb)(?:[ =:+]*(\d+))?$/;

function keepIn({ game, hand }: Session, line: string): Step | undefined {
  const keep = keptIn(game.tables, line);
  const { count, word } = game.tables.dice;
  if (!keep) return undefined;
  if (game.rollsLeft === 0) throw new InvalidInput("No rolls are left. Choose a box.");
  if (without(keep, hand.faces).length > 0)
    throw new InvalidInput(
      `The dice ${hand.faces.join(" ")} have no ${keep.join(" ")} to keep. Give faces, not positions.`,
    );
  if (keep.length === count)
    throw new InvalidInput(`That keeps all ${word} dice, so there is nothing to roll. Type the name of a box.`);
  return { keep };
}

export function namesOpenBox(session: Session, line: string): boolean {
  const { box } = boxIn(session.game.tables, session.game.sheet, line) ?? {};
  return box !== undefined && !session.game.over && !hasBox(session.game.sheet, box);
}

function scoreIn(session: Session, line: string): Step | undefined {
  const { box, points } = boxIn(session.game.tables, session.game.sheet, line) ?? {};
  if (box === undefined) return undefined;
  const name = session.game.tables.names[box];
  const { tables, sheet, card } = session.game;
  if (session.awaitsDice) {
    if (box === tables.yahtzeeBox && hasBox(sheet, box) && mayEarnBonus(card)) {
      throw new InvalidInput("That box is filled. For another Yahtzee, type its dice, or type: yahtzee bonus");
    }
    if (points !== undefined) return { write: name, points };
    throw new InvalidInput(`Type the dice first, or give the box's points, as in ${name} ${tables.mostPoints[box]}.`);
  }
  const pays = session.choices.find(({ category }) => category === name)?.points;
  const score = parseBox(session.game, name);
  if (points === undefined || points === pays) return { score };
  const fix = session.setup.realDice ? ", or undo if the dice are wrong" : "";
  throw new InvalidInput(`These dice pay ${pays} in ${titleOf(name)}, not ${points}. Type just the box's name${fix}.`);
}

function bonusIn({ setup }: Session, line: string): Step | undefined {
  const [found, points] = (setup.realDice && YAHTZEE_BONUS.exec(line)) || [];
  const worth = setup.rules.yahtzeeBonus;
  if (points !== undefined && worth > 0 && Number(points) !== worth) {
    throw new InvalidInput(
      `A Yahtzee bonus is ${worth}, and the upper bonus is added for you. Type just: yahtzee bonus`,
    );
  }
  return found ? { yahtzeeBonus: true } : undefined;
}

/** The step that a line says in words, if it says one. */
export function stepIn(session: Session, typed: string): Step | undefined {
  const line = typed.replace(HINT_KEYS, "");
  return (session.awaitsDice ? undefined : keepIn(session, line)) ?? scoreIn(session, line) ?? bonusIn(session, line);
}

export const looksLikeDice = (line: string): boolean => /^[\d\s,;/[\]()⚀-⚅\p{Variation_Selector}-]+$/u.test(line);

/** After a keep, the new dice are enough. */
export function diceIn({ hand, game }: Session, line: string): Step {
  const { dice } = game.tables;
  const faces = parseFaces(dice, line);
  const { kept } = hand;
  const awaited = dice.count - kept.length;
  if (faces.length === dice.count) return { dice: faces };
  if (faces.length === awaited) return { dice: [...kept, ...faces] };
  throw new InvalidInput(
    kept.length > 0
      ? `Type the ${awaited} new ${awaited === 1 ? "die" : "dice"}, or all ${dice.word}; not ${faces.length}.`
      : `A roll has ${dice.word} dice, not ${faces.length}. Type them as ${exampleRoll(dice)}, or a box by name with its points, as in ones 3.`,
  );
}
