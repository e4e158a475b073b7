/** Scoring, advice and single games, for programs. Everything is checked here, at the boundary. */
import { type AgentFactory, setupsFor } from "../agents/setup.js";
import { IllegalMoveError, InputError } from "../common/errors.js";
import { wholeNumber } from "../common/numbers.js";
import { describeValue, quote } from "../common/text.js";
import type { Action, Agent, Choice, Standing, View } from "../engine/agent.js";
import { agentRandom, Dealer, MOST_GAMES, seedOf } from "../engine/deal.js";
import { REROLLS } from "../engine/dice.js";
import { askAgent, drive, oneByOne } from "../engine/driver.js";
import { Game as Engine } from "../engine/game.js";
import { type CardOption, type DiceOption, parseCard, parseRoll } from "../engine/notation.js";
import { tablesFor } from "../engine/rule-tables.js";
import { getRules, type Rules, type RulesOption } from "../engine/rules.js";
import { type Advice, adviceFor } from "../solver/advise.js";
import { checkOptions } from "./options.js";
import { solverFor } from "./solvers.js";

const MOST_SEATS = 10_000;

export interface PositionOptions {
  rules?: RulesOption;
  /** The filled boxes. The default is an empty card. */
  card?: CardOption;
  /** The Yahtzee bonus earned, as in a view. */
  yahtzeeBonus?: number;
}

/** A whole view may serve as the options. */
const VIEW_FIELDS =
  "dice rollsLeft round game seat choices open upperTotal yahtzeeBonus total opponents id agentSeed".split(" ");
const GAME_OPTIONS = ["rules", "seed", "game"];

/** The boxes that these dice may go in, in card order, with what each pays. */
export function score(dice: DiceOption, options: PositionOptions = {}): Choice[] {
  checkOptions("score", options, ["rules", "card"], VIEW_FIELDS);
  return parseCard(tablesFor(getRules(options.rules)), options.card, options.yahtzeeBonus).choices(parseRoll(dice));
}

/** Every distinct legal move, best first, with the expected final total under optimal play. */
export function advise(dice: DiceOption, options: PositionOptions & { rollsLeft: number }): Advice[] {
  checkOptions("advise", options, ["rollsLeft", "rules", "card"], VIEW_FIELDS);
  const rollsLeft = wholeNumber(options.rollsLeft, "The number of rolls left", 0, REROLLS);
  const solver = solverFor(options.rules);
  return adviceFor(solver, parseCard(solver.tables, options.card, options.yahtzeeBonus), parseRoll(dice), rollsLeft);
}

export interface GameOptions {
  rules?: RulesOption;
  /** The default is a fresh one. */
  seed?: string | number;
  /** Which of the seed's games, from 1. It has the dice that `bench` deals to that game. */
  game?: number;
}

/** A game in progress. The dice are always rolled and waiting for a move, until it is over. */
export interface Game {
  readonly rules: Rules;
  readonly seed: string;
  readonly over: boolean;
  /** What the player to move sees. */
  view(): View;
  /** Makes a move. An illegal one throws an `IllegalMoveError` and changes nothing. */
  step(action: Action): void;
  /** Every seat's card. */
  standings(): Standing[];
}

function deal({ rules, seed, game = 1 }: GameOptions, seats: number): Engine {
  const number = wholeNumber(game, "The game number", 1, MOST_GAMES);
  return new Engine(
    tablesFor(getRules(rules)),
    new Dealer(seedOf(seed)),
    number,
    wholeNumber(seats, "The number of seats", 1, MOST_SEATS),
  );
}

export function createGame(options: GameOptions & { seats?: number } = {}): Game {
  checkOptions("createGame", options, [...GAME_OPTIONS, "seats"]);
  const game = deal(options, options.seats ?? 1);
  return {
    rules: game.tables.rules,
    seed: game.dealer.seed,
    get over() {
      return game.over;
    },
    view() {
      if (game.over) throw new IllegalMoveError("The game is over. Its cards are in standings().");
      return game.view();
    },
    step: (action) => game.step(action),
    standings: () => game.standings(),
  };
}

function agentFor(given: Agent | AgentFactory, rules: Rules, random: () => number): Agent {
  const agent = typeof given === "function" ? given(setupsFor(solverFor(rules), {})(random)) : given;
  if (typeof agent?.decide === "function") return agent;
  throw new InputError(`An agent is { decide(view) }, or a factory such as the export greedy; not ${quote(agent)}.`);
}

/** Lets an agent play the rest of the turn in progress, and returns its actions. */
export async function playTurn(game: Game, agent: Agent | AgentFactory): Promise<Action[]> {
  if (typeof game?.view !== "function")
    throw new InputError(`playTurn() takes a game from createGame(), not ${describeValue(game)}.`);
  const { game: number, seat, round } = game.view();
  // A factory is called anew for each turn here, so each turn gets its own random stream.
  const player = agentFor(agent, game.rules, agentRandom(`${game.seed}:${round}`, number, seat));
  const actions: Action[] = [];
  for (let scored = false; !scored; ) {
    const action = await player.decide(game.view());
    game.step(action);
    actions.push(action);
    scored = !("keep" in action && action.keep);
  }
  return actions;
}

/** Plays a whole game on this thread, with one agent or one for each seat, and returns the final cards. */
export async function playGame(
  agents: Agent | AgentFactory | readonly (Agent | AgentFactory)[],
  options: GameOptions = {},
): Promise<Standing[]> {
  checkOptions("playGame", options, GAME_OPTIONS);
  const seated = [agents].flat();
  const game = deal(options, seated.length);
  const players = seated.map((each, at) => {
    const agent = agentFor(each, game.tables.rules, agentRandom(game.dealer.seed, game.number, at + 1));
    return oneByOne((current) => askAgent(agent, current));
  });
  await drive([game], players);
  return game.standings();
}
