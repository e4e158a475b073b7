import { range } from "../../common/numbers.js";
import type { Action } from "../../engine/agent.js";
import { titleOf } from "../../notation/box-names.js";
import type { Written } from "../../play/game-record.js";
import { extraYahtzeeText, rollsText } from "../../play/news.js";
import type { Session } from "../../play/session.js";
import { moveText } from "../../report/format.js";
import { COLUMNS, padEnd, wrap, wrapItems } from "../../report/text/layout.js";
import type { Display, Stage } from "./display.js";
import { clip, drawBanner, drawRule, shortened } from "./draw-card.js";
import { diceLine, drawDice } from "./draw-dice.js";
import { drawSplitCard } from "./draw-split-card.js";
import type { Screen } from "./screen.js";

/** The room for a bot's name beside its turn. */
const NAME_WIDTH = 14;
const DICE_WIDTH = 58;
const DICE_ROWS = 6;
/** The rows for the news and the dice, at most. */
const STEADY_ROWS = 12;
/** The rows for the bots' last turns, beside the outcome. */
const ENDING_ROWS = 4;

/** Shows the card, the news, the dice and the prompt together, in as few as 24 rows. */
export class FullDisplay implements Display {
  private told: string[] = [];
  private botTurns: { name: string; rolls: string; scored: string }[] = [];
  private replied: string[] = [];
  private paged: string[] | undefined;
  private current: Stage = "rolling";

  constructor(
    private readonly screen: Screen,
    private readonly session: Session,
  ) {}

  turn(): void {
    if (this.session.mover.bot !== undefined) this.draw([]);
  }

  stage(stage: Stage): void {
    this.current = stage;
  }

  question(keys: string, status?: string): void {
    const { screen, paged } = this;
    const footer = screen.colors.dim(keys);
    if (paged) this.drawPage(paged, status ? screen.colors.bold(status) : footer);
    else this.draw([footer], status);
  }

  answered(): void {
    this.replied = [];
    this.paged = undefined;
  }

  held(): void {}

  botMoves(action: Action): void {
    if ("keep" in action) this.session.hand.holdFaces(action.keep);
    this.draw([], `${diceLine(this.session)}  →  ${moveText(action, this.session.choices)}`);
  }

  botMoved(written: Written | undefined): void {
    if (!written) return;
    const { session } = this;
    const bonus = written.yahtzeeBonus + written.upperBonus;
    const scored = `${written.points} in ${titleOf(written.box as string)}${bonus > 0 ? ` + ${bonus}` : ""}`;
    const name = shortened(session.names[written.seat - 1], NAME_WIDTH);
    this.botTurns.push({ name, rolls: rollsText(session), scored });
  }

  /** A line for each bot's turn, or where rows run short, just what each scored. */
  private botLines(room: number): string[] {
    const { botTurns, screen } = this;
    const whole = botTurns.flatMap(({ name, rolls, scored }) => wrap(`${name}: ${rolls} → ${scored}`, "", "  "));
    const brief = botTurns.map(({ name, scored }) => `${name}: ${scored}`);
    return (whole.length <= Math.max(1, room) ? whole : wrapItems(brief)).map(screen.colors.green);
  }

  moved(): void {
    this.told = [];
    this.botTurns = [];
  }

  news(text: string, color: (line: string) => string = String): void {
    this.told.push(...wrap(text).map((line) => color(line)));
  }

  reply(lines: string[]): void {
    this.replied.push(...lines);
  }

  page(lines: string[]): void {
    this.paged = lines;
  }

  /** The last turns go before the outcome. */
  gameOver(): void {
    this.told.push(...this.botLines(ENDING_ROWS));
    this.botTurns = [];
  }

  /** A page that is too tall first loses its empty lines and rules. */
  private drawPage(lines: string[], footer: string): void {
    const { screen } = this;
    const fits = (shown: string[]): boolean => shown.length + 2 <= screen.rows;
    const tight = lines.filter((line) => line !== "" && !line.includes("──"));
    const shown = fits(lines) || !fits(tight) ? lines : tight;
    screen.redraw([...shown, footer]);
  }

  /** Where rows run short, a reply takes the place of the news, which has been seen. Then the dice shrink to one line. */
  private draw(footer: string[], status = diceLine(this.session)): void {
    const { screen, session } = this;
    const { colors } = screen;
    const { game, mover } = session;
    const top = [
      game.over ? drawRule("Final scores", colors) : drawBanner(game, mover.name, colors),
      ...drawSplitCard(session, colors),
    ];
    const extra =
      this.current === "dice"
        ? []
        : extraYahtzeeText(session)
            .flatMap((text) => wrap(text))
            .map(colors.magenta);
    const room = screen.rows - 1 - top.length - footer.length;
    const botTurns = this.botLines(room - 1 - this.told.length - extra.length);
    const all = [...this.told, ...botTurns, ...extra, ...this.replied];
    const messages = this.replied.length > 0 && all.length + DICE_ROWS > room ? this.replied : all;
    const dice = game.over ? [] : this.dice(room - messages.length, status);
    const shown = messages.slice(Math.max(0, messages.length - (room - dice.length)));
    // Blank rows keep the dice and the prompt in one place from move to move.
    const gap = game.over ? 1 : Math.min(room, STEADY_ROWS) - shown.length - dice.length;
    const blank = range(Math.max(0, Math.min(gap, room - shown.length))).map(() => "");
    screen.redraw([...top, ...blank.slice(0, 1), ...shown, ...blank.slice(1), ...dice, ...footer]);
  }

  private dice(room: number, status: string): string[] {
    const { colors } = this.screen;
    if (room < DICE_ROWS) return [colors.bold(status)];
    const [roll, ...rest] = status.split(/: | {2}→ {2}/);
    const beside = [
      "",
      colors.bold(roll),
      ...rest.map((text) => clip(text.replace(/^score /, ""), COLUMNS - DICE_WIDTH)),
    ];
    return drawDice(this.session, colors).map((line, row) =>
      (padEnd(line, DICE_WIDTH) + (beside[row] ?? "")).trimEnd(),
    );
  }
}
