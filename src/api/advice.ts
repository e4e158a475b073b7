/** What the solver says of one position, for programs. */

import type { AimOptions } from "../agents/adviser.js";
import { aimAndTurn } from "../agents/adviser.js";
import type { Odds, WinOdds } from "../analysis/odds.js";
import { oddsOf } from "../analysis/odds.js";
import { commandLine } from "../common/command-line.js";
import { wholeNumber } from "../common/numbers.js";
import { checkOptions } from "../common/options.js";
import { finished } from "../common/steps.js";
import type { Category } from "../engine/boxes.js";
import type { RuleTables } from "../engine/rule-tables.js";
import type { CardState } from "../engine/scorecard.js";
import { Scorecard } from "../engine/scorecard.js";
import { rulesFlag, rulesSourceOf } from "../job/commands.js";
import { cardText, parseAnyCard, parseCard } from "../notation/cards.js";
import type { DiceOption } from "../notation/dice.js";
import { parseRoll } from "../notation/dice.js";
import { shortText } from "../notation/short-card.js";
import type { OpponentOption } from "../notation/standings.js";
import type { Advice } from "../solver/advise.js";
import { adviceFor } from "../solver/advise.js";
import type { Given, PositionOptions } from "./games.js";
import { VIEW_FIELDS } from "./games.js";
import { solverFor } from "./solvers.js";

interface AimedOptions<Box extends string> extends PositionOptions<Box>, AimOptions {
  /** Their cards, standings or final scores. They count only with `aim: "win"`. */
  opponents?: readonly OpponentOption<Box>[];
}

type AdviseOptions<Box extends string> = AimedOptions<Given<Box>> & { rollsLeft: number };

/** Every distinct legal move, best first, with the expected final total. With a target or the aim to win, each has its `chance`. */
export function advise<Box extends string = Category>(
  dice: DiceOption,
  options: AdviseOptions<Box> & ({ target: number } | { aim: "win" }),
): Required<Advice<Box>>[];
export function advise<Box extends string = Category>(dice: DiceOption, options: AdviseOptions<Box>): Advice<Box>[];
export function advise(dice: DiceOption, options: AdviseOptions<Category>): Advice[] {
  checkOptions("advise", options, ["rollsLeft", "rules", "card", "target", "aim", "opponents", "endgame"], VIEW_FIELDS);
  const solver = solverFor(options.rules);
  const { tables } = solver;
  const rollsLeft = wholeNumber(options.rollsLeft, "The number of rolls left", 0, tables.rerolls);
  const [aim, turn] = aimAndTurn(tables, parseCard(tables, options.card, options.yahtzeeBonus), options);
  return adviceFor(solver, aim, turn, parseRoll(tables, dice), rollsLeft);
}

type OddsOptions<Box extends string> = Omit<AimedOptions<Given<Box>>, "target"> & {
  /** The highest score to solve for. The default is the first that play for the mean reaches in under 1 game of 100. */
  upTo?: number;
};

/** Between turns: the best chance of every final score, or with `aim: "win"` the chance of winning. */
export function odds<Box extends string = Category>(options: OddsOptions<Box> & { aim: "win" }): WinOdds;
export function odds<Box extends string = Category>(options?: OddsOptions<Box>): Odds;
export function odds(options: OddsOptions<Category> = {}): Odds | WinOdds {
  checkOptions("odds", options, ["rules", "card", "upTo", "aim", "opponents", "endgame"], VIEW_FIELDS);
  const solver = solverFor(options.rules);
  const { tables } = solver;
  const card = parseAnyCard(tables, options.card, options.yahtzeeBonus);
  const [aim, turn] = aimAndTurn(tables, card, { ...options, target: undefined });
  const flags = {
    card: cardText(card.standing(1)) || undefined,
    "up-to": options.upTo,
    endgame: options.endgame,
    opponent: aim.kind === "win" && turn.opponents.map((each) => opponentText(tables, each)),
  };
  const command = commandLine("odds", { ...flags, ...rulesFlag({ rulesSource: rulesSourceOf(tables.rules) }) });
  return finished(oddsOf(solver, aim, turn, options.upTo, command));
}

function opponentText(tables: RuleTables, opponent: CardState): string {
  if (tables.unfilled(opponent.sheet) === 0) return String(opponent.total);
  return opponent instanceof Scorecard ? cardText(opponent.standing(2)) : shortText(tables, opponent);
}
