/** Scoring and single games, for programs. Everything is checked here, at the boundary. */

import { type AgentSetup, setupsFor } from "../agents/setup.js";
import { IllegalMoveError, InputError } from "../common/errors.js";
import { wholeNumber } from "../common/numbers.js";
import { checkOptions } from "../common/options.js";
import { describeValue, quote } from "../common/text.js";
import type { Action, Agent, Choice, Standing, View } from "../engine/agent.js";
import type { Category } from "../engine/boxes.js";
import { agentRandom, Dealer, MOST_GAMES, seedOf } from "../engine/deal.js";
import { drive, isThenable, oneByOne } from "../engine/driver.js";
import { DealtGame } from "../engine/game.js";
import { getRules } from "../engine/get-rules.js";
import { actionOf } from "../engine/moves.js";
import { tablesFor } from "../engine/rule-tables.js";
import type { Rules, RulesOption } from "../engine/rules.js";
import { moveOfAnswer } from "../notation/actions.js";
import { checkedCard } from "../notation/card-check.js";
import { type CardOption, parseAnyCard, parseCard } from "../notation/cards.js";
import type { DiceOption } from "../notation/dice.js";
import { parseRoll } from "../notation/dice.js";
import { solverFor } from "./solvers.js";

const MOST_SEATS = 10_000;

/** The names of a card's boxes are given by hand. Inferred from a few names in an argument, they would be too few. */
export type Given<Box extends string> = [Box][Box extends string ? 0 : never];

export interface PositionOptions<Box extends string = Category> {
  rules?: RulesOption;
  /** The filled boxes. The default is an empty card. */
  card?: CardOption<Box>;
  /** The Yahtzee bonus earned, as in a view. */
  yahtzeeBonus?: number;
}

/** A whole view may serve as the options. */
export const VIEW_FIELDS =
  "dice rollsLeft round game seat choices open upperTotal yahtzeeBonus total opponents id agentSeed refused".split(" ");
const GAME_OPTIONS = ["rules", "seed", "game"];

/** The boxes that these dice may go in, in card order, with what each pays. `rollsLeft` tells a first roll from others. */
export function score<Box extends string = Category>(
  dice: DiceOption,
  options: PositionOptions<Given<Box>> & { rollsLeft?: number } = {},
): Choice<Box>[] {
  checkOptions("score", options, ["rules", "card", "rollsLeft"], VIEW_FIELDS);
  const tables = tablesFor(getRules(options.rules));
  const rollsLeft = wholeNumber(options.rollsLeft ?? 0, "The number of rolls left", 0, tables.rerolls);
  const card = parseCard(tables, options.card, options.yahtzeeBonus);
  return card.choices(parseRoll(tables, dice), rollsLeft) as Choice<Box>[];
}

export interface GameOptions {
  rules?: RulesOption;
  /** The default is a fresh one. */
  seed?: string | number;
  /** Which of the seed's games, from 1. It has the dice that `bench` deals to that game. */
  game?: number;
}

/** A game in progress. The dice are always rolled and waiting for a move, until it is over. */
export interface Game<Box extends string = Category> {
  readonly rules: Rules<Box>;
  readonly seed: string;
  readonly over: boolean;
  /** What the player to move sees. */
  view(): View<Box>;
  /** Makes a move. An illegal one throws an `IllegalMoveError` and changes nothing. */
  step(action: Action<Box> | string): void;
  /** Every seat's card. */
  standings(): Standing<Box>[];
}

function deal({ rules, seed, game = 1 }: GameOptions, seats: number): DealtGame {
  const number = wholeNumber(game, "The game number", 1, MOST_GAMES);
  const tables = tablesFor(getRules(rules));
  return new DealtGame(
    tables,
    new Dealer(seedOf(seed), tables.rules),
    number,
    wholeNumber(seats, "The number of seats", 1, MOST_SEATS),
  );
}

/** A position to start from, for those who write searches. A view can stand for it. */
export interface StartOptions<Box extends string = Category> {
  /** The filled boxes; for several seats, a list with a card for each. */
  card?: CardOption<Box> | readonly CardOption<Box>[];
  /** The Yahtzee bonus earned, as in a view. */
  yahtzeeBonus?: number;
  /** The dice on the table. The default is the turn's first roll, as dealt. */
  dice?: DiceOption;
  rollsLeft?: number;
}

function step(game: DealtGame, answer: unknown): void {
  if (game.over) throw new IllegalMoveError("The game is over.");
  game.apply(moveOfAnswer(game.tables, game, answer));
}

function askAgent(agent: Answering<Category>, game: DealtGame): void | Promise<void> {
  const answer = agent.decide(game.view());
  return isThenable(answer) ? Promise.resolve(answer).then((action) => step(game, action)) : step(game, answer);
}

