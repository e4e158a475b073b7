/** What a worker is doing, in shared memory. The main thread can read it even while a bot never returns. */
import { type ValueCard, valueCard } from "../agents/value.js";
import type { DealtGame } from "../engine/game.js";
import type { RuleTables } from "../engine/rule-tables.js";
import { MOST_BOXES } from "../engine/rules.js";
import { Scorecard } from "../engine/scorecard.js";
import type { FaultPosition } from "../job/fault.js";
import { LOG_TAIL } from "./log.js";

/**
 * A bot is `moving` inside its `decide`, and `awaited` once that has returned a promise. `loading` is the import of a
 * module, `untimed` the start of a thread or a value bot's table, and `solving` our own work on a table or a review.
 */
const ACTIVITIES = ["unwatched", "moving", "awaited", "loading", "untimed", "solving"] as const;
export type Activity = (typeof ACTIVITIES)[number];
const UNWATCHED = 0;
const MOVING = 1;

// Cells. BEAT counts the changes of activity, and GAME is 0 while there is no position.
const BEAT = 0;
const ACTIVITY = 1;
const AGENT = 2;
const GAME = 3;
const SEAT = 4;
const ROLL = 5;
const ROLLS_LEFT = 6;
const SHEET = 7;
const YAHTZEE_BONUS = 8;
const LOG_AGENT = 9;
const LOG_LENGTH = 10;
/** While a value bot is asked about a state: its upper total plus one. */
const STATE = 11;
/** The moves that agents who think have made in this task. */
const MOVES = 12;
const POINTS = 13;
const CELLS = POINTS + MOST_BOXES;
const CELL_BYTES = CELLS * Float64Array.BYTES_PER_ELEMENT;

export class Heartbeat {
  private readonly cells: Float64Array;
  private readonly text: Buffer;

  constructor(readonly buffer = new SharedArrayBuffer(CELL_BYTES + 3 * LOG_TAIL)) {
    this.cells = new Float64Array(buffer, 0, CELLS);
    this.text = Buffer.from(buffer, CELL_BYTES);
  }

  get beat(): number {
    return this.cells[BEAT];
  }

  get activity(): Activity {
    return ACTIVITIES[this.cells[ACTIVITY]];
  }

  set activity(activity: Activity) {
    this.cells[ACTIVITY] = ACTIVITIES.indexOf(activity);
    this.cells[BEAT]++;
  }

  /** The agent that ran last, to which time and output are put down. */
  get agent(): number {
    return this.cells[AGENT];
  }

  set agent(agent: number) {
    this.cells[AGENT] = agent;
  }

  get moves(): number {
    return this.cells[MOVES];
  }

  countMove(): void {
    this.cells[MOVES]++;
  }

  /** Starts the clock on a move. */
  enter(game: DealtGame): void {
    const { cells } = this;
    const { card } = game;
    if (cells[SHEET] !== card.sheet || cells[GAME] !== game.number || cells[SEAT] !== game.seat) {
      cells[GAME] = game.number;
      cells[SEAT] = game.seat;
      cells[SHEET] = card.sheet;
      cells[YAHTZEE_BONUS] = card.yahtzeeBonus;
      for (let cell = POINTS; cell < CELLS; cell++) cells[cell] = card.points[cell - POINTS];
    }
    cells[ROLL] = game.roll;
    cells[ROLLS_LEFT] = game.rollsLeft;
    cells[BEAT]++;
    cells[ACTIVITY] = MOVING;
  }

  /** Starts the clock on a value bot's answer. */
  enterState(sheet: number, upperTotal: number): void {
    const { cells } = this;
    cells[SHEET] = sheet;
    cells[STATE] = upperTotal + 1;
    cells[BEAT]++;
    cells[ACTIVITY] = MOVING;
  }

  leaveState(): void {
    this.cells[STATE] = 0;
    this.leave();
  }

  valueCard(tables: RuleTables): ValueCard | undefined {
    const { cells } = this;
    return cells[STATE] === 0 ? undefined : valueCard(tables, cells[SHEET], cells[STATE] - 1);
  }

  leave(): void {
    this.cells[ACTIVITY] = UNWATCHED;
  }

  position(tables: RuleTables): FaultPosition | undefined {
    const { cells } = this;
    if (cells[GAME] === 0) return undefined;
    const card = new Scorecard(tables);
    for (const box of tables.filled(cells[SHEET])) card.write(box, cells[POINTS + box]);
    card.addYahtzeeBonus(cells[YAHTZEE_BONUS]);
    const dice = [...tables.dice.faces[cells[ROLL]]];
    return {
      ...card.standing(cells[SEAT]),
      game: cells[GAME],
      round: card.turns + 1,
      dice,
      rollsLeft: cells[ROLLS_LEFT],
    };
  }

  writeLog(agent: number, tail: string): void {
    this.cells[LOG_AGENT] = agent;
    this.cells[LOG_LENGTH] = this.text.write(tail);
  }

  logOf(agent: number): string {
    return this.cells[LOG_AGENT] === agent ? this.text.toString("utf8", 0, this.cells[LOG_LENGTH]) : "";
  }
}
