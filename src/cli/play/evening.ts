/** One game after another, until the players leave. */
import { existsSync } from "node:fs";
import { AgentFault } from "../../agents/fault.js";
import { InputError } from "../../engine/errors.js";
import { describeRules } from "../../engine/rules.js";
import { commandLine } from "../../report/format.js";
import { failureLines } from "../../report/text/failure.js";
import { type Args, numberOf } from "../options.js";
import { colorsFor, EXIT, note } from "../terminal.js";
import type { Bots } from "./bots.js";
import { Dialogue, Leaving } from "./dialogue.js";
import { finishGame, wantsAnother } from "./ending.js";
import { Prompter } from "./prompter.js";
import { SavedGame } from "./saved-game.js";
import { setupOf } from "./setup.js";
import { Turns } from "./turns.js";

const RESUME = "yahtzee-sim play --resume";

async function resumed(args: Args): Promise<SavedGame> {
  const extra = ["players", "bot", "name", "rules", "seed"].find((name) => args[name] !== undefined);
  if (extra)
    throw new InputError(
      `A resumed game keeps its players, rules and dice. Leave out ${extra === "players" ? "the number" : `--${extra}`}.`,
    );
  const saved = await SavedGame.latest();
  const { setup } = saved;
  setup.coach ||= Boolean(args.coach);
  // Bots were named by paths from there.
  if (existsSync(setup.folder)) process.chdir(setup.folder);
  return saved;
}

function farewell({ safe }: SavedGame): string {
  return safe ? `Your game is saved. To go on: ${RESUME}` : "This game could not be saved, so it ends here.";
}

class Evening {
  private readonly dialogue = new Dialogue();
  /** Whether a game is under way, and so worth coming back to. */
  private playing = false;

  constructor(
    private saved: SavedGame,
    private readonly bots: Bots | undefined,
  ) {}

  async run(resuming: boolean): Promise<void> {
    const { dialogue } = this;
    try {
      await dialogue.unlessInterrupted(this.bots?.warmUp(this.saved));
      if (resuming) dialogue.say("Resuming your game.");
      while (await this.playOne())
        this.saved = await SavedGame.start({ ...this.saved.setup, game: this.saved.setup.game + 1 });
    } catch (error) {
      if (error instanceof AgentFault) this.report(error);
      else if (!(error instanceof Leaving)) throw error;
    } finally {
      dialogue.close();
      await this.bots?.close();
    }
    if (this.playing) dialogue.say("", farewell(this.saved));
    else if (!process.exitCode) dialogue.say("", "Thanks for playing!");
  }

  private async playOne(): Promise<boolean> {
    const { dialogue, saved } = this;
    const prompter = new Prompter(dialogue, saved);
    this.playing = true;
    dialogue.tell(`Rules: ${describeRules(saved.setup.rules)}`);
    await new Turns(prompter, this.bots).play();
    await finishGame(prompter);
    this.playing = false;
    return wantsAnother(prompter);
  }

  private report({ agent, fault }: AgentFault): void {
    const { name, source } = (this.bots as Bots).job.agents[agent];
    const reproduce = this.playing ? RESUME : commandLine("check", {}, source);
    note(`\n${failureLines(name, { ...fault, reproduce }, colorsFor(process.stderr)).join("\n")}`);
    process.exitCode = EXIT.failed;
  }
}

export async function playGames(args: Args): Promise<void> {
  const moveTimeout = numberOf(args, "move-timeout");
  const saved = args.resume ? await resumed(args) : await SavedGame.start(await setupOf(args));
  const hasBots = saved.setup.seats.some(({ bot }) => bot !== undefined);
  const bots = hasBots ? await (await import("./bots.js")).Bots.seat(saved.setup, moveTimeout) : undefined;
  await new Evening(saved, bots).run(Boolean(args.resume));
}