function setPosition(game: DealtGame, { card, yahtzeeBonus, dice, rollsLeft }: StartOptions): void {
  const { tables } = game;
  if (card !== undefined) {
    const cards = Array.isArray(card)
      ? card.map((each) => parseAnyCard(tables, each))
      : [parseCard(tables, card as CardOption, yahtzeeBonus)];
    if (cards.length !== game.cards.length)
      throw new InputError(`A game of ${game.cards.length} seats starts from a list with a card for each.`);
    if (cards.every(({ full }) => full)) throw new InputError("Every card is full. Leave out the boxes still open.");
    game.startFrom(cards);
  }
  if (rollsLeft !== undefined) game.rollsLeft = wholeNumber(rollsLeft, "The number of rolls left", 0, tables.rerolls);
  if (dice !== undefined) game.roll = parseRoll(tables, dice);
}

export function createGame<Box extends string = Category>(
  options: GameOptions & StartOptions<Given<Box>> & { seats?: number } = {},
): Game<Box> {
  checkOptions("createGame", options, [...GAME_OPTIONS, "seats", "card", "dice", "rollsLeft"], VIEW_FIELDS);
  const game = deal(options, options.seats ?? (Array.isArray(options.card) ? options.card.length : 1));
  setPosition(game, options as StartOptions);
  const shown: Game = {
    rules: game.tables.rules,
    seed: game.dealer.seed,
    get over() {
      return game.over;
    },
    view() {
      if (game.over) throw new IllegalMoveError("The game is over. Its cards are in standings().");
      return game.view();
    },
    step: (action) => step(game, action),
    standings: () => game.standings(),
  };
  return shown as unknown as Game<Box>;
}

type Answering<Box extends string> = Agent<Box, Action<Box> | string>;
type AnyAgent<Box extends string> = Answering<Box> | ((setup: AgentSetup<Box>) => Answering<Box>);

function agentFor<Box extends string>(
  given: AnyAgent<Box>,
  rules: Rules<string>,
  random: () => number,
): Answering<Box> {
  const setup = (): AgentSetup<Box> => setupsFor(solverFor(rules), {})(random) as unknown as AgentSetup<Box>;
  const agent = typeof given === "function" ? given(setup()) : given;
  if (typeof agent?.decide === "function") return agent;
  throw new InputError(`An agent is { decide(view) }, or a factory such as the export greedy; not ${quote(agent)}.`);
}

/** A legal answer as an action. */
function actionIn(rules: Rules<string>, view: View<string>, answer: unknown): Action<string> {
  const tables = tablesFor(rules as Rules);
  const position = {
    sheet: checkedCard(tables, view).sheet,
    roll: parseRoll(tables, view.dice),
    rollsLeft: view.rollsLeft,
  };
  return actionOf(tables, moveOfAnswer(tables, position, answer));
}

/** Lets an agent play the rest of the turn in progress, and returns its actions. */
export async function playTurn<Box extends string = Category>(
  game: Game<Box>,
  agent: AnyAgent<Given<Box>>,
): Promise<Action<Box>[]> {
  if (typeof game?.view !== "function")
    throw new InputError(`playTurn() takes a game from createGame(), not ${describeValue(game)}.`);
  const { game: number, seat, round } = game.view();
  // A factory is called anew for each turn here, so each turn gets its own random stream.
  const player = agentFor(agent as AnyAgent<Box>, game.rules, agentRandom(`${game.seed}:${round}`, number, seat));
  const actions: Action<Box>[] = [];
  for (let scored = false; !scored; ) {
    const view = game.view();
    const answer = await player.decide(game.view());
    game.step(answer);
    const action = actionIn(game.rules, view as View<string>, answer) as Action<Box>;
    actions.push(action);
    scored = "score" in action;
  }
  return actions;
}

/** Plays a whole game on this thread, with one agent or one for each seat, and returns the final cards. */
export async function playGame<Box extends string = Category>(
  agents: AnyAgent<Given<Box>> | readonly AnyAgent<Given<Box>>[],
  options: GameOptions = {},
): Promise<Standing<Box>[]> {
  checkOptions("playGame", options, GAME_OPTIONS);
  const seated = [agents].flat() as unknown as AnyAgent<Category>[];
  const game = deal(options, seated.length);
  const players = seated.map((each, at) => {
    const agent = agentFor(each, game.tables.rules, agentRandom(game.dealer.seed, game.number, at + 1));
    return oneByOne((current) => askAgent(agent, current));
  });
  await drive([game], ({ seat }) => players[seat - 1]);
  return game.standings() as Standing<Box>[];
}
