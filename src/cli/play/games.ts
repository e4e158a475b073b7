/** One game after another, until the players leave. */

import { existsSync } from "node:fs";
import { mayRunCode, parseAgents } from "../../bots/spec.js";
import { commandLine } from "../../common/command-line.js";
import { InputError } from "../../common/errors.js";
import { quote } from "../../common/text.js";
import { describeRules } from "../../engine/rules.js";
import { AgentFault } from "../../job/fault.js";
import type { GameSetup } from "../../play/seats.js";
import { Session } from "../../play/session.js";
import { failureLines } from "../../report/failure.js";
import type { Opponents } from "../../runner/opponents.js";
import { pathOfId } from "../../store/past-games.js";
import { SavedGame } from "../../store/saved-game.js";
import { ThreadedSolver } from "../../tables/threaded-solver.js";
import { colorsFor, EXIT, note } from "../terminal.js";
import { finishGame, wantsAnother } from "./game-over.js";
import { Prompter } from "./prompter.js";
import { Quit, Screen } from "./screen.js";
import { type PlayOptions, setupOf } from "./setup.js";
import { Changed } from "./table-words.js";
import { Turns } from "./turns.js";

const RESUME = "yahtzee-sim play --resume";

/** A file may come from anyone, so the programs that play in it are those that the user names, and never its own. */
function adopt(setup: GameSetup, file: string, named: readonly string[]): void {
  const seats = setup.seats.filter(({ bot }) => bot !== undefined && mayRunCode(bot));
  if (seats.length !== named.length) {
    const bots = seats.map(({ bot }) => bot as string);
    const command = commandLine("play", { resume: file, bot: bots.length > 0 && bots });
    throw new InputError(
      bots.length === 0
        ? `${file} has no bot to name again. Leave out --bot.`
        : `${file} is from elsewhere, and would run ${bots.map(quote).join(" and ")}. If you trust that, name it: ${command}`,
    );
  }
  parseAgents(named, setup.rules);
  for (const [at, seat] of seats.entries()) seat.bot = named[at];
  setup.folder = process.cwd();
}

async function resumed({ game, coach, bots }: PlayOptions): Promise<SavedGame> {
  const isOwn = game === undefined || (await pathOfId(game)) !== undefined;
  if (isOwn && bots.length > 0)
    throw new InputError("A resumed game keeps its players, rules and dice. Leave out --bot.");
  const saved = await (game === undefined
    ? SavedGame.latest(note)
    : SavedGame.named(game, note, (setup) => adopt(setup, game, bots)));
  const { setup } = saved.session;
  setup.coach ||= coach;
  // Bots were named by paths from there.
  if (existsSync(setup.folder)) process.chdir(setup.folder);
  return saved;
}

function farewell({ safe }: SavedGame): string {
  return safe ? `Your game is saved. To go on: ${RESUME}` : "This game could not be saved, so it ends here.";
}

class GameLoop {
  /** The games that were finished before this one. */
  private readonly evening: Session[] = [];
  private readonly threaded: ThreadedSolver;
  private readonly screen = new Screen();
  /** Whether a game is under way, and so worth coming back to. */
  private playing = false;

  constructor(
    private saved: SavedGame,
    private readonly bots: Opponents | undefined,
  ) {
    this.threaded = new ThreadedSolver(saved.session.game.tables);
  }

  async run(resuming: boolean): Promise<void> {
    const { screen } = this;
    try {
      await screen.unlessInterrupted(this.bots?.warmUp(this.saved.session.game));
      for (let again = await this.playOne(resuming); again; again = await this.playOne(false)) {
        this.saved.close();
        this.evening.push(this.saved.session);
        this.saved = await SavedGame.start(new Session(this.saved.session.nextSetup), note);
      }
    } catch (error) {
      if (error instanceof AgentFault) this.report(error);
      else if (!(error instanceof Quit)) throw error;
    } finally {
      screen.close();
      this.saved.close();
      await Promise.all([this.bots?.close(), this.threaded.close()]);
    }
    if (this.playing) screen.say("", farewell(this.saved));
    else if (!process.exitCode) screen.say("", "Thanks for playing!");
  }

  private async playOne(resuming: boolean): Promise<boolean> {
    const prompter = new Prompter(this.screen, this.saved, this.threaded.solver, this.evening);
    this.screen.keep();
    if (resuming) prompter.display.news("Resuming your game.");
    prompter.display.news(`Rules: ${describeRules(this.saved.session.setup.rules)}`);
    // A game that was over before it was opened has counted already.
    let counted = this.saved.session.game.over;
    for (;;) {
      try {
        this.playing = true;
        await new Turns(prompter, this.bots).play();
        await finishGame(prompter, counted);
        counted = true;
        this.playing = false;
        return await wantsAnother(prompter);
      } catch (error) {
        if (!(error instanceof Changed)) throw error;
      }
    }
  }

  private report({ agent, fault }: AgentFault): void {
    const { name, source } = (this.bots as Opponents).lineup.agents[agent];
    const reproduce = this.playing ? RESUME : commandLine("check", {}, source);
    note(`\n${failureLines(name, { ...fault, reproduce }, colorsFor(process.stderr)).join("\n")}`);
    process.exitCode = EXIT.failed;
  }
}

export async function playGames(options: PlayOptions): Promise<void> {
  const saved = options.resume ? await resumed(options) : await SavedGame.start(new Session(setupOf(options)), note);
  const { setup } = saved.session;
  // A game without bots saves the time that threads take to load.
  const hasBots = setup.seats.some(({ bot }) => bot !== undefined);
  const bots = hasBots
    ? (await import("../../runner/opponents.js")).Opponents.seat(setup, options.moveTimeout)
    : undefined;
  await new GameLoop(saved, bots).run(options.resume);
}
